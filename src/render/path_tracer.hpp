#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gpu/queue.hpp"
#include "raypool/stats.hpp"
#include "render/device_scene.hpp"
#include "render/film.hpp"
#include "render/integrator.hpp"
#include "render/pixel_list.hpp"
#include "render/readback.hpp"
#include "render/tuning.hpp"

namespace raypool::render {

// Traces paths on a Vulkan device, in passes that the work pool hands out.
class PathTracer {
public:
    // Runs while the BVH is being built, and may call warmUp and recordBatches.
    using Meanwhile = std::function<void(PathTracer&)>;

    // It has no scene until setScene.
    explicit PathTracer(const gpu::Device& device) : queue_(device) {}
    PathTracer(const gpu::Device& device, const scene::World& world,
               const pack::Options& options = {}, const Meanwhile& meanwhile = {});

    // Sends the device what differs from the last world. A restart must follow. After a failure the
    // tracer is of no more use.
    void setScene(std::shared_ptr<const scene::World> world, const pack::Options& options = {},
                  const Meanwhile& meanwhile = {});
    void setScene(const scene::World& world) { setScene(std::make_shared<scene::World>(world)); }

    // Does the part of a restart that needs no BVH. settings.environment must be set.
    void warmUp(const RenderSettings& settings);

    // settings.environment must be set.
    void restart(const Camera& camera, const RenderSettings& settings, const Tuning& tuning = {});
    void restartViews(std::span<const View> views, const RenderSettings& settings,
                      const Tuning& tuning = {});

    // If `keepGoing` is set, it is asked after each submit. Once it says no, this returns false and
    // the picture needs a restart.
    bool addSamples(uint32_t count, const std::function<bool()>& keepGoing = {});

    std::vector<Image> images() const { return readBack(queue_, film_, settings_.aovs); }
    Image image() const { return std::move(images().front()); }
    std::vector<std::future<Image>> startImages() { return readback_.start(film_, settings_.aovs); }
    RenderStats stats() const;

    // The samples so far. After a restart with the same settings, loading them lets the picture go
    // on bit for bit. loadFilm throws InvalidInput if they are of the wrong size.
    std::vector<std::byte> saveFilm() const;
    void loadFilm(std::span<const std::byte> bytes);

    // As for Integrator, from the next restart on.
    void recordBatches(pool::Trace* trace) { integrator_.recordBatches(trace); }

    const Integrator& integrator() const { return integrator_; }
    const Film& film() const { return film_; }
    const pool::RunStats& runStats() const { return runStats_; }
    double accumulateMs() const { return accumulateMs_; }  // a part of runStats().deviceMs

private:
    interop::Pass reservePass(uint64_t paths);
    // Returns how many of `most` samples it added to the unfinished pixels; 0 if it was stopped.
    uint32_t addRound(uint32_t most, const std::function<bool()>& keepGoing);
    uint32_t unfinishedPixels() const { return isAdaptive() ? unfinished_->size() : pixelCount(); }
    uint32_t pixelCount() const { return film_.pixelsPerView() * film_.viewCount(); }
    bool isAdaptive() const { return settings_.noise.has_value(); }

    mutable gpu::Queue queue_;  // reading the film submits work
    DeviceScene scene_{queue_};
    DeviceEnvironment environment_{queue_};
    Integrator integrator_{queue_};
    Film film_{queue_};
    AsyncReadback readback_{queue_};
    std::unique_ptr<PixelList> unfinished_;  // made when first needed
    gpu::Buffer inFlight_;

    RenderSettings settings_;
    interop::Features features_;
    uint32_t maxPassPaths_ = 0;
    uint32_t samples_ = 0;
    pool::RunStats runStats_;
    double accumulateMs_ = 0;
};

}  // namespace raypool::render
