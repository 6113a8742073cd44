#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/job.hpp"
#include "raypool/renderer.hpp"

namespace raypool {

struct Rendered {
    std::vector<Image> pictures;  // one for each view, denoised if the job asks
    DisplaySettings display;      // as given, chosen or metered
    RenderStats stats;
    bool interrupted = false;       // by the listener
    std::filesystem::path written;  // beside the output, if that holds a finished picture
};

// All that `raypool render` does. With no `job.output`, the picture is only returned.
RAYPOOL_API Rendered runRender(const Job& job, const Listener& listener = {});

// Renders a scene that is in memory from many views at once, or from the job's own if there are
// none. It gives `renderer` the scene, and writes no file.
RAYPOOL_API Rendered renderViews(Renderer& renderer, const Scene& scene,
                                 std::span<const View> views, const Job& job,
                                 const Listener& listener = {});

// All that `raypool merge` does: the mean of `job.parts`. Of the stats it gives the samples.
RAYPOOL_API Rendered runMerge(const Job& job, const Listener& listener = {});

// Of one shard.
struct BatchResult {
    uint64_t rendered = 0;
    uint64_t kept = 0;  // pictures from earlier runs
    uint64_t failedScenes = 0;
    bool interrupted = false;
    double seconds = 0;
};

// All that `raypool batch` does: it renders what the folder `job.output` still lacks. A scene's
// fault is counted and the others go on; it throws only for one of the whole batch.
RAYPOOL_API BatchResult runBatch(const Job& job, const Listener& listener = {});

struct Spent {
    uint32_t samples = 0;
    double seconds = 0;     // inside the renderer
    uint32_t nextCall = 1;  // the samples that it adds in about a quarter of a second
    bool interrupted = false;
};

// Adds samples to a renderer that was restarted with `settings`, going on from `spent`. It asks
// `keepGoing` only between calls of the renderer, so a picture gets at least one sample.
RAYPOOL_API Spent spendBudget(Renderer& renderer, const Budget& budget,
                              const RenderSettings& settings,
                              const std::function<bool(const Progress&)>& keepGoing,
                              Spent spent = {});

// The most samples a pixel that the budget allows. Throws InvalidArgument past the limit.
RAYPOOL_API uint32_t samplesOf(const Budget& budget, const RenderSettings& settings);

}  // namespace raypool
