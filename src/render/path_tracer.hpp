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
#include "render/pilot.hpp"
#include "render/pixel_list.hpp"
#include "render/readback.hpp"
#include "render/tuning.hpp"
#include "scene/seen_point.hpp"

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

    // As for Integrator, for a picture that will get so many samples. It needs no scene.
    void startCompiling(interop::Features features, const RenderSettings& settings,
                        uint32_t samples);

    // The same for so many more samples of the picture in hand. Returns whether they would not
    // wait for the compiler.
    bool compileFor(uint32_t count);

    // Does the part of a restart that needs no BVH. settings.environment must be set.
    void warmUp(const RenderSettings& settings);

    // Builds that traversal's BVHs in place of the other's, if they are not there. So does a
    // restart. A failure is as for setScene.
    void useTraversal(Traversal traversal, const Tuning& tuning);

    // settings.environment must be set.
    void restart(const Camera& camera, const RenderSettings& settings, const Tuning& tuning = {});
    void restartViews(std::span<const View> views, const RenderSettings& settings,
                      const Tuning& tuning = {});

    // If `keepGoing` is set, it is asked after each submit. Once it says no, this returns false and
    // the picture needs a restart.
    bool addSamples(uint32_t count, const std::function<bool()>& keepGoing = {});

    // In the order that Film::setFlow takes. It needs the AOV `position` or `flow`.
    std::vector<scene::SeenPoint> seenPoints() const;

    std::vector<Image> images() const { return readBack(film_, settings_.aovs); }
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
    Film& film() { return film_; }
    const pool::RunStats& runStats() const { return runStats_; }
    double accumulateMs() const { return accumulateMs_; }  // of the submits that did only that

private:
    // Has each view's pilot make so many flights in all. Returns false if it was stopped.
    bool learn(uint32_t flights, const std::function<bool()>& keepGoing);
    uint32_t maxPassPaths() const;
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
    Tuning tuning_;
    Staging staging_;
    std::vector<Pilot> pilots_;  // one for each view, once samples are guided
    Pilot::Scratch pilotsScratch_;
    uint32_t flights_ = 0;
    gpu::Buffer guidings_;
    uint32_t samples_ = 0;
    bool awaitsPass_ = false;  // to carry a staged frame, which must go before another is staged
    pool::RunStats runStats_;
    double accumulateMs_ = 0;
};

}  // namespace raypool::render
