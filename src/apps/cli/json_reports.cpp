#include "apps/cli/json_reports.hpp"

#include <nlohmann/json.hpp>

namespace raypool::cli {
namespace {

using Json = nlohmann::ordered_json;

// Names from files may hold anything. ASCII output is safe on a terminal too.
std::string dumped(const Json& json) {
    return json.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

Json describeCamera(const Camera& camera) {
    Json json{
        {"name", camera.name}, {"eye", camera.eye}, {"target", camera.target}, {"up", camera.up}};
    if (camera.orthographicHeight) {
        json["orthographic_height"] = *camera.orthographicHeight;
    } else {
        json["fov"] = camera.fovDegrees;
    }
    if (camera.nearPlane > 0) json["near"] = camera.nearPlane;
    if (camera.aspectRatio) json["aspect_ratio"] = *camera.aspectRatio;
    return json;
}

}  // namespace

std::string toJson(const SceneInfo& info) {
    Json cameras = Json::array();
    for (const Camera& camera : info.cameras) cameras.push_back(describeCamera(camera));
    Json animations = Json::array();
    for (const AnimationInfo& clip : info.animations) {
        animations.push_back({{"name", clip.name}, {"seconds", clip.seconds}});
    }
    return dumped({
        {"format", info.format},
        {"scenes", info.sceneCount},
        {"scene", info.sceneIndex},
        {"triangles", info.triangles},
        {"emissive_triangles", info.emissiveTriangles},
        {"lamps", info.lamps},
        {"meshes", info.meshes},
        {"instances", info.instances},
        {"materials", info.materials},
        {"textures", info.textures},
        {"bounds", {{"min", info.boundsMin}, {"max", info.boundsMax}}},
        {"normalize", {{"offset", info.normalizeOffset}, {"scale", info.normalizeScale}}},
        {"cameras", cameras},
        {"variants", info.variants},
        {"animations", animations},
        {"ignored", info.ignored},
        {"warnings", info.warnings},
    });
}

std::string toJson(const std::vector<DeviceInfo>& devices) {
    Json list = Json::array();
    for (const DeviceInfo& device : devices) {
        list.push_back({
            {"index", device.index},
            {"name", device.name},
            {"uuid", device.uuid},
            {"type", device.type},
            {"driver", device.driver},
            {"vulkan_version", device.vulkanVersion},
            {"memory_bytes", device.memoryBytes},
            {"ray_tracing", device.rayTracing},
            {"usable", device.problem.empty()},
            {"problem", device.problem},
        });
    }
    return dumped(list);
}

std::string toJson(const ImageDifference& difference) {
    return dumped({
        {"rmse", difference.rmse},
        {"relative_mse", difference.relativeMse},
        {"bias", difference.bias},
    });
}

}  // namespace raypool::cli
