#include "import/gltf/instancing.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "import/gltf/accessor.hpp"
#include "scene/pose.hpp"

namespace raypool::importer::gltf {

Json copyAttributes(const Json& node) {
    return node.extension("EXT_mesh_gpu_instancing")["attributes"];
}

uint32_t countCopies(const Document& document, const Json& node) {
    const Json attributes = copyAttributes(node);
    if (!attributes) return 1;
    std::optional<uint32_t> count;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
        if (!attributes[name]) continue;
        const uint32_t own = accessorCount(document, attributes[name]);
        if (count && own != *count) {
            attributes[name].refuse("has {} values, but the attribute before has {}", own, *count);
        }
        count = own;
    }
    return count.value_or(1);
}

std::vector<glm::dmat4> readCopies(Document& document, const Json& node) {
    const Json attributes = copyAttributes(node);
    if (!attributes) return {glm::dmat4(1.0)};
    const auto read = [&](std::string_view name, std::string_view type) {
        const Json reference = attributes[name];
        return reference ? readFiniteNumbers(document, reference, type) : std::vector<float>();
    };
    const std::vector<float> translations = read("TRANSLATION", "VEC3");
    const std::vector<float> rotations = read("ROTATION", "VEC4");
    const std::vector<float> scales = read("SCALE", "VEC3");

    std::vector<glm::dmat4> copies(countCopies(document, node));
    for (size_t i = 0; i < copies.size(); ++i) {
        scene::Node copy;
        if (!translations.empty()) copy.translation = glm::make_vec3(&translations[3 * i]);
        if (!rotations.empty()) copy.rotation = glm::make_vec4(&rotations[4 * i]);
        if (!scales.empty()) copy.scale = glm::make_vec3(&scales[3 * i]);
        copies[i] = scene::parentFromNode(copy);
    }
    return copies;
}

}  // namespace raypool::importer::gltf
