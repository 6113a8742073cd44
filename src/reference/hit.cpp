#include "reference/hit.hpp"

#include <tuple>

namespace raypool::reference {
namespace {

// The least is met.
auto precedence(const Geometry& geometry, const Face& face, const glm::dvec3& direction) {
    const Triangle& triangle = face.point.triangle;
    const scene::Material& material = geometry.materialOf(triangle);
    return std::tuple(!face.isPresent, material.isPane(), material.isGlass(),
                      face.point.showsBack(-direction),
                      material.alphaMode == scene::AlphaMode::Opaque,
                      geometry.ranks[triangle.instance], triangle.index);
}

}  // namespace

bool liesTogether(const Face& a, const Face& b, const glm::dvec3& direction) {
    // Faces that cross part quickly along the steeper one's normal, even if the ray skims the
    // other.
    const double gap = std::abs(a.distance - b.distance) *
                       std::max(std::abs(glm::dot(a.point.front(), direction)),
                                std::abs(glm::dot(b.point.front(), direction)));
    const Triangle& first = a.point.triangle;
    const Triangle& second = b.point.triangle;
    if (gap <= first.roundingAcross() + second.roundingAcross()) return true;
    // A writer's own arithmetic errs by more. The second bound keeps a thin thing on a vast floor
    // apart from it when seen from close by.
    return gap <= std::max(first.slack(), second.slack()) &&
           std::abs(a.distance - b.distance) <= 0x1p-12 * a.distance;
}

Hit chooseFace(const Geometry& geometry, std::span<const Face> faces, const glm::dvec3& direction) {
    const Face& met = *std::ranges::min_element(
        faces, {}, [&](const Face& face) { return precedence(geometry, face, direction); });
    const auto isSolidsBack = [&](const Face& face) {
        return face.isPresent && face.point.showsBack(-direction) &&
               geometry.materialOf(face.point.triangle).solid;
    };
    // A ray along an edge runs through two triangles of one surface.
    const auto isPassedBack = [&](const Face& face) {
        return isSolidsBack(face) &&
               !(isSolidsBack(met) && face.point.triangle.instance == met.point.triangle.instance);
    };
    const auto [nearest, farthest] = std::ranges::minmax_element(faces, {}, &Face::distance);
    return {.point = met.point,
            .passesSolidsBack = std::ranges::any_of(faces, isPassedBack),
            .nearSide = nearest->point.liftedToward(-direction),
            .farSide = farthest->point.liftedToward(direction)};
}

}  // namespace raypool::reference
