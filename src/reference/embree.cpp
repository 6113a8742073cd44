#include "reference/embree.hpp"

#if RAYPOOL_EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif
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

#if RAYPOOL_EMBREE_MAJOR == 3
using QueryContext = RTCIntersectContext;
constexpr RTCSceneFlags kFilterOfQuery = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

void intersect(RTCScene scene, QueryContext& context, RTCFilterFunctionN filter, RTCRayHit& ray) {
    rtcInitIntersectContext(&context);
    context.filter = filter;
    rtcIntersect1(scene, &context, &ray);
}
#else
using QueryContext = RTCRayQueryContext;
constexpr RTCSceneFlags kFilterOfQuery = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

void intersect(RTCScene scene, QueryContext& context, RTCFilterFunctionN filter, RTCRayHit& ray) {
    rtcInitRayQueryContext(&context);
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    arguments.context = &context;
    arguments.filter = filter;
    rtcIntersect1(scene, &ray, &arguments);
}
#endif

using EmbreeDevice = std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)>;
using EmbreeScene = std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>;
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

EmbreeDevice newDevice() {
    EmbreeDevice device(rtcNewDevice(nullptr), rtcReleaseDevice);
    checkEmbree(device.get());
    rtcSetDeviceErrorFunction(device.get(), keepWords, nullptr);
    return device;
}

EmbreeScene newScene(RTCDevice device) {
    EmbreeScene scene(rtcNewScene(device), rtcReleaseScene);
    checkEmbree(device);
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | kFilterOfQuery);
    return scene;
}

// `place` moves each of the mesh's positions.
void attachMesh(RTCDevice device, RTCScene scene, uint32_t id, const scene::Mesh& mesh,
                const auto& place) {
    const EmbreeGeometry triangles(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE),
                                   rtcReleaseGeometry);
    auto* positions = static_cast<glm::vec3*>(
        rtcSetNewGeometryBuffer(triangles.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof(glm::vec3), mesh.positions.size()));
    rtcSetSharedGeometryBuffer(triangles.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh.triangles.data(), 0, sizeof(glm::uvec3), mesh.triangles.size());
    checkEmbree(device);
    std::ranges::transform(mesh.positions, positions, place);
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

// Each instance becomes the geometry of the same index.
EmbreeScene buildScene(RTCDevice device, const Geometry& geometry) {
    const scene::World& world = geometry.world;
    const std::vector<Placing> placings = choosePlacings(world);

    // Embree counts references, so the result keeps the shared scenes alive.
    std::map<uint32_t, EmbreeScene> shared;
    const auto sharedScene = [&](uint32_t mesh) {
        if (!shared.contains(mesh)) {
            RTCScene scene = shared.emplace(mesh, newScene(device)).first->second.get();
            attachMesh(device, scene, 0, *world.meshes[mesh], std::identity());
            rtcCommitScene(scene);
        }
        return shared.at(mesh).get();
    };

    EmbreeScene top = newScene(device);
    for (uint32_t id = 0; id < world.instances.size(); ++id) {
        const scene::Instance& instance = world.instances[id];
        if (placings[id] == Placing::Shared) {
            attachInstance(device, top.get(), id, sharedScene(instance.mesh),
                           geometry.placement(id));
        } else if (placings[id] == Placing::Copied) {
            attachMesh(device, top.get(), id, *world.meshes[instance.mesh],
                       [&](const glm::vec3& position) { return geometry.place(id, position); });
        }
    }
    rtcCommitScene(top.get());
    checkEmbree(device);
    return top;
}

class EmbreeAccelerator final : public Accelerator {
public:
    explicit EmbreeAccelerator(const Geometry& geometry)
        : scene_(buildScene(device_.get(), geometry)) {}

    void propose(const Ray& ray, double from, double to, const Accepts& accepts) const override {
        const glm::vec3 origin = ray.origin;
        const glm::vec3 direction = ray.direction;
        RTCRayHit search{.ray = {.org_x = origin.x,
                                 .org_y = origin.y,
                                 .org_z = origin.z,
                                 .tnear = static_cast<float>(from),
                                 .dir_x = direction.x,
                                 .dir_y = direction.y,
                                 .dir_z = direction.z,
                                 .tfar = static_cast<float>(to),
                                 .mask = ~0u},
                         .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
        Context context{{}, accepts};
        intersect(scene_.get(), context, filter, search);
    }

private:
    // Embree hands it back to the filter as its base.
    struct Context : QueryContext {
        const Accepts& accepts;
    };

    static void filter(const RTCFilterFunctionNArguments* arguments) {
        uint32_t instance = RTCHitN_instID(arguments->hit, 1, 0, 0);
        if (instance == RTC_INVALID_GEOMETRY_ID) instance = RTCHitN_geomID(arguments->hit, 1, 0);
        if (!static_cast<Context*>(arguments->context)
                 ->accepts(RTCRayN_tfar(arguments->ray, 1, 0), instance,
                           RTCHitN_primID(arguments->hit, 1, 0))) {
            arguments->valid[0] = 0;
        }
    }

    EmbreeDevice device_ = newDevice();  // Embree 4 crashes if a scene outlives it
    EmbreeScene scene_;
};

}  // namespace

void requireEmbree() {}

std::unique_ptr<Accelerator> buildWithEmbree(const Geometry& geometry) {
    return std::make_unique<EmbreeAccelerator>(geometry);
}

}  // namespace raypool::reference
