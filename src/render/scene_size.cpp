#include "render/scene_size.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gpu/memory_budget.hpp"

namespace raypool::render {
namespace {

uint64_t bytesOf(const pack::Piece& piece) {
    constexpr uint64_t kNodeBytesPerTriangle = 8;
    const scene::Mesh& mesh = *piece.mesh;
    const uint64_t ofVertices =
        sizeof(glm::vec4) * (mesh.normals.size() + mesh.tangents.size() + mesh.colors.size()) +
        sizeof(glm::vec2) * (mesh.uvs[0].size() + mesh.uvs[1].size());
    return piece.triangleCount * (sizeof(interop::Triangle) + sizeof(glm::uvec4) +
                                  kNodeBytesPerTriangle + ofVertices / mesh.triangles.size());
}

uint64_t roomForScene(const gpu::Device& device) {
    return std::min(gpu::freeBytes(device) + device.usage().bytes, device.info().memoryBytes);
}

std::string sizesText(const gpu::Device& device, uint64_t bytes) {
    return fmt::format("the scene needs at least {} MiB, and {} has {} MiB to give, of its {}",
                       (bytes >> 20) + 1, device.info().name, roomForScene(device) >> 20,
                       device.info().memoryBytes >> 20);
}

}  // namespace

uint64_t deviceBytesOf(const scene::World& world, const pack::Layout& layout) {
    uint64_t bytes = layout.instances.size() * sizeof(interop::Instance);
    for (const pack::BlasSource& blas : layout.blases) {
        for (const pack::Piece& piece : blas.pieces) bytes += bytesOf(piece);
    }
    for (const auto& bitmap : world.bitmaps) bytes += std::span(bitmap->rgba).size_bytes();
    return bytes;
}

// A software device's heap says nothing of the host's memory.
void requireRoomForScene(const gpu::Device& device, uint64_t bytes) {
    if (device.adapter().isSoftware() || bytes <= roomForScene(device)) return;
    throw Error(ErrorCode::OutOfMemory,
                fmt::format("the device is out of memory: {}; make the scene or its textures "
                            "smaller, or close other programs",
                            sizesText(device, bytes)));
}

Error withSceneSize(const Error& cause, const gpu::Device& device, uint64_t bytes) {
    if (cause.code() != ErrorCode::OutOfMemory) return cause;
    return {cause.code(), fmt::format("{}; {}", cause.what(), sizesText(device, bytes))};
}

}  // namespace raypool::render
