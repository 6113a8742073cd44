#pragma once

#include <cstdint>

#include "device_bvh/builder.hpp"
#include "device_bvh/dispatches.hpp"
#include "device_bvh/scratch.hpp"

namespace raypool::device_bvh {

// The most pieces that a job's triangles may become.
uint32_t mostLeavesOf(const Job& job);

// What one build works in.
struct Workspace {
    // The job's arrays. Only Build::encode needs the second.
    gpu::Buffer triangles;
    gpu::Buffer vertices;

    Scratch scratch;
    gpu::Buffer counts;  // an interop::BuildProgress, and then the sums of tiles and of groups
    gpu::Buffer progressOnHost;

    // All but the job's arrays.
    static Workspace allocate(const gpu::Device& device, uint32_t mostLeaves);
};

// The steps of one build, in their order.
class Build {
public:
    // The arguments must outlive it.
    Build(Dispatches& dispatches, const Kernels& kernels, const Job& job, const Workspace& space);

    // Returns how many leaves there are.
    uint32_t cutPieces();
    void sortLeaves();
    void mergeClusters();
    void reinsertSubtrees();
    // If the moves have made the binary tree too tall, it first merges the clusters again.
    void planCollapse();
    // Returns how many branches, or wide nodes, there are.
    uint32_t cutBranches();
    // Returns when `into` is filled.
    void encode(const Arrays& into);

private:
    uint32_t leaves() const { return common_.leafCount; }
    void addOrder(uint32_t stage);
    bool planAllHeights();
    void clearProgress();
    interop::BuildProgress readProgress();

    Dispatches& dispatches_;
    const Kernels& kernels_;
    const Job& job_;
    const Workspace& space_;
    const Scratch& scratch_;
    interop::BuildCommon common_;
};

}  // namespace raypool::device_bvh
