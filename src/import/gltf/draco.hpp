#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "import/gltf/document.hpp"

namespace draco {
class Mesh;
}

namespace raypool::importer::gltf {

// What a primitive's KHR_draco_mesh_compression object holds.
class DracoMesh {
public:
    // Refuses a stream of more triangles than its primitive states, before decoding it.
    DracoMesh(Document& document, const Json& extension, uint64_t statedTriangles);

    uint32_t vertexCount() const;
    std::vector<glm::uvec3> triangles() const;  // their indices are below vertexCount()

    // The attribute whose id is `reference`, as Accessor::readVectors gives it.
    template <glm::length_t N>
    std::vector<glm::vec<N, float>> readVectors(const Json& reference, bool normalized,
                                                std::span<const uint32_t> vertices) const;

private:
    std::shared_ptr<draco::Mesh> mesh_;
};

}  // namespace raypool::importer::gltf
