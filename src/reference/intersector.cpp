#include "reference/intersector.hpp"

#include <embree3/rtcore.h>

#include <glm/common.hpp>
#include <tuple>

#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

// Embree's distance, the instance and the triangle. Ties go to the lower indices, since the tree's
// order can depend on the number of threads.
using HitRank = std::tuple<float, uint32_t, uint32_t>;

// One ray's search. Embree hands it back to the filter as its base.
struct Query : RTCIntersectContext {
    const Geometry& geometry;
    Ray ray;
    double maxDistance;
    RayKind kind;
    Random coins;
    std::optional<Point> hit;
    HitRank rank;
};

// Where the ray meets a triangle that Embree proposed, if it does (Möller and Trumbore 1997).
std::optional<Point> meet(const Query& query, uint32_t instance, uint32_t index) {
    const auto& [origin, direction] = query.ray;
    const Triangle triangle = query.geometry.triangle(instance, index);
    const glm::dvec3 edge1 = triangle.corners[1] - triangle.corners[0];
    const glm::dvec3 edge2 = triangle.corners[2] - triangle.corners[0];
    const glm::dvec3 offset = origin - triangle.corners[0];
    const glm::dvec3 normal = glm::cross(edge1, edge2);
    const double facing = -glm::dot(direction, normal);
    const double distance = glm::dot(offset, normal) / facing;
    if (!(distance > 0 && distance < query.maxDistance)) return std::nullopt;
    if (facing < 0 && query.kind != RayKind::Scattered &&
        !query.geometry.materialOf(triangle).doubleSided) {
        return std::nullopt;
    }

    // Embree's word on the edges is final, since that is what makes it watertight.
    const glm::dvec3 moment = glm::cross(offset, direction) / facing;
    const double u = glm::dot(edge2, moment);
    const double v = -glm::dot(edge1, moment);
    const glm::dvec3 weights = glm::max(glm::dvec3(1 - u - v, u, v), 0.0);
    const Point point{triangle, weights / (weights.x + weights.y + weights.z)};

    // One coin for each triangle, so the order in which Embree proposes them does not matter.
    const double coverage = coverageAt(query.geometry, point);
    const bool isPresent = query.kind == RayKind::Label
                               ? static_cast<float>(coverage) >= 0.5f
                               : query.coins.branch(instance).branch(index).uniform() < coverage;
    return isPresent ? std::optional(point) : std::nullopt;
}

void filterHit(const RTCFilterFunctionNArguments* arguments) {
    auto& query = static_cast<Query&>(*arguments->context);
    uint32_t instance = RTCHitN_instID(arguments->hit, 1, 0, 0);
    if (instance == RTC_INVALID_GEOMETRY_ID) instance = RTCHitN_geomID(arguments->hit, 1, 0);
    const uint32_t index = RTCHitN_primID(arguments->hit, 1, 0);
    const HitRank rank(RTCRayN_tfar(arguments->ray, 1, 0), instance, index);
    const bool isNearest = !query.hit || rank < query.rank;
    if (const auto point = isNearest ? meet(query, instance, index) : std::nullopt) {
        query.hit = point;
        query.rank = rank;
    } else {
        arguments->valid[0] = 0;
    }
}

}  // namespace

std::optional<Point> Intersector::firstHit(const Ray& ray, RayKind kind, Random& random,
                                           double maxDistance) const {
    Query query{{}, geometry_, ray, maxDistance, kind, Random(random.bits())};
    rtcInitIntersectContext(&query);
    query.filter = filterHit;
    const glm::vec3 origin = ray.origin;
    const glm::vec3 direction = ray.direction;
    RTCRayHit search{.ray = {.org_x = origin.x,
                             .org_y = origin.y,
                             .org_z = origin.z,
                             .dir_x = direction.x,
                             .dir_y = direction.y,
                             .dir_z = direction.z,
                             .tfar = static_cast<float>(maxDistance),
                             .mask = ~0u},
                     .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene_.get(), &query, &search);
    return query.hit;
}

}  // namespace raypool::reference
