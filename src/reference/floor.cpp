#include "reference/floor.hpp"

#include "reference/microfacet.hpp"
#include "scene/extremes.hpp"

namespace raypool::reference {
namespace {

// The corner of a level triangle, which is all that shading needs to know of a plane.
Point pointOnFloor(const Geometry& geometry, const glm::dvec3& position) {
    const double size = std::max({largest(glm::abs(position)), geometry.reach(), 1e-30});
    const glm::dmat3 corners(position, position + glm::dvec3(0, 0, size),
                             position + glm::dvec3(size, 0, 0));
    return {{corners, {0, 1, 2}, kFloorInstance, 0}, {1, 0, 0}};
}

}  // namespace

double floorHeightOf(const Geometry& geometry, const RenderSettings& settings) {
    if (settings.floorHeight) return *settings.floorHeight - geometry.anchor.y;
    return scene::Extremes(geometry.world).box()[0].y - geometry.anchor.y;
}

std::optional<Floor> floorOf(const Geometry& geometry, const RenderSettings& settings) {
    if (!settings.floor) return std::nullopt;
    const auto [red, green, blue] = *settings.floor;
    return Floor{.height = floorHeightOf(geometry, settings),
                 .material = {.baseColor = {red, green, blue, 1},
                              .metallic = settings.floorMetallic,
                              .roughness = settings.floorRoughness}};
}

std::optional<Hit> withFloor(const Geometry& geometry, const Ray& ray, double maxDistance,
                             const std::optional<Hit>& hit) {
    const double height = geometry.floor.value().height;
    const bool startsAbove = ray.origin.y >= height - 0x1p-19 * geometry.reach();
    if (!startsAbove || ray.direction.y > -1e-6) return hit;
    const double distance = std::max((height - ray.origin.y) / ray.direction.y, 0.0);
    if (distance >= maxDistance) return hit;

    glm::dvec3 position = ray.origin + distance * ray.direction;
    position.y = height;
    const Point point = pointOnFloor(geometry, position);
    Hit onFloor{
        .point = point, .nearSide = point.liftedToward(-ray.direction), .farSide = position};
    if (!hit) return onFloor;
    const Face face{hit->point, glm::distance(ray.origin, hit->point.position()), true};
    if (!liesTogether(face, {point, distance, true}, ray.direction))
        return face.distance < distance ? hit : onFloor;

    const scene::Material& material = geometry.materialOf(hit->point.triangle);
    if (!material.isGlass() && !material.isPane()) return hit;
    if (hit->nearSide.y > onFloor.nearSide.y) onFloor.nearSide = hit->nearSide;
    return onFloor;
}

glm::dvec3 reflectOffGround(const glm::dvec3& direction, double roughness, Random& random) {
    const glm::dvec2 unit{random.uniform(), random.uniform()};
    const glm::dvec3 facet = Ggx::fromRoughness(roughness).visibleNormal(
        -glm::dvec3(direction.x, direction.z, direction.y), unit);
    const glm::dvec3 mirrored = glm::reflect(direction, {facet.x, facet.z, facet.y});
    return {mirrored.x, std::abs(mirrored.y), mirrored.z};
}

}  // namespace raypool::reference
