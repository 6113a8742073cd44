#include "reference/intersector.hpp"

#include <glm/common.hpp>
#include <tuple>

#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

struct Query {
    const Geometry& geometry;
    const Accelerator& accelerator;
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
    // One coin for each triangle, so the order in which they are proposed does not matter.
    return query.coins.branch(triangle.instance).branch(triangle.index).uniform() < coverage;
}

// Where the ray crosses a triangle that was proposed, if it does (Möller and Trumbore 1997).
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

    // The accelerator's word on the edges is final, since that is what makes it watertight.
    const glm::dvec3 moment = glm::cross(offset, direction) / facing;
    const double u = glm::dot(edge2, moment);
    const double v = -glm::dot(edge1, moment);
    const glm::dvec3 weights = glm::max(glm::dvec3(1 - u - v, u, v), 0.0);
    const Point point{triangle, weights / (weights.x + weights.y + weights.z)};
    return Face{point, distance, isPresent(query, point)};
}

void propose(const Query& query, double from, double to, const auto& accepts) {
    query.accelerator.propose(query.ray, from, to, std::cref(accepts));  // which allocates nothing
}

// By the accelerator's distances. Ties go to the lower indices, since the order of Embree's BVH can
// depend on the number of threads.
std::optional<Face> nearestPresentFace(const Query& query) {
    std::optional<Face> nearest;
    std::tuple<double, uint32_t, uint32_t> least;
    propose(query, 0, query.maxDistance, [&](double distance, uint32_t instance, uint32_t index) {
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
            [&](double, uint32_t instance, uint32_t index) {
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
    const Query query{geometry_, *accelerator_, ray, maxDistance, kind, Random(random.bits())};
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
        {geometry_, *accelerator_, ray, maxDistance, kind, Random(random.bits())});
    return face ? std::optional(face->point) : std::nullopt;
}

std::vector<Face> Intersector::facesAt(const Point& point, const glm::dvec3& origin,
                                       Random& random) const {
    const Face own{point, glm::distance(origin, point.position()), true};
    const Ray ray{origin, normalizeOr(point.position() - origin, -point.front())};
    const Query query{geometry_, *accelerator_,      ray,
                      kInfinity, RayKind::Scattered, Random(random.bits())};
    return togetherWith(own, facesAround(query, own), ray);
}

}  // namespace raypool::reference
