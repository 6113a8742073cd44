#pragma once

#include <memory>
#include <vector>

#include "api/scene/contents.hpp"
#include "bvh/binary_bvh.hpp"

// A scene's triangles as placing sees them: in the scene's own coordinates, before any fit.
namespace raypool::api {

// One instance of a mesh.
struct Piece {
    scene::Shared<scene::Mesh> mesh;  // posed
    glm::dmat4 sceneFromMesh{1.0};
    scene::Box box;  // around the mesh's own box, and so not the least
    uint32_t object = 0;
    uint32_t node = 0;
    uint32_t material = 0;
};

// The shown nodes of a group, in rising order.
struct Solid {
    std::vector<Piece> pieces;
    scene::Box box;
};

constexpr uint32_t kDeepestPlacingLeaf = 60;

// Of the triangles that have an area. It is built once for each mesh, and has no nodes if none has.
std::shared_ptr<const bvh::BinaryBvh> bvhOf(const scene::Shared<scene::Mesh>& mesh);

// Of an object or a node, even if that is hidden.
Solid solidOf(const Contents& contents, const Address& object);

// Of the visible groups whose boxes meet `box`. It reads a few numbers for each of the others.
std::vector<std::shared_ptr<const Solid>> solidsNear(const Contents& contents,
                                                     const scene::Box& box);

inline bool boxesMeet(const scene::Box& a, const scene::Box& b) {
    return a.lo.x <= b.hi.x && b.lo.x <= a.hi.x && a.lo.z <= b.hi.z && b.lo.z <= a.hi.z &&
           a.lo.y <= b.hi.y && b.lo.y <= a.hi.y;
}

// Whether `id` is the piece's object, or the whole of which that is a part.
class ObjectFilter {
public:
    ObjectFilter(const Contents& contents, ObjectId id);

    bool has(const Piece& piece) const { return piece.object >= first_ && piece.object <= last_; }

private:
    uint32_t first_;
    uint32_t last_;
};

}  // namespace raypool::api
