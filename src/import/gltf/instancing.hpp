#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <vector>

#include "import/gltf/document.hpp"

// EXT_mesh_gpu_instancing. A node without it places one copy of its mesh, at its own origin.
namespace raypool::importer::gltf {

// The accessors that place the copies, by name.
Json copyAttributes(const Json& node);

// Reads no buffer, so limits can be checked first.
uint32_t countCopies(const Document& document, const Json& node);

// Each copy's transform to the node's space.
std::vector<glm::dmat4> readCopies(Document& document, const Json& node);

}  // namespace raypool::importer::gltf
