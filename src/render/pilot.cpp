#include "render/pilot.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>

#include "render/worths.hpp"

namespace raypool::render {
namespace {

constexpr uint32_t kLearn[] = {
#include "spirv/learn.inc"
};

constexpr std::string_view kContents = "what the pilot learns";
constexpr uint32_t kPilotSampleBits = 1;
constexpr uint32_t kPathsPerTile = interop::kTileSide * interop::kTileSide << kPilotSampleBits;
constexpr uint32_t kAllSlots = interop::kGridLevels * interop::kGridSlots;

// The pilot's noise must be independent of the picture's, or learning from it would be a bias.
constexpr uint32_t kPilotSeed = 0x9e3779b9;

// Roulette raises no path's throughput above the inverse of this. The first flight, which knows
// nothing else, keeps more of its paths.
constexpr float kLeastRate = 0.5f;
constexpr float kFirstLeastRate = 2;

// How many branches a picture's paths want at their first vertex, on average. The time to a given
// error changes little with it, so it is kept low, and a sample near its unguided cost.
constexpr float kBranches = 1.8f;

// What follows from the view alone.
interop::Guiding guidingOf(const interop::Views& views, uint32_t tiles) {
    constexpr float kCellsInHeight = 16;
    const double shape = 1.0 * views.size.x / views.size.y;
    const auto rows =
        static_cast<uint32_t>(std::clamp(std::round(std::sqrt(tiles / shape)), 1.0, 1.0 * tiles));
    const auto columns =
        static_cast<uint32_t>(std::clamp(std::round(rows * shape), 1.0, 2.0 * tiles / rows));
    return {.tiles = {columns, rows},
            .eye = views.first.eye,
            .cellSize = 2 * glm::length(views.first.eyeUp) / kCellsInHeight,
            .cellSlope = 2 * std::abs(views.first.yFromPoint.y) / kCellsInHeight,
            .level = 1,
            .effort = 1,
            .leastRate = kFirstLeastRate};
}

// Even warps, no splitting, and every light sample traced.
interop::GuidingCell ignorantCell() {
    constexpr uint32_t kEvenNode = 512 | 512 << 10 | 512 << 20;
    interop::GuidingCell cell{.visibility = 1e10f};
    std::ranges::fill(cell.warps, kEvenNode);
    return cell;
}

// After 1, 2, 3, 4, 6, 8, 12 flights and so on.
bool isTimeToFit(uint32_t flights) {
    return flights >> std::countr_zero(flights) <= 3;
}

void reserve(gpu::Buffer& buffer, const gpu::Device& device, uint64_t bytes) {
    if (buffer.bytes() == bytes) return;
    buffer = {};
    buffer = gpu::Buffer(device, bytes, kContents);
}

}  // namespace

KernelCache::Pending Pilot::startCompiling(KernelCache& cache) {
    return cache.start(kLearn, {});
}

Pilot::Pilot(gpu::Queue& queue, KernelCache& cache, pool::RunStats& stats,
             const interop::Frame& frame, uint32_t tiles)
    : queue_(queue),
      stats_(stats),
      kernel_(startCompiling(cache)),
      frame_(frame),
      given_{.guiding = guidingOf(frame.views, tiles)},
      grid_(queue.device(), sizeof(uint32_t) * kAllSlots, kContents),
      cells_(queue.upload(std::vector{ignorantCell()}, kContents)),
      worths_(queue.upload(std::vector(tileCount(), 1.0f), kContents)),
      tiles_(queue.device(), sizeof(interop::TileSums) * tileCount(), kContents) {
    clear(grid_);
    given_.guiding.grid = grid_.address();
    given_.guiding.cells = cells_.address();
    given_.guiding.worths = worths_.address();
    given_.tiles = tiles_.address();
    frame_.guidings.recordedPaths = given_.recordedPaths = tileCount() * kPathsPerTile;
    frame_.views.size = given_.guiding.tiles * interop::kTileSide;
    frame_.views.first.seed ^= kPilotSeed;
}

void Pilot::clear(const gpu::Buffer& buffer) {
    stats_.add(queue_.submit([&](gpu::Commands& commands) { commands.clear(buffer); }));
}

// In submits that are short even on a small GPU.
void Pilot::runStep(uint32_t step, uint32_t count) {
    constexpr uint32_t kMostWorkgroups = 1u << 14;
    const uint32_t perWorkgroup = step == interop::kLearnFitsCells ? 1 : interop::kLearnWorkgroup;
    given_.step = step;
    given_.count = count;
    for (given_.first = 0; given_.first < count; given_.first += kMostWorkgroups * perWorkgroup) {
        const uint32_t workgroups = (count - given_.first - 1) / perWorkgroup + 1;
        stats_.add(queue_.submit([&](gpu::Commands& commands) {
            commands.dispatch(kernel_.get(), std::min(workgroups, kMostWorkgroups), given_);
        }));
    }
}

// Returns false if the flight found no light.
bool Pilot::weighTiles() {
    runStep(interop::kLearnSurveysTiles, tileCount());
    const Worths worths =
        worthsOf(queue_.download<interop::TileSums>(tiles_), given_.guiding.tiles.x, kPathsPerTile);
    if (worths.level == 0) return false;
    queue_.write(worths_, std::as_bytes(std::span(worths.ofTiles)));
    given_.guiding.level = worths.level;
    given_.guiding.leastRate = kLeastRate;
    return true;
}

// Makes cells where the records lie thick, and gives each its first mean.
void Pilot::openCells(const gpu::Buffer& counts) {
    clear(counts);
    for (given_.level = 0; given_.level < interop::kGridLevels; ++given_.level) {
        runStep(interop::kLearnCountsVertices, recordCount());
    }
    uint32_t opened = 0;
    queue_.read(counts, sizeof(uint32_t) * kAllSlots,
                std::as_writable_bytes(std::span(&opened, 1)));
    reserve(cells_, queue_.device(), sizeof(interop::GuidingCell) * (opened + 1));
    reserve(sums_, queue_.device(), sizeof(glm::uvec2) * interop::kCellSums * cellCount());
    given_.guiding.cells = cells_.address();
    given_.sums = sums_.address();
    clear(sums_);
    runStep(interop::kLearnTalliesWholePaths, recordCount());
    runStep(interop::kLearnFitsCells, cellCount());

    clear(sums_);
}

// Sets the effort at which, on average, a path's first vertex has one branch.
void Pilot::fit() {
    // Where much of a picture is empty, paths that scatter split further, so that fewer are wasted.
    constexpr double kCostOfMiss = 0.6;
    runStep(interop::kLearnFitsCells, cellCount());
    runStep(interop::kLearnMeasuresDemand, tileCount());
    double demand = 0;
    double cost = kCostOfMiss * given_.recordedPaths;
    for (const interop::TileSums& tile : queue_.download<interop::TileSums>(tiles_)) {
        demand += tile.demand;
        cost += (1 - kCostOfMiss) * tile.scatteringPaths;
    }
    given_.guiding.effort = static_cast<float>(cost / std::max(demand, 1e-6));
}

bool Pilot::fly(uint32_t flights, Scratch& scratch, const Trace& trace) {
    reserve(scratch.records, queue_.device(), sizeof(interop::VertexRecord) * recordCount());
    reserve(scratch.counts, queue_.device(), sizeof(uint32_t) * (kAllSlots + 1));
    frame_.guidings.records = given_.records = scratch.records.address();
    given_.counts = scratch.counts.address();
    while (flights_ < flights) {
        clear(scratch.records);
        frame_.guidings.first = given_.guiding;
        const auto results = trace(frame_, flights_++ << kPilotSampleBits, kPilotSampleBits);
        if (!results) return false;
        given_.results = *results;
        const bool isFirstLight = sums_.bytes() == 0;
        if (isFirstLight && !weighTiles()) continue;
        if (isFirstLight) openCells(scratch.counts);
        runStep(interop::kLearnTalliesVertices, recordCount());
        if (isFirstLight || isTimeToFit(flights_)) fit();
    }
    return true;
}

interop::Guiding Pilot::guiding() const {
    interop::Guiding guiding = given_.guiding;
    guiding.effort *= kBranches;
    return guiding;
}

}  // namespace raypool::render
