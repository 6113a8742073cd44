#include "reference/intersector.hpp"

#include <embree3/rtcore.h>
#include <fmt/core.h>

#include <glm/common.hpp>
#include <limits>
#include <new>
#include <numeric>
#include <utility>

#include "raypool/error.hpp"
#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

void checkEmbree(RTCDevice device) {
    const RTCError error = rtcGetDeviceError(device);
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE) {
        throw Error(ErrorCode::Device,
                    fmt::format("the reference renderer failed with Embree's error {}",
                                static_cast<int>(error)));
    }
}

void attachTriangles(RTCDevice device, RTCScene scene, const std::vector<Triangle>& triangles) {
    const std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> mesh(
        rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    auto* corners = static_cast<glm::vec3*>(
        rtcSetNewGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof(glm::vec3), 3 * triangles.size()));
    auto* indices = static_cast<uint32_t*>(
        rtcSetNewGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                sizeof(glm::uvec3), triangles.size()));
    checkEmbree(device);
    for (const Triangle& triangle : triangles) {
        corners = std::copy(triangle.corners.begin(), triangle.corners.end(), corners);
    }
    std::iota(indices, indices + 3 * triangles.size(), 0u);
    rtcCommitGeometry(mesh.get());
    rtcAttachGeometry(scene, mesh.get());
}

// One ray's search. Embree hands it back to the filter as its base.
struct Query : RTCIntersectContext {
    const Geometry& geometry;
    Ray ray;
    double maxDistance;
    RayKind kind;
    Random coins;
    std::optional<Point> hit;
    float hitDistance = 0;  // as Embree measured it
};

// Where the ray meets a triangle that Embree proposed, if it does (Möller and Trumbore 1997).
std::optional<Point> meet(const Query& query, uint32_t index) {
    const auto& [origin, direction] = query.ray;
    const auto& corners = query.geometry.triangles[index].corners;
    const glm::dvec3 edge1 = glm::dvec3(corners[1]) - glm::dvec3(corners[0]);
    const glm::dvec3 edge2 = glm::dvec3(corners[2]) - glm::dvec3(corners[0]);
    const glm::dvec3 offset = origin - glm::dvec3(corners[0]);
    const glm::dvec3 normal = glm::cross(edge1, edge2);
    const double facing = -glm::dot(direction, normal);
    const double distance = glm::dot(offset, normal) / facing;
    if (!(distance > 0 && distance < query.maxDistance)) return std::nullopt;
    if (facing < 0 && query.kind == RayKind::Camera &&
        !query.geometry.materialOf(index).doubleSided) {
        return std::nullopt;
    }

    // Embree's word on the edges is final, since that is what makes it watertight.
    const glm::dvec3 moment = glm::cross(offset, direction) / facing;
    const double u = glm::dot(edge2, moment);
    const double v = -glm::dot(edge1, moment);
    const glm::dvec3 weights = glm::max(glm::dvec3(1 - u - v, u, v), 0.0);
    const Point point{index, weights / (weights.x + weights.y + weights.z)};

    // One coin for each triangle, so the order in which Embree proposes them does not matter.
    if (query.coins.branch(index).uniform() >= coverageAt(query.geometry, point)) {
        return std::nullopt;
    }
    return point;
}

void filterHit(const RTCFilterFunctionNArguments* arguments) {
    auto& query = static_cast<Query&>(*arguments->context);
    const uint32_t index = RTCHitN_primID(arguments->hit, 1, 0);
    const float distance = RTCRayN_tfar(arguments->ray, 1, 0);
    // Ties go to the lower index, since the tree's order can depend on the number of threads.
    const bool isNearest = !query.hit || std::pair(distance, index) <
                                             std::pair(query.hitDistance, query.hit->triangle);
    if (const auto point = isNearest ? meet(query, index) : std::nullopt) {
        query.hit = point;
        query.hitDistance = distance;
    } else {
        arguments->valid[0] = 0;
    }
}

RTCRay beginSearch(Query& query) {
    rtcInitIntersectContext(&query);
    query.filter = filterHit;
    const glm::vec3 origin = query.ray.origin;
    const glm::vec3 direction = query.ray.direction;
    return {.org_x = origin.x,
            .org_y = origin.y,
            .org_z = origin.z,
            .dir_x = direction.x,
            .dir_y = direction.y,
            .dir_z = direction.z,
            .tfar = static_cast<float>(query.maxDistance),
            .mask = ~0u};
}

}  // namespace

Intersector::Intersector(const Geometry& geometry)
    : geometry_(geometry),
      device_(rtcNewDevice(nullptr), rtcReleaseDevice),
      scene_(nullptr, rtcReleaseScene) {
    checkEmbree(device_.get());
    scene_.reset(rtcNewScene(device_.get()));
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
    if (!geometry.triangles.empty()) {
        attachTriangles(device_.get(), scene_.get(), geometry.triangles);
    }
    rtcCommitScene(scene_.get());
    checkEmbree(device_.get());
}

std::optional<Point> Intersector::firstHit(const Ray& ray, RayKind kind, Random& random) const {
    Query query{
        {}, geometry_, ray, std::numeric_limits<double>::infinity(), kind, Random(random.bits())};
    RTCRayHit search{.ray = beginSearch(query), .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene_.get(), &query, &search);
    return query.hit;
}

bool Intersector::isBlocked(const Ray& ray, double distance, Random& random) const {
    Query query{{}, geometry_, ray, distance, RayKind::Scattered, Random(random.bits())};
    RTCRay search = beginSearch(query);
    rtcOccluded1(scene_.get(), &query, &search);
    return query.hit.has_value();
}

}  // namespace raypool::reference
