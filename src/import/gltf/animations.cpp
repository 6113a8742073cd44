#include "import/gltf/animations.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "import/gltf/accessor.hpp"
#include "import/gltf/targets.hpp"

namespace raypool::importer::gltf {
namespace {

using scene::Interpolation;
using scene::Property;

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
    if (track.property == Property::Visible && track.interpolation == Interpolation::Linear) {
        track.interpolation = Interpolation::Step;  // nothing lies between shown and hidden
    }
    track.seconds = readFiniteNumbers(document, sampler["input"], "SCALAR");
    if (track.seconds.empty()) sampler["input"].refuse("has no keys");
    if (!std::ranges::is_sorted(track.seconds)) sampler["input"].refuse("has times that fall");

    const std::string_view vector = width == 3 ? "VEC3" : "VEC4";
    const bool scalar = track.property == Property::Weights || track.property == Property::Visible;
    track.values = readFiniteNumbers(document, sampler["output"], scalar ? "SCALAR" : vector);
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
        const std::optional<Target> target = readTarget(root, channel);
        if (!target) {
            if (channel["target"]["path"].text() != "pointer") continue;
            report.ignored.add("animated materials, lights and lenses (KHR_animation_pointer)");
            continue;
        }
        scene::Track track{target->node, target->property};
        size_t width = track.property == Property::Rotation ? 4 : 3;
        if (track.property == Property::Weights) {
            const Json mesh = root["nodes"].element(track.node)["mesh"];
            width = mesh ? targetCounts[mesh.indexInto(root["meshes"])] : 0;
            track.firstWeight = target->weight.value_or(0);
            if (track.firstWeight >= width) continue;
            if (target->weight) width = 1;
        } else if (track.property == Property::Visible) {
            width = 1;
        } else if (nodes[track.node].matrix) {
            report.warnings.add("/nodes/{} is not animated, since it has a matrix", track.node);
            continue;
        }
        clip.usesPointers = clip.usesPointers || target->byPointer;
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
