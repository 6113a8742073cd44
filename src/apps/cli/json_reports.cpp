#include "apps/cli/json_reports.hpp"

#include <nlohmann/json.hpp>

#include "apps/cli/bench.hpp"
#include "pool/check.hpp"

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

std::string toJson(const DeviceInfo& device, const pool::CheckReport& report) {
    Json cases = Json::array();
    for (const pool::CheckedCase& c : report.cases) {
        cases.push_back({{"name", c.name},
                         {"scheduler", pool::nameOf(c.scheduler)},
                         {"items", c.items},
                         {"submits", c.submits},
                         {"lost", c.lost},
                         {"repeated", c.repeated}});
    }
    const auto& [lanes, loopLimit] = report.findings;
    return dumped({
        {"device", device.name},
        {"passed", report.passed()},
        {"lanes", lanes},
        {"loop_limit", loopLimit ? Json(*loopLimit) : Json()},
        {"fallback", report.usesFallback},
        {"items", report.total.items},
        {"lost", report.total.lost},
        {"repeated", report.total.repeated},
        {"cases", cases},
    });
}

std::string toJson(const DeviceInfo& device, const std::vector<BenchRow>& rows) {
    Json results = Json::array();
    for (const BenchRow& row : rows) {
        results.push_back({{"workload", row.workload},
                           {"traversal", row.launch ? "driver" : "compute"},
                           {"scheduler", pool::nameOf(row.shape.scheduler)},
                           {"batch", row.shape.batchSize},
                           {"chunk", row.shape.chunkBatches},
                           {"items", row.items},
                           {"ms", row.bestMs},
                           {"submits", row.submits},
                           {"lanes_busy", row.lanesBusy},
                           {"correct", row.correct}});
        results.back()["wavefront"] = row.wavefront;
        if (const auto& profile = row.profile) {
            const auto& [nodes, triangles, shading] = profile->lanesBusy;
            results.back()["profile"] = {
                {"rays_per_path", profile->raysPerPath},
                {"nodes_per_ray", profile->perRay[0]},
                {"triangles_per_ray", profile->perRay[1]},
                {"lanes_busy", {{"nodes", nodes}, {"triangles", triangles}, {"shading", shading}}},
                {"time_shares", nullptr},
                {"turns_per_second",
                 {{"nodes", profile->turnsPerSecond[0]},
                  {"triangles", profile->turnsPerSecond[1]}}},
                {"fetched_bytes_per_second", profile->fetchedBytesPerSecond},
                {"build_ms", profile->buildMs},
                {"compile_ms", profile->compileMs},
                {"film_share", profile->filmShare},
                {"kernel",
                 std::map<std::string, uint64_t>(profile->kernel.begin(), profile->kernel.end())}};
            if (const auto& shares = profile->timeShares) {
                results.back()["profile"]["time_shares"] = {{"nodes", (*shares)[0]},
                                                            {"triangles", (*shares)[1]},
                                                            {"shading", (*shares)[2]}};
            }
        }
        if (const auto& launch = row.launch) {
            Json& result = results.back();
            for (const char* key : {"scheduler", "batch", "chunk", "lanes_busy"})
                result[key] = nullptr;
            result["launch"] = {launch->pathsPerLane, launch->spread, launch->columns};
        }
    }
    return dumped({{"device", device.name}, {"results", results}});
}

}  // namespace raypool::cli
