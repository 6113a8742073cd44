#include "device_bvh/build.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "raypool/error.hpp"

namespace raypool::device_bvh {
namespace {

constexpr uint32_t kTrianglesPerExtraPiece = 8;
constexpr uint32_t kReinsertionPasses = 6;
constexpr uint32_t kWeightOfSearch = 8;

float scaleOf(const Bounds& bounds) {
    const glm::vec3 side = bounds.extent();
    return 1 / std::max({side.x, side.y, side.z, 1e-30f});
}

// Of the sums of tiles, and no less than those of groups take.
uint64_t sumBytesFor(uint32_t leaves) {
    return (tilesFor(leaves) + 2) * sizeof(uint32_t);
}

// The counts stay on the device, and the host sizes dispatches by the last that it has read.
// Surplus workgroups end at once, which costs far less than a read. So it reads when the rounds,
// heights or levels are likely to be over, which is after some multiple of this.
uint32_t logOf(uint32_t count) {
    return std::max(static_cast<uint32_t>(std::bit_width(count)), 2u);
}

void requireFinished(bool finished) {
    if (!finished) {
        throw Error(ErrorCode::Device,
                    "the device did not finish the scene's BVH; build it on the host instead");
    }
}

}  // namespace

uint32_t mostLeavesOf(const Job& job) {
    const auto count = static_cast<uint32_t>(job.triangles.size());
    return count + (job.cutsTriangles ? count / kTrianglesPerExtraPiece : 0);
}

Workspace Workspace::allocate(const gpu::Device& device, uint32_t mostLeaves) {
    constexpr uint64_t kProgressBytes = sizeof(interop::BuildProgress);
    return {.scratch = {device, mostLeaves},
            .counts = {device, kProgressBytes + 2 * sumBytesFor(mostLeaves), Scratch::kContents},
            .progressOnHost = {device, kProgressBytes, Scratch::kContents, gpu::Memory::Host}};
}

Build::Build(Dispatches& dispatches, const Kernels& kernels, const Job& job, const Workspace& space)
    : dispatches_(dispatches),
      kernels_(kernels),
      job_(job),
      space_(space),
      scratch_(space.scratch),
      common_{.progress = space.counts.address(),
              .nodes = scratch_.nodes,
              .plans = scratch_.plans,
              .parents = scratch_.parents,
              .tileSums = space.counts.address() + sizeof(interop::BuildProgress),
              .origin = job.bounds.lo,
              .scale = scaleOf(job.bounds),
              .leafCount = static_cast<uint32_t>(job.triangles.size())} {
    common_.groupSums = common_.tileSums + sumBytesFor(mostLeavesOf(job));
}

void Build::clearProgress() {
    dispatches_.add(0, [this](gpu::Commands& commands) {
        commands.barrier();
        commands.clear(space_.counts);
        commands.barrier();
    });
}

interop::BuildProgress Build::readProgress() {
    dispatches_.add(0, [this](gpu::Commands& commands) {
        commands.barrier();
        commands.copy(space_.counts, space_.progressOnHost,
                      {.size = space_.progressOnHost.bytes()});
    });
    dispatches_.finish();
    interop::BuildProgress progress{};
    std::memcpy(&progress, space_.progressOnHost.mapped(), sizeof(progress));
    return progress;
}

uint32_t Build::cutPieces() {
    const uint32_t triangles = leaves();
    const uint32_t mostExtra = mostLeavesOf(job_) - triangles;
    interop::SplitArguments arguments{common_, space_.triangles.address(), triangles,
                                      static_cast<float>(mostExtra)};
    clearProgress();
    if (mostExtra > 0) {
        dispatches_.add(kernels_.split, interop::kStageWeigh, triangles, arguments);
        dispatches_.add(kernels_.split, interop::kStageCountPieces, triangles, arguments);
        common_.leafCount += readProgress().extraPieces;
        requireFinished(leaves() <= mostLeavesOf(job_));
    }
    arguments.build = common_;
    dispatches_.add(kernels_.split, interop::kStageCutPieces, triangles, arguments);
    return leaves();
}

void Build::addOrder(uint32_t stage) {
    const interop::OrderArguments arguments{common_, scratch_.sort.keys, scratch_.sort.values,
                                            scratch_.clusters};
    dispatches_.add(kernels_.order, stage, leaves(), arguments);
}

void Build::sortLeaves() {
    if (leaves() == 0) return;
    const pool::Sorter& sorter = kernels_.sorter;
    pool::Sorter::Job sort = scratch_.sort;
    sort.rowLength = leaves();
    for (const uint32_t stage : {interop::kStageLowKeys, interop::kStageHighKeys}) {
        addOrder(stage);
        for (uint32_t pass = 0; pass < pool::Sorter::passesFor(30); ++pass) {
            dispatches_.add(tilesFor(leaves()), [&sorter, sort, pass](gpu::Commands& commands) {
                sorter.recordPass(commands, sort, pass);
            });
        }
    }
    addOrder(interop::kStageLeaves);
}

void Build::mergeClusters() {
    clearProgress();
    addOrder(interop::kStageClusters);
    interop::ClusterArguments arguments{common_, scratch_.clusters, scratch_.survivors,
                                        scratch_.partners};
    uint32_t round = 0;
    for (uint32_t most = leaves(); most > 1; most = readProgress().clusters[round % 2]) {
        requireFinished(round < interop::kPatientRounds + 32);
        // While there are many clusters, it pays to learn sooner how few are left.
        const uint32_t end = round + (most > 1u << 16 ? 16 : std::min(3 * logOf(most), most - 1));
        for (; round < end; ++round) {
            dispatches_.add(kernels_.pair, round, most, arguments);
            dispatches_.add(kernels_.merge, round, most, arguments);
            std::swap(arguments.clusters, arguments.survivors);
        }
    }
}

void Build::reinsertSubtrees() {
    using namespace interop;
    const uint32_t moves = mostMovesFor(leaves());
    MoveArguments arguments{common_, scratch_.moves, scratch_.claims, scratch_.stamps, moves};
    dispatches_.add(kernels_.select, kStageBinAreas, leaves(), arguments);
    dispatches_.add(kernels_.select, kStageChooseBin, 1, arguments);
    dispatches_.add(kernels_.select, kStageListMoves, leaves(), arguments);
    for (arguments.pass = 1;; ++arguments.pass) {
        dispatches_.add(kernels_.reinsert, kStageSearch, moves, arguments, kWeightOfSearch);
        dispatches_.add(kernels_.reinsert, kStageJudge, moves, arguments);
        dispatches_.add(kernels_.reinsert, kStageMove, moves, arguments);
        if (arguments.pass == kReinsertionPasses) return;
        dispatches_.add(kernels_.reinsert, kStageEmptyBoxes, moves, arguments);
        dispatches_.add(kernels_.reinsert, kStageGrowBoxes, leaves(), arguments);
    }
}

// False if the binary tree is too tall.
bool Build::planAllHeights() {
    interop::CostArguments arguments{common_, scratch_.costs, scratch_.ready, scratch_.readyNext,
                                     job_.triangleCost};
    for (uint32_t height = 0; height <= interop::kMaxClusterHeight; ++height) {
        // Nodes of one height share no leaf, and each has more leaves than its height.
        dispatches_.add(kernels_.cost, height, leaves() / (height + 1), arguments);
        std::swap(arguments.ready, arguments.readyNext);
        if ((height + 1) % (5 * logOf(leaves()) / 2) == 0 && readProgress().isPlanned != 0)
            return true;
    }
    return readProgress().isPlanned != 0;
}

void Build::planCollapse() {
    if (leaves() == 0 || planAllHeights()) return;
    mergeClusters();  // which keeps to the limit on height
    requireFinished(planAllHeights());
}

uint32_t Build::cutBranches() {
    const interop::CollapseArguments arguments{common_, scratch_.branches};
    interop::BuildProgress progress{};
    uint32_t most = 1;
    for (uint32_t level = 0; most > 0;) {
        requireFinished(level < interop::kMaxBvhDepth);
        dispatches_.add(kernels_.cut, level, most, arguments);
        most = std::clamp(8 * most, 1u, leaves() / 2 + 1);
        ++level;
        if (level % (2 * logOf(leaves()) / 3) != 0 && level < interop::kMaxBvhDepth) continue;
        progress = readProgress();
        most = progress.levelSizes[level];
    }
    return std::reduce(std::begin(progress.levelSizes), std::end(progress.levelSizes));
}

void Build::encode(const Arrays& into) {
    const interop::CollapseArguments arguments{.build = common_,
                                               .branches = scratch_.branches,
                                               .triangles = space_.triangles.address(),
                                               .vertices = space_.vertices.address(),
                                               .builtNodes = into.nodes.address(),
                                               .builtTriangles = into.triangles.address(),
                                               .builtVertices = into.vertices.address()};
    dispatches_.add(kernels_.encode, interop::kStageNodes, into.nodeCount, arguments);
    dispatches_.add(kernels_.encode, interop::kStageTriangles, 8 * into.nodeCount, arguments);
    dispatches_.finish();
}

}  // namespace raypool::device_bvh
