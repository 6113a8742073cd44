#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "import/gltf/document.hpp"
#include "import/gltf/nodes.hpp"

namespace raypool::importer::gltf {

// One of /meshes as some nodes deform it. They share a scene::Mesh for each of its primitives.
struct Shape {
    uint32_t mesh = 0;
    std::optional<uint32_t> skin;
    std::optional<uint32_t> morphingNode;  // whose weights apply, if they can be other than 0
};

// The mesh, the skin, and the node if it has weights that no other shares.
using ShapeKey = std::tuple<uint32_t, std::optional<uint32_t>, std::optional<uint32_t>>;

// What a scene's nodes hold, before any of it is read.
struct MeshUsage {
    struct Holder {
        PlacedNode node;
        ShapeKey shape;
    };
    std::map<ShapeKey, Shape> shapes;                  // each has triangles
    std::map<uint32_t, std::vector<Json>> primitives;  // of each mesh: those with triangles
    std::vector<Holder> holders;
};

// Reads no buffer. Refuses a scene past the limits on triangles, instances or expansion, so that
// such a file costs no more than its JSON.
MeshUsage findMeshUsage(Document& document, std::span<const PlacedNode> nodes, Report& report);

// The weights at rest of a node that holds a mesh.
std::vector<double> readWeights(const Json& root, const Json& node);

}  // namespace raypool::importer::gltf
