#include "import/gltf/cameras.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <map>

#include "core/limits.hpp"
#include "scene/pose.hpp"

namespace raypool::importer::gltf {
namespace {

// Returns false if the lens has no extent.
bool readLens(const Json& json, Camera& camera) {
    const std::string_view type = json["type"].text();
    double aspectRatio = 0;
    bool usable = false;
    if (type == "perspective") {
        camera.fovDegrees = glm::degrees(json[type]["yfov"].number());
        aspectRatio = json[type]["aspectRatio"].numberOr(0);
        usable = camera.fovDegrees > 0 && camera.fovDegrees < 180;
    } else if (type == "orthographic") {
        const double height = 2 * std::abs(json[type]["ymag"].number());
        camera.orthographicHeight = height;
        aspectRatio = 2 * std::abs(json[type]["xmag"].number()) / height;
        usable = std::isnormal(height);
    } else {
        json["type"].refuse("is {}, but must be perspective or orthographic", inQuotes(type));
    }
    const Json near = json[type]["znear"];
    if (near.isNumber()) camera.nearPlane = std::clamp(near.number(), 0.0, limits::kCoordinate);
    if (aspectRatio > 0 && std::isfinite(aspectRatio)) camera.aspectRatio = aspectRatio;
    return usable;
}

}  // namespace

void readCameras(const Json& root, std::span<const PlacedNode> nodes, Imported& imported,
                 Report& report) {
    std::multimap<uint32_t, const PlacedNode*> holders;
    for (const PlacedNode& node : nodes) {
        const Json reference = root["nodes"].element(node.index)["camera"];
        if (reference) holders.emplace(reference.indexInto(root["cameras"]), &node);
    }

    std::vector<Camera>& cameras = imported.world.cameras;
    for (const auto& [index, node] : holders) {
        const Json json = root["cameras"].element(index);
        Camera camera;
        camera.name = json["name"].textOr(root["nodes"].element(node->index)["name"].textOr(""));
        if (!readLens(json, camera)) {
            report.warnings.add("{} is left out: its field of view is out of range", json.place());
        } else if (!scene::aim(node->worldFromNode, camera)) {
            report.warnings.add("{} is left out: /nodes/{} gives it no direction", json.place(),
                                node->index);
        } else {
            imported.rig.cameras.push_back({static_cast<uint32_t>(cameras.size()), node->index});
            cameras.push_back(std::move(camera));
        }
    }
    for (uint32_t index = 0; index < root["cameras"].size(); ++index) {
        if (!holders.contains(index)) report.ignored.add("cameras that the scene does not place");
    }
}

}  // namespace raypool::importer::gltf
