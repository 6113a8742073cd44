#include "reference/intersector.hpp"

#include <embree3/rtcore.h>

#include <glm/common.hpp>
#include <tuple>

#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

struct Query {
    const Geometry& geometry;
    RTCScene scene;
    Ray ray;
    double maxDistance;
    RayKind kind;
    Random coins;
};

bool isPresent(const Query& query, const Point& point) {
    const Triangle& triangle = point.triangle;
    if (query.kind != RayKind::Scattered && point.showsBack(-query.ray.direction) &&
        !query.geometry.materialOf(triangle).doubleSided) {
        return false;
    }
    const double coverage = coverageAt(query.geometry, point);
    if (query.kind == RayKind::Label) return static_cast<float>(coverage) >= 1.0f / 4;
    if (query.kind == RayKind::FaintLabel) return static_cast<float>(coverage) >= 1.0f / 64;
    // One coin for each triangle, so the order in which Embree proposes them does not matter.
    return query.coins.branch(triangle.instance).branch(triangle.index).uniform() < coverage;
}

// Where the ray crosses a triangle that Embree proposed, if it does (Möller and Trumbore 1997).
std::optional<Face> crossing(const Query& query, uint32_t instance, uint32_t index) {
    const auto& [origin, direction] = query.ray;
    const Triangle triangle = query.geometry.triangle(instance, index);
    const glm::dvec3 edge1 = triangle.corners[1] - triangle.corners[0];
    const glm::dvec3 edge2 = triangle.corners[2] - triangle.corners[0];
    const glm::dvec3 offset = origin - triangle.corners[0];
    const glm::dvec3 normal = glm::cross(edge1, edge2);
    const double facing = -glm::dot(direction, normal);
    const double distance = glm::dot(offset, normal) / facing;
    if (!(distance > 0 && distance < query.maxDistance)) return std::nullopt;

    // Embree's word on the edges is final, since that is what makes it watertight.
    const glm::dvec3 moment = glm::cross(offset, direction) / facing;
    const double u = glm::dot(edge2, moment);
    const double v = -glm::dot(edge1, moment);
    const glm::dvec3 weights = glm::max(glm::dvec3(1 - u - v, u, v), 0.0);
    const Point point{triangle, weights / (weights.x + weights.y + weights.z)};
    return Face{point, distance, isPresent(query, point)};
}

// Calls `accepts(distance, instance, index)` for the triangles that Embree finds between two
// distances. Those that lie beyond an accepted one may be left out.
template <typename Accepts>
void propose(const Query& query, double from, double to, const Accepts& accepts) {
    // Embree hands it back to the filter as its base.
    struct Context : RTCIntersectContext {
        const Accepts& accepts;
    } context{{}, accepts};
    rtcInitIntersectContext(&context);
    context.filter = [](const RTCFilterFunctionNArguments* arguments) {
        uint32_t instance = RTCHitN_instID(arguments->hit, 1, 0, 0);
        if (instance == RTC_INVALID_GEOMETRY_ID) instance = RTCHitN_geomID(arguments->hit, 1, 0);
        if (!static_cast<Context*>(arguments->context)
                 ->accepts(RTCRayN_tfar(arguments->ray, 1, 0), instance,
                           RTCHitN_primID(arguments->hit, 1, 0))) {
            arguments->valid[0] = 0;
        }
    };
    const glm::vec3 origin = query.ray.origin;
    const glm::vec3 direction = query.ray.direction;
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
    rtcIntersect1(query.scene, &context, &search);
}

// By Embree's distances. Ties go to the lower indices, since the order of its BVH can depend on the
// number of threads.
std::optional<Face> nearestPresentFace(const Query& query) {
    std::optional<Face> nearest;
    std::tuple<float, uint32_t, uint32_t> least;
    propose(query, 0, query.maxDistance, [&](float distance, uint32_t instance, uint32_t index) {
        const std::tuple rank(distance, instance, index);
        if (nearest && rank >= least) return false;
        const std::optional<Face> face = crossing(query, instance, index);
        if (!face || !face->isPresent) return false;
        nearest = face;
        least = rank;
        return true;
    });
    return nearest;
}

// `known`, and then in a fixed order all faces of a stretch about it. That stretch is longer than
// both liesTogether and Embree's rounding allow for.
std::vector<Face> facesAround(const Query& query, const Face& known) {
    const double cosine = std::abs(glm::dot(known.point.front(), query.ray.direction));
    const double margin =
        0x1p-10 * known.distance + 0x1p-19 * query.geometry.reach() / std::max(cosine, 0x1p-10);
    const auto placeOf = [](const Face& face) {
        return std::pair(face.point.triangle.instance, face.point.triangle.index);
    };
    std::vector<Face> faces{known};
    propose(query, std::max(known.distance - margin, 0.0), known.distance + margin,
            [&](float, uint32_t instance, uint32_t index) {
                if (std::pair(instance, index) == placeOf(known)) return false;
                if (const auto face = crossing(query, instance, index)) faces.push_back(*face);
                return false;
            });
    std::ranges::sort(faces.begin() + 1, faces.end(), {}, placeOf);
    return faces;
}

std::vector<Face> togetherWith(const Face face, std::vector<Face> faces, const Ray& ray) {
    if (faces.size() == 1) return faces;
    std::erase_if(faces,
                  [&](const Face& other) { return !liesTogether(face, other, ray.direction); });
    return faces;
}

}  // namespace

std::optional<Hit> Intersector::firstHit(const Ray& ray, RayKind kind, Random& random,
                                         double maxDistance) const {
    const Query query{geometry_, scene_.get(), ray, maxDistance, kind, Random(random.bits())};
    const std::optional<Face> proposed = nearestPresentFace(query);
    if (!proposed) return std::nullopt;
    std::vector<Face> faces = facesAround(query, *proposed);
    const Face nearest = std::ranges::min(
        faces, {}, [](const Face& face) { return face.isPresent ? face.distance : kInfinity; });
    return chooseFace(geometry_, togetherWith(nearest, std::move(faces), ray), ray.direction);
}

std::optional<Point> Intersector::nearestPoint(const Ray& ray, RayKind kind, Random& random,
                                               double maxDistance) const {
    const std::optional<Face> face = nearestPresentFace(
        {geometry_, scene_.get(), ray, maxDistance, kind, Random(random.bits())});
    return face ? std::optional(face->point) : std::nullopt;
}

std::vector<Face> Intersector::facesAt(const Point& point, const glm::dvec3& origin,
                                       Random& random) const {
    const Face own{point, glm::distance(origin, point.position()), true};
    const Ray ray{origin, normalizeOr(point.position() - origin, -point.front())};
    const Query query{geometry_, scene_.get(),       ray,
                      kInfinity, RayKind::Scattered, Random(random.bits())};
    return togetherWith(own, facesAround(query, own), ray);
}

}  // namespace raypool::reference
