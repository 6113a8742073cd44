#include "scene/mesh.hpp"

namespace raypool::scene {

Bounds boundsOf(const Shared<Mesh>& mesh) {
    return mesh.derived([&] {
        Bounds bounds;
        for (const glm::uvec3& triangle : mesh->triangles) {
            for (int c = 0; c < 3; ++c) bounds.grow(mesh->positions[triangle[c]]);
        }
        return bounds;
    });
}

}  // namespace raypool::scene
