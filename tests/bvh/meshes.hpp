#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <random>
#include <vector>

#include "bvh/wide_bvh.hpp"

namespace raypool::bvh::test {

using Mesh = std::vector<Corners>;

inline glm::vec3 pointInCube(std::mt19937& random) {
    std::uniform_real_distribution<float> coordinate(-1.0f, 1.0f);
    return {coordinate(random), coordinate(random), coordinate(random)};
}

inline Corners triangleAt(const glm::vec3& corner, float size) {
    return {corner, corner + glm::vec3(size, 0, 0), corner + glm::vec3(0, size, size)};
}

// Triangles of mixed sizes, strewn over a cube.
inline Mesh soup(uint32_t count, float scale = 1.0f, float shift = 0.0f) {
    std::mt19937 random(count);
    Mesh mesh(count);
    for (uint32_t i = 0; i < count; ++i) {
        const glm::vec3 centre = pointInCube(random);
        const float size = i % 64 == 0 ? 0.5f : 0.05f;
        for (glm::vec3& corner : mesh[i]) {
            corner = (centre + size * pointInCube(random)) * scale + shift;
        }
    }
    return mesh;
}

// Every tenth triangle is long and thin, and lies aslant across the others.
inline Mesh sticksInSoup(uint32_t count, float scale = 1.0f, float shift = 0.0f) {
    Mesh mesh = soup(count, scale, shift);
    for (uint32_t i = 0; i + 1 < count; i += 10) mesh[i][0] = mesh[i + 1][0];
    return mesh;
}

// The closed surface of the cube [-half, half]^3 in unit squares: every box of it is flat.
inline Mesh tiledCube(int half) {
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const int side : {-half, half}) {
            const auto point = [&](int u, int v) {
                const glm::ivec3 p(side, u, v);
                return glm::vec3(p[axis], p[(axis + 1) % 3], p[(axis + 2) % 3]);
            };
            for (int u = -half; u < half; ++u) {
                for (int v = -half; v < half; ++v) {
                    mesh.push_back({point(u, v), point(u + 1, v), point(u + 1, v + 1)});
                    mesh.push_back({point(u, v), point(u + 1, v + 1), point(u, v + 1)});
                }
            }
        }
    }
    return mesh;
}

// Clusters along all six half-axes at every scale that floats have. The area heuristic peels them
// off a few at a time, and each is big enough to want most slots of a node for itself.
inline Mesh exponentialClusters() {
    Mesh mesh;
    const Mesh cluster = soup(24, 0.2f);
    for (int exponent = -140; exponent <= 126; ++exponent) {
        for (int direction = 0; direction < 6; ++direction) {
            for (Corners corners : cluster) {
                for (glm::vec3& corner : corners) {
                    corner[direction / 2] += direction % 2 == 0 ? 1.0f : -1.0f;
                    corner *= std::ldexp(1.0f, exponent);
                }
                mesh.push_back(corners);
            }
        }
    }
    return mesh;
}

}  // namespace raypool::bvh::test
