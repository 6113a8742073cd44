#include "import/gltf/animations.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "import/gltf/accessor.hpp"

namespace raypool::importer::gltf {
namespace {

using scene::Interpolation;
using scene::Property;

std::optional<Property> readProperty(const Json& path) {
    if (path.text() == "translation") return Property::Translation;
    if (path.text() == "rotation") return Property::Rotation;
    if (path.text() == "scale") return Property::Scale;
    if (path.text() == "weights") return Property::Weights;
    return std::nullopt;
}

Interpolation readInterpolation(const Json& json) {
    const std::string_view name = json.textOr("LINEAR");
    if (name == "LINEAR") return Interpolation::Linear;
    if (name == "STEP") return Interpolation::Step;
    if (name == "CUBICSPLINE") return Interpolation::CubicSpline;
    json.refuse("is {}, but must be LINEAR, STEP or CUBICSPLINE", inQuotes(name));
}

// Of each of /meshes.
std::vector<uint32_t> countMorphTargets(const Json& root) {
    std::vector<uint32_t> counts;
    for (const Json& mesh : root["meshes"].elements()) {
        uint32_t& most = counts.emplace_back();
        for (const Json& primitive : mesh["primitives"].elements()) {
            most = std::max(most, primitive["targets"].size());
        }
    }
    return counts;
}

// Each key holds `width` numbers.
void readKeys(Document& document, const Json& sampler, size_t width, scene::Track& track) {
    track.interpolation = readInterpolation(sampler["interpolation"]);
    track.seconds = readFiniteNumbers(document, sampler["input"], "SCALAR");
    if (track.seconds.empty()) sampler["input"].refuse("has no keys");
    if (!std::ranges::is_sorted(track.seconds)) sampler["input"].refuse("has times that fall");

    const std::string_view vector = width == 3 ? "VEC3" : "VEC4";
    track.values = readFiniteNumbers(document, sampler["output"],
                                     track.property == Property::Weights ? "SCALAR" : vector);
    const size_t perKey = track.interpolation == Interpolation::CubicSpline ? 3 * width : width;
    if (track.values.size() != perKey * track.seconds.size()) {
        sampler["output"].refuse("has {} numbers, but {} keys need {}", track.values.size(),
                                 track.seconds.size(), perKey * track.seconds.size());
    }
}

scene::Clip readClip(Document& document, const Json& json, std::span<const scene::Node> nodes,
                     std::span<const uint32_t> targetCounts, Report& report) {
    const Json& root = document.root();
    scene::Clip clip{.name = std::string(json["name"].textOr(""))};
    for (const Json& channel : json["channels"].elements()) {
        const Json target = channel["target"];
        const std::optional<Property> property = readProperty(target["path"]);
        if (!property || !target["node"]) continue;  // an extension's, which is reported as such
        scene::Track track{target["node"].indexInto(root["nodes"]), *property};
        size_t width = property == Property::Rotation ? 4 : 3;
        if (property == Property::Weights) {
            const Json mesh = root["nodes"].element(track.node)["mesh"];
            width = mesh ? targetCounts[mesh.indexInto(root["meshes"])] : 0;
            if (width == 0) continue;
        } else if (nodes[track.node].matrix) {
            report.warnings.add("/nodes/{} is not animated, since it has a matrix", track.node);
            continue;
        }
        readKeys(document, channel["sampler"].lookUpIn(json["samplers"]), width, track);
        clip.seconds = std::max<double>(clip.seconds, track.seconds.back());
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

}  // namespace

std::vector<scene::Clip> readClips(Document& document, std::span<const scene::Node> nodes,
                                   Report& report) {
    std::vector<scene::Clip> clips;
    if (!document.root()["animations"]) return clips;
    const std::vector<uint32_t> targetCounts = countMorphTargets(document.root());
    for (const Json& json : document.root()["animations"].elements()) {
        clips.push_back(readClip(document, json, nodes, targetCounts, report));
    }
    return clips;
}

scene::Skin readSkin(Document& document, const Json& skin) {
    scene::Skin joints;
    for (const Json& reference : skin["joints"].elements()) {
        joints.push_back({reference.indexInto(document.root()["nodes"])});
    }
    if (joints.empty()) skin.refuse("has no joints");
    const Json reference = skin["inverseBindMatrices"];
    if (!reference) return joints;

    constexpr size_t kMatrixNumbers = 16;
    const std::vector<float> numbers = readFiniteNumbers(document, reference, "MAT4");
    if (numbers.size() < kMatrixNumbers * joints.size()) {
        reference.refuse("has {} matrices for {} joints", numbers.size() / kMatrixNumbers,
                         joints.size());
    }
    for (size_t i = 0; i < joints.size(); ++i) {
        joints[i].jointFromMesh = glm::make_mat4(&numbers[kMatrixNumbers * i]);
    }
    return joints;
}

}  // namespace raypool::importer::gltf
