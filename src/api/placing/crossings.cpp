#include "api/placing/crossings.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace raypool::api {

RayTarget::RayTarget(const Piece& piece) : piece_(piece), bvh_(bvhOf(piece.mesh)) {
    glm::dmat3 linear(piece.sceneFromMesh);
    // What is scaled flat still has faces. It gets a thickness, so that there is an inverse.
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 across = cross(linear[(axis + 1) % 3], linear[(axis + 2) % 3]);
        if (linear[axis] == glm::dvec3(0.0) && across != glm::dvec3(0.0))
            linear[axis] = 1e-9 * across / std::sqrt(length(across));
    }
    if (std::isnormal(determinant(linear))) meshFromScene_ = inverse(linear);
}

// Moeller and Trumbore 1997, with edges that are a little wide so that no ray slips between two.
void RayTarget::forEachCrossing(const Line& ray, const double& reach,
                                const std::function<void(const Crossing&)>& visit) const {
    constexpr double kRounding = 1e-12;
    const Line own{meshFromScene_ * (ray.origin - glm::dvec3(piece_.sceneFromMesh[3])),
                   meshFromScene_ * ray.direction};
    if (own.direction == glm::dvec3(0.0)) return;
    // So that a ray from a hit's position does not meet that triangle again.
    const double nearest = 4e-15 * length(ray.origin) + kRounding * length(piece_.box.extent());
    const scene::Mesh& mesh = *piece_.mesh;
    BoxProbe(own).walk(*bvh_, reach, [&](uint32_t index) {
        const glm::uvec3& triangle = mesh.triangles[index];
        const glm::dvec3 corner = mesh.positions[triangle.x];
        const glm::dvec3 first = glm::dvec3(mesh.positions[triangle.y]) - corner;
        const glm::dvec3 second = glm::dvec3(mesh.positions[triangle.z]) - corner;
        const glm::dvec3 normal = cross(first, second);
        const double facing = dot(normal, own.direction);
        const glm::dvec3 toCorner = corner - own.origin;
        const glm::dvec3 moment = cross(toCorner, own.direction);
        const double u = dot(second, moment) / facing;
        const double v = -dot(first, moment) / facing;
        const double distance = dot(normal, toCorner) / facing;
        if (u >= -kRounding && v >= -kRounding && u + v <= 1 + kRounding && distance > nearest &&
            distance <= reach)
            visit({distance, normal, facing > 0});
    });
}

glm::dvec3 RayTarget::normalInScene(const Crossing& crossing) const {
    return normalize(transpose(meshFromScene_) * crossing.normal);
}

// A mesh may be open, or wound at random, or made of bodies that run into each other. So rays go
// six ways, and each must leave through an odd number of faces, or through more backs than fronts.
bool encloses(std::span<const Piece> pieces, const glm::dvec3& point) {
    constexpr double kEndless = std::numeric_limits<double>::infinity();
    bool isRoom = true;
    for (int way = 0; way < 6; ++way) {
        glm::dvec3 direction(0.01372, 0.02113,
                             0.01741);  // askew, to miss the edges of regular shapes
        direction[way / 2] = way % 2 == 0 ? 1 : -1;
        int winding = 0;
        for (const Piece& piece : pieces) {
            RayTarget(piece).forEachCrossing(
                {point, direction}, kEndless,
                [&](const Crossing& crossing) { winding += crossing.isBack ? 1 : -1; });
        }
        if (winding <= 0 && winding % 2 == 0) return false;
        isRoom &= winding < 0;
    }
    return !isRoom;
}

}  // namespace raypool::api
