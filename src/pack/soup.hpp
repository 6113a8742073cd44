#pragma once

#include <array>
#include <span>
#include <vector>

#include "bvh/wide_bvh.hpp"
#include "core/bounds.hpp"
#include "interop/geometry.h"
#include "scene/world.hpp"

namespace raypool::pack {

// Unlike ==, it tells 0 from -0, as a hash of the bytes does.
bool haveSameBits(const glm::dmat4& a, const glm::dmat4& b);

// A run of a mesh's triangles, in some space.
struct Piece {
    scene::Shared<scene::Mesh> mesh;
    glm::dmat4 spaceFromMesh{1.0};
    uint32_t firstTriangle = 0;
    uint32_t triangleCount = 0;

    // The very same mesh, and the same bits.
    bool operator==(const Piece& other) const;
};

// The arrays of an interop::Geometry, but for its nodes. An attribute that no mesh has is empty.
struct Soup {
    std::vector<interop::Triangle> triangles;
    std::vector<glm::uvec4> vertices;
    std::vector<glm::vec4> normals;
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, scene::kUvSets> uvs;
    std::vector<glm::vec4> colors;
};

// The point of the pieces' box that is nearest to the origin. Most scenes contain the origin, and
// the others keep their precision when they are measured from here.
glm::dvec3 centreOf(std::span<const Piece> pieces);

// Every triangle in its order, with its piece's index as its slot. `attributes` has the bits of
// interop::Geometry::attributes that are wanted.
Soup packSoup(std::span<const Piece> pieces, const glm::dvec3& centre, uint32_t attributes = ~0u);

bool hasArea(const interop::Triangle& triangle);

// Returns the bounds of the triangles that are left.
Bounds dropTrianglesWithoutArea(Soup& soup);

// Builds on the host, and puts the triangles in the order of the leaves.
std::vector<interop::WideNode> buildBvh(Soup& soup, const bvh::BuildOptions& options);

}  // namespace raypool::pack
