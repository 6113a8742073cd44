#include "device_bvh/builder.hpp"

#include <algorithm>
#include <numeric>

#include "device_bvh/dispatches.hpp"
#include "device_bvh/scratch.hpp"
#include "interop/build.h"
#include "raypool/error.hpp"

namespace raypool::device_bvh {
namespace {

constexpr uint32_t kOrder[] = {
#include "spirv/order.inc"
};
constexpr uint32_t kPair[] = {
#include "spirv/pair.inc"
};
constexpr uint32_t kMerge[] = {
#include "spirv/merge.inc"
};
constexpr uint32_t kCut[] = {
#include "spirv/cut.inc"
};
constexpr uint32_t kEncode[] = {
#include "spirv/encode.inc"
};

// The counts stay on the device, and the host sizes dispatches by the last that it has read.
// Surplus workgroups end at once, which costs less than reading after every round or level.
constexpr uint32_t kRoundsPerRead = 8;
constexpr uint32_t kLevelsPerRead = 4;

uint32_t defaultTilesPerSubmit(const gpu::Adapter& adapter) {
    return adapter.isSoftware() ? 1u << 9 : 1u << 15;
}

float scaleOf(const Bounds& bounds) {
    const glm::vec3 side = bounds.extent();
    return 1 / std::max({side.x, side.y, side.z, 1e-30f});
}

void requireFinished(bool finished) {
    if (!finished) {
        throw Error(ErrorCode::Device,
                    "the device did not finish the scene's BVH; build it on the host instead");
    }
}

}  // namespace

class Builder::Build {
public:
    Build(Builder& builder, const Job& job)
        : queue_(builder.queue_),
          kernels_(*builder.kernels_),
          device_(builder.queue_.device()),
          job_(job),
          scratch_(device_, job.count),
          dispatches_(builder.queue_, builder.tilesPerSubmit_),
          common_{.progress = scratch_.tree.address(),
                  .nodes = scratch_.nodes,
                  .plans = scratch_.plans,
                  .triangleCount = job.count,
                  .scale = scaleOf(job.bounds)} {
        const interop::BuildProgress start{};
        builder.queue_.write(scratch_.tree, std::as_bytes(std::span(&start, 1)));
    }

    void makeLeaves() {
        const gpu::Buffer keys(device_, job_.count * sizeof(uint32_t), "sorting the triangles");
        const gpu::Buffer order(device_, keys.bytes(), "sorting the triangles");
        const interop::OrderArguments arguments{common_,         job_.triangles,    keys.address(),
                                                order.address(), scratch_.clusters, job_.bounds.lo};
        for (const uint32_t stage :
             {interop::kStageLowKeys, interop::kStageHighKeys, interop::kStageLeaves}) {
            dispatches_.add(kernels_.order, stage, job_.count, arguments);
            dispatches_.finish();
            if (stage != interop::kStageLeaves) kernels_.sorter.sortRows(keys, order, job_.count);
        }
    }

    void mergeClusters() {
        interop::ClusterArguments arguments{.build = common_,
                                            .costs = scratch_.costs,
                                            .clusters = scratch_.clusters,
                                            .survivors = scratch_.survivors,
                                            .partners = scratch_.partners,
                                            .tileSums = scratch_.tileSums,
                                            .groupSums = scratch_.groupSums,
                                            .triangleCost = job_.triangleCost};
        for (uint32_t most = job_.count; most > 1;) {
            requireFinished(arguments.round < interop::kPatientRounds + 32);
            dispatches_.add(kernels_.pair, 0, most, arguments);
            dispatches_.add(kernels_.merge, interop::kStageCount, most, arguments);
            dispatches_.add(kernels_.merge, interop::kStageMerge, most, arguments);
            std::swap(arguments.clusters, arguments.survivors);
            if (++arguments.round % kRoundsPerRead == 0)
                most = readProgress().clusters[arguments.round % 2];
        }
    }

    // Returns how many branches there are.
    uint32_t cutBranches() {
        const interop::CollapseArguments arguments{common_, scratch_.phase.address()};
        interop::BuildProgress progress{};
        uint32_t most = 1;
        for (uint32_t level = 0; most > 0;) {
            requireFinished(level < interop::kMaxBvhDepth);
            dispatches_.add(kernels_.cut, level, most, arguments);
            most = std::clamp(8 * most, 1u, job_.count / 2 + 1);
            if (++level % kLevelsPerRead != 0) continue;
            progress = readProgress();
            most = progress.levelSizes[level];
        }
        return std::reduce(std::begin(progress.levelSizes), std::end(progress.levelSizes));
    }

    Arrays encode(uint32_t branches) {
        Arrays built{{device_, branches * sizeof(interop::WideNode), "the scene's BVH"},
                     {device_, job_.count * sizeof(interop::Triangle), "the scene's triangles"},
                     {device_, job_.count * sizeof(glm::uvec4), "the scene's vertex indices"}};
        const interop::CollapseArguments arguments{.build = common_,
                                                   .branches = scratch_.phase.address(),
                                                   .triangles = job_.triangles,
                                                   .vertices = job_.vertices,
                                                   .builtNodes = built.nodes.address(),
                                                   .builtTriangles = built.triangles.address(),
                                                   .builtVertices = built.vertices.address(),
                                                   .branchCount = branches};
        dispatches_.add(kernels_.encode, 0, branches, arguments);
        dispatches_.finish();
        return built;
    }

private:
    interop::BuildProgress readProgress() {
        dispatches_.finish();
        interop::BuildProgress progress{};
        queue_.read(scratch_.tree, 0, std::as_writable_bytes(std::span(&progress, 1)));
        return progress;
    }

    gpu::Queue& queue_;
    Kernels& kernels_;
    const gpu::Device& device_;
    const Job& job_;
    Scratch scratch_;
    Dispatches dispatches_;
    interop::BuildCommon common_;
};

// At its peak a build holds the arrays twice, the scratch and the nodes.
bool fits(const gpu::Adapter& adapter, uint64_t triangles) {
    constexpr uint64_t kPeakBytesPerTriangle = 270;
    constexpr uint64_t kLargestBufferBytesPerTriangle = 73;
    return triangles * kPeakBytesPerTriangle <= adapter.info.memoryBytes / 2 &&
           triangles * kLargestBufferBytesPerTriangle <= adapter.maxBufferBytes;
}

Builder::Builder(gpu::Queue& queue, uint32_t tilesPerSubmit)
    : queue_(queue),
      tilesPerSubmit_(tilesPerSubmit > 0 ? tilesPerSubmit
                                         : defaultTilesPerSubmit(queue.device().adapter())) {}

Builder::Kernels::Kernels(gpu::Queue& queue)
    : sorter(queue),
      order(queue.device(), kOrder),
      pair(queue.device(), kPair),
      merge(queue.device(), kMerge),
      cut(queue.device(), kCut),
      encode(queue.device(), kEncode) {}

Arrays Builder::build(const Job& job) {
    if (!kernels_) kernels_.emplace(queue_);
    Build build(*this, job);
    build.makeLeaves();
    build.mergeClusters();
    return build.encode(build.cutBranches());
}

}  // namespace raypool::device_bvh
