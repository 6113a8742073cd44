#include "reference/embree_scene.hpp"

#include <embree3/rtcore.h>
#include <fmt/core.h>

#include <functional>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "raypool/error.hpp"

namespace raypool::reference {
namespace {

using EmbreeGeometry = std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)>;

thread_local std::string embreesWords;  // for this thread's first error that is still unchecked

void keepWords(void*, RTCError, const char* words) {
    if (embreesWords.empty() && words != nullptr) embreesWords = words;
}

void checkEmbree(RTCDevice device) {
    const RTCError error = rtcGetDeviceError(device);
    const std::string words = std::exchange(embreesWords, {});
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE) {
        throw Error(ErrorCode::Device,
                    fmt::format("the reference renderer failed with Embree's error {}: {}",
                                static_cast<int>(error), words));
    }
}

EmbreeScene newScene(RTCDevice device, BuildEffort effort) {
    EmbreeScene scene(rtcNewScene(device), rtcReleaseScene);
    checkEmbree(device);
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
    if (effort == BuildEffort::Quick) rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_LOW);
    return scene;
}

// `place` moves each of the mesh's positions.
void attachMesh(RTCDevice device, RTCScene scene, uint32_t id, const scene::Mesh& mesh,
                BuildEffort effort, const auto& place) {
    const EmbreeGeometry triangles(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE),
                                   rtcReleaseGeometry);
    auto* positions = static_cast<glm::vec3*>(
        rtcSetNewGeometryBuffer(triangles.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof(glm::vec3), mesh.positions.size()));
    rtcSetSharedGeometryBuffer(triangles.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh.triangles.data(), 0, sizeof(glm::uvec3), mesh.triangles.size());
    checkEmbree(device);
    std::ranges::transform(mesh.positions, positions, place);
    if (effort == BuildEffort::Quick) {
        rtcSetGeometryBuildQuality(triangles.get(), RTC_BUILD_QUALITY_LOW);
    }
    rtcCommitGeometry(triangles.get());
    rtcAttachGeometryByID(scene, triangles.get(), id);
}

void attachInstance(RTCDevice device, RTCScene scene, uint32_t id, RTCScene shared,
                    const glm::mat4& transform) {
    const EmbreeGeometry instance(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE),
                                  rtcReleaseGeometry);
    checkEmbree(device);
    rtcSetGeometryInstancedScene(instance.get(), shared);
    rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR,
                            glm::value_ptr(transform));
    rtcCommitGeometry(instance.get());
    rtcAttachGeometryByID(scene, instance.get(), id);
}

// Embree inverts an instance's transform in floats, which fails if it is nearly flat or extreme.
bool invertsInFloats(const glm::dmat3& m) {
    const double longest = largest({glm::length(m[0]), glm::length(m[1]), glm::length(m[2])});
    return longest > 1e-6 && longest < 1e6 &&
           std::abs(glm::determinant(m)) > 1e-6 * std::pow(longest, 3);
}

}  // namespace

EmbreeScene buildEmbreeScene(const Geometry& geometry, BuildEffort effort) {
    const scene::World& world = geometry.world;
    std::vector<uint32_t> uses(world.meshes.size());
    for (const scene::Instance& instance : world.instances) ++uses[instance.mesh];

    // Embree counts references, so the result keeps the device and the shared scenes alive.
    const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice(nullptr),
                                                                   rtcReleaseDevice);
    checkEmbree(device.get());
    rtcSetDeviceErrorFunction(device.get(), keepWords, nullptr);
    std::map<uint32_t, EmbreeScene> shared;
    const auto sharedScene = [&](uint32_t mesh) {
        if (!shared.contains(mesh)) {
            RTCScene scene =
                shared.emplace(mesh, newScene(device.get(), effort)).first->second.get();
            attachMesh(device.get(), scene, 0, *world.meshes[mesh], effort, std::identity());
            rtcCommitScene(scene);
        }
        return shared.at(mesh).get();
    };

    EmbreeScene top = newScene(device.get(), effort);
    for (uint32_t id = 0; id < world.instances.size(); ++id) {
        const scene::Instance& instance = world.instances[id];
        if (world.meshes[instance.mesh]->triangles.empty()) continue;
        if (uses[instance.mesh] > 1 && invertsInFloats(instance.worldFromObject)) {
            glm::dmat4 transform = instance.worldFromObject;
            transform[3] -= glm::dvec4(geometry.anchor, 0);
            attachInstance(device.get(), top.get(), id, sharedScene(instance.mesh), transform);
        } else {
            attachMesh(device.get(), top.get(), id, *world.meshes[instance.mesh], effort,
                       [&](const glm::vec3& position) { return geometry.place(id, position); });
        }
    }
    rtcCommitScene(top.get());
    checkEmbree(device.get());
    return top;
}

}  // namespace raypool::reference
