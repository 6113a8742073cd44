#include "import/gltf/cameras.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <map>

namespace raypool::importer::gltf {
namespace {

Vector3 toVector3(const glm::dvec3& v) {
    return {v.x, v.y, v.z};
}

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
    if (aspectRatio > 0 && std::isfinite(aspectRatio)) camera.aspectRatio = aspectRatio;
    return usable;
}

// A camera looks down its node's -Z with +Y up, whatever the scale. Returns false if the
// transform flattens those axes.
bool aim(const glm::dmat4& worldFromNode, Camera& camera) {
    const glm::dvec3 eye(worldFromNode[3]);
    const glm::dvec3 forward = glm::normalize(-glm::dvec3(worldFromNode[2]));
    const glm::dvec3 up = glm::normalize(glm::dvec3(worldFromNode[1]));
    camera.eye = toVector3(eye);
    camera.target = toVector3(eye + forward);
    camera.up = toVector3(up);
    constexpr double kLeastSine = 1e-6;
    return glm::length(glm::cross(forward, up)) > kLeastSine;  // false for NaN too
}

}  // namespace

std::vector<Camera> readCameras(const Json& root, std::span<const PlacedNode> nodes,
                                Report& report) {
    std::multimap<uint32_t, const PlacedNode*> holders;
    for (const PlacedNode& node : nodes) {
        const Json reference = root["nodes"].element(node.index)["camera"];
        if (reference) holders.emplace(reference.indexInto(root["cameras"]), &node);
    }

    std::vector<Camera> cameras;
    for (const auto& [index, node] : holders) {
        const Json json = root["cameras"].element(index);
        Camera camera;
        camera.name = json["name"].textOr(root["nodes"].element(node->index)["name"].textOr(""));
        if (!readLens(json, camera)) {
            report.warnings.add("{} is left out: its field of view is out of range", json.place());
        } else if (!aim(node->worldFromNode, camera)) {
            report.warnings.add("{} is left out: /nodes/{} gives it no direction", json.place(),
                                node->index);
        } else {
            cameras.push_back(std::move(camera));
        }
    }
    for (uint32_t index = 0; index < root["cameras"].size(); ++index) {
        if (!holders.contains(index)) report.ignored.add("cameras that the scene does not place");
    }
    return cameras;
}

}  // namespace raypool::importer::gltf
