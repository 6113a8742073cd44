#include "device_bvh/builder.hpp"

#include <utility>

#include "core/stopwatch.hpp"
#include "core/tasks.hpp"
#include "device_bvh/build.hpp"
#include "gpu/memory_budget.hpp"
#include "raypool/error.hpp"

namespace raypool::device_bvh {
namespace {

// Most meshes have 8 to 10, so room for the nodes can be allocated before their number is known.
constexpr uint32_t kLeavesPerNode = 7;

constexpr std::string_view kNodes = "the scene's BVH";
constexpr std::string_view kTriangles = "the scene's triangles";
constexpr std::string_view kVertices = "the scene's vertex indices";

uint32_t defaultTilesPerSubmit(const gpu::Adapter& adapter) {
    if (adapter.isSoftware()) return 1u << 9;
    return adapter.info.type == "discrete" ? 1u << 19 : 1u << 16;
}

// At its peak a build holds the job's arrays, the scratch and what it makes.
uint64_t peakBytesOf(const Job& job) {
    constexpr uint64_t kArrayBytes = sizeof(interop::Triangle) + sizeof(glm::uvec4);
    constexpr uint64_t kNodeBytesPerLeaf = 16;
    return job.triangles.size() * kArrayBytes +
           mostLeavesOf(job) * (Scratch::kTreeBytesPerLeaf + Scratch::kPhaseBytesPerLeaf +
                                kArrayBytes + kNodeBytesPerLeaf);
}

gpu::Buffer send(gpu::Queue& queue, std::span<const std::byte> bytes, std::string_view contents) {
    gpu::Buffer buffer(queue.device(), bytes.size(), contents);
    queue.write(buffer, bytes);
    return buffer;
}

}  // namespace

Builder::Builder(gpu::Queue& queue, uint32_t tilesPerSubmit)
    : queue_(queue),
      tilesPerSubmit_(tilesPerSubmit > 0 ? tilesPerSubmit
                                         : defaultTilesPerSubmit(queue.device().adapter())) {}

Arrays Builder::buildOrThrow(const Job& job) {
    const gpu::Device& device = queue_.device();
    if (!kernels_) kernels_.emplace(queue_);
    auto allocated = startTask([&] { return Workspace::allocate(device, mostLeavesOf(job)); });
    gpu::Buffer triangles = send(queue_, std::as_bytes(job.triangles), kTriangles);

    const Stopwatch cutting;
    Workspace space = allocated.get();
    space.triangles = std::move(triangles);
    Dispatches dispatches(queue_, tilesPerSubmit_);
    Build build(dispatches, *kernels_, job, space);
    const uint32_t leaves = build.cutPieces();
    auto results = startTask([&device, leaves] {
        return Arrays{{device, (leaves / kLeavesPerNode + 1) * sizeof(interop::WideNode), kNodes},
                      {device, leaves * sizeof(interop::Triangle), kTriangles},
                      {device, leaves * sizeof(glm::uvec4), kVertices}};
    });
    const double cuttingSeconds = cutting.seconds();
    space.vertices = send(queue_, std::as_bytes(job.vertices), kVertices);

    const Stopwatch theRest;
    build.sortLeaves();
    build.mergeClusters();
    build.reinsertSubtrees();
    build.planCollapse();
    const uint32_t branches = build.cutBranches();
    Arrays built = results.get();
    built.nodeCount = branches;
    const uint64_t nodeBytes = branches * sizeof(interop::WideNode);
    if (built.nodes.bytes() < nodeBytes) built.nodes = {device, nodeBytes, kNodes};
    build.encode(built);

    freeing_ = startTask([spent = std::move(space)]() mutable { spent = {}; });
    built.seconds = cuttingSeconds + theRest.seconds();
    return built;
}

std::optional<Arrays> Builder::build(const Job& job) {
    finishFreeing();
    const gpu::Device& device = queue_.device();
    const uint64_t spare = gpu::freeBytes(device);
    const uint64_t largestBuffer = mostLeavesOf(job) * Scratch::kTreeBytesPerLeaf;
    if (peakBytesOf(job) > spare || largestBuffer >= device.adapter().maxBufferBytes)
        return std::nullopt;
    try {
        Arrays built = buildOrThrow(job);
        // Where memory is tight, what the caller allocates next may need this room.
        constexpr uint64_t kAmpleBytes = uint64_t{2} << 30;
        if (spare - peakBytesOf(job) < kAmpleBytes) finishFreeing();
        return built;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::OutOfMemory) throw;
        return std::nullopt;
    }
}

void Builder::finishFreeing() {
    if (freeing_.valid()) freeing_.get();
}

}  // namespace raypool::device_bvh
