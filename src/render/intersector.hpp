#pragma once

#include "interop/features.h"
#include "interop/wave.h"
#include "pool/runner.hpp"
#include "render/tuning.hpp"

namespace raypool::render {

// What a picture's kernels are compiled for.
struct KernelKind {
    interop::Features features;
    pool::Shape shape;
    uint32_t overlay = interop::kOverlayNone;
    bool isWavefront = false;

    bool operator==(const KernelKind&) const = default;

    KernelKind unguided() const {
        KernelKind kind = *this;
        kind.features.z &= ~interop::kIsGuided.z;
        return kind;
    }

    // All that a wavefront's intersection stage sees, so that most scenes share one of a few
    // kernels.
    interop::Features ofIntersection() const {
        using namespace interop;
        const Features ofAlpha = kHasTextures | kHasUvs | kHasSecondUvs | kHasVertexColors;
        return Features(features.x, 0, 0) | kHasSingleSided |
               onlyIf(hasAny(features, kHasCutOuts), features & ofAlpha);
    }
};

// The integrator's stage that turns rays into hits. In a wavefront it reads rays from slots and
// writes hits there, as path/ray_slot.glsl says.
class Intersector {
public:
    Intersector() = default;
    Intersector(const Intersector&) = delete;
    Intersector& operator=(const Intersector&) = delete;
    virtual ~Intersector() = default;

    // How its work is dealt out and paced.
    virtual pool::Shape shapeFor(Scheduler scheduler, const Tuning& tuning) = 0;

    // If it can, starts to compile a kind that is to come, on other threads.
    virtual void startCompiling(const KernelKind& /*kind*/) {}

    // Compiles what it lacks. The calls below are then for this kind.
    virtual void prepare(const KernelKind& kind) = 0;

    // A dispatch with no work, since some drivers compile only then. The Wave must be empty.
    virtual void recordIdle(gpu::Commands& commands) const = 0;

    virtual void recordWave(gpu::Commands& commands, const interop::WaveArguments& given) const = 0;
};

}  // namespace raypool::render
