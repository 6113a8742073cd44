#include "import/gltf/targets.hpp"

#include <charconv>

namespace raypool::importer::gltf {
namespace {

std::optional<scene::Property> propertyNamed(std::string_view name) {
    using enum scene::Property;
    if (name == "translation") return Translation;
    if (name == "rotation") return Rotation;
    if (name == "scale") return Scale;
    if (name == "weights") return Weights;
    if (name == "extensions/KHR_node_visibility/visible") return Visible;
    return std::nullopt;
}

// If `pointer` begins with `prefix` and an index, takes both off and returns the index.
std::optional<uint32_t> takeIndexAfter(std::string_view prefix, std::string_view& pointer) {
    if (!pointer.starts_with(prefix)) return std::nullopt;
    uint32_t index = 0;
    const char* end = pointer.data() + pointer.size();
    const auto [stop, fault] = std::from_chars(pointer.data() + prefix.size(), end, index);
    if (fault != std::errc()) return std::nullopt;
    pointer = {stop, end};
    return index;
}

std::optional<Target> readPointer(const Json& root, const Json& pointer) {
    std::string_view rest = pointer.textOr("");
    const std::optional<uint32_t> node = takeIndexAfter("/nodes/", rest);
    if (!node || !rest.starts_with('/')) return std::nullopt;
    if (*node >= root["nodes"].size())
        pointer.refuse("names /nodes/{}, which does not exist", *node);
    if (const auto weight = takeIndexAfter("/weights/", rest); weight && rest.empty()) {
        return Target{*node, scene::Property::Weights, weight, true};
    }
    const std::optional<scene::Property> property = propertyNamed(rest.substr(1));
    return property ? std::optional(Target{*node, *property, std::nullopt, true}) : std::nullopt;
}

}  // namespace

std::optional<Target> readTarget(const Json& root, const Json& channel) {
    const Json target = channel["target"];
    const std::string_view path = target["path"].text();
    if (path == "pointer") {
        return readPointer(root, target.extension("KHR_animation_pointer")["pointer"]);
    }
    const std::optional<scene::Property> property = propertyNamed(path);
    if (!property || !target["node"]) return std::nullopt;
    return Target{target["node"].indexInto(root["nodes"]), *property};
}

}  // namespace raypool::importer::gltf
