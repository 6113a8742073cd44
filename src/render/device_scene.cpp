#include "render/device_scene.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "core/stopwatch.hpp"
#include "core/workers.hpp"
#include "pack/features.hpp"
#include "pack/view.hpp"
#include "render/features.hpp"
#include "render/scene_size.hpp"
#include "scene/measure.hpp"

namespace raypool::render {
namespace {

// Of either floor. Measuring takes time, which a picture without one is spared.
double floorHeightOf(const scene::World& world, const RenderSettings& settings) {
    if (settings.floorHeight) return *settings.floorHeight;
    const scene::Box seen =
        settings.ground || settings.floor ? scene::worldBox(world) : scene::Box();
    return seen.empty() ? 0 : seen.lo.y;
}

}  // namespace

void DeviceScene::update(std::shared_ptr<const scene::World> world, const pack::Options& asked) {
    startWorkers();
    finish();
    queue_.flush();
    given_ = world;
    pack::Options options = asked;
    if (options.forDriver) {
        options.mostTrianglesPerBlas =
            std::min(options.mostTrianglesPerBlas, gpu::kMostTrianglesPerDriverBlas);
    }
    if (!pack::canPoseOnDevice(*world, options))
        world = std::make_shared<scene::World>(scene::baked(*world));
    const auto earlier = std::exchange(world_, std::move(world));
    const bool keepsLayout = std::exchange(options_, asked) == asked && earlier &&
                             pack::moveBodies(layout_, *earlier, *world_);
    if (!keepsLayout) layout_ = pack::layOut(*world_, options);
    const uint64_t earlierBytes = std::exchange(bytes_, deviceBytesOf(*world_, layout_));
    if (bytes_ > earlierBytes) requireRoomForScene(queue_.device(), bytes_);
    send(earlier.get(), keepsLayout, options);
}

void DeviceScene::send(const scene::World* earlier, bool keepsLayout,
                       const pack::Options& options) try {
    appearance_.keepOnly(*world_);
    hasNewBlases_ = !keepsLayout && blases_.begin(layout_, options);
    hasMoved_ = !keepsLayout || earlier->bodies != world_->bodies;
    isFinished_ = false;
    mirrors_ = {};
    sunOfMirrors_.reset();

    if (hasMoved_) {
        std::vector<pack::BlasExtent> extents;
        extents.reserve(blases().size());
        for (const Blas* blas : blases()) extents.push_back(blas->extent);
        placed_ = pack::placeInstances(layout_, extents);
    }
    pack::Parts parts = pack::packParts(*world_, layout_);
    parts_.set(std::move(parts.all));
    frame_.parts = parts_.address();
    features_ = pack::featuresOf(*world_) | onlyIf(!layout_.isFlat(), interop::kHasInstances);
    frame_.appearance = appearance_.update(*world_, hasAny(features_, interop::kHasSpecular));
    frame_.lights = lights_.update(
        *world_, pack::listLights(*world_, layout_, placed_, parts.emitters), earlier);
} catch (const Error& cause) {
    throw withSceneSize(cause, queue_.device(), bytes_);
}

void DeviceScene::rebuild(bool forDriver) {
    pack::Options options = options_;
    options.forDriver = forDriver;
    update(given_, options);
}

void DeviceScene::finishInstances() {
    for (size_t i = 0; i < placed_.all.size(); ++i)
        placed_.all[i].geometry = blases()[layout_.instances[i].blas]->arrays.geometry();
    instances_.set(placed_.all);
    frame_.instances = instances_.address();
}

void DeviceScene::finishOwnBvh() {
    driverBvh_.dropTlas();
    const Stopwatch stopwatch;
    frame_.geometry =
        layout_.isFlat() ? blases().front()->arrays.geometry() : tlas_.update(placed_, options_);
    bvhStats_.seconds += stopwatch.seconds();

    const auto bytesOf = [](const Blas* blas) { return blas->arrays.bvhBytes(); };
    bvhStats_.onDevice = std::ranges::max(blases(), {}, bytesOf)->isBuiltOnDevice;
    bvhStats_.bytes = layout_.isFlat() ? 0 : tlas_.bytes();
    for (const Blas* blas : blases()) bvhStats_.bytes += bytesOf(blas);
}

void DeviceScene::finishDriverBvh() {
    const Stopwatch stopwatch;
    frame_.geometry = blases().front()->arrays.geometry();
    frame_.driver =
        driverBvh_.update({layout_, blases(), instances_.held(), parts_.held(), hasMoved_});
    bvhStats_ = {.onDevice = true, .seconds = stopwatch.seconds(), .bytes = driverBvh_.bytes()};
}

void DeviceScene::finish() try {
    if (std::exchange(isFinished_, true)) return;
    bvhStats_.seconds = blases_.finish();
    if (hasMoved_) finishInstances();
    if (isForDriver()) {
        finishDriverBvh();
    } else if (hasMoved_) {
        finishOwnBvh();
    }
    // A mere move travels with the picture's first submit, which spares each frame of a loop one.
    if (hasNewBlases_) queue_.flush();
} catch (const Error& cause) {
    throw withSceneSize(cause, queue_.device(), bytes_);
}

interop::Features DeviceScene::featuresFor(const RenderSettings& settings,
                                           const StagedEnvironment& environment) const {
    using namespace interop;
    return featuresOfPicture(features_ | onlyIf(frame_.lights.leafCount > 0, kSamplesLightTree) |
                                 onlyIf(frame_.lights.sunCount > 0, kSamplesSuns) |
                                 onlyIf(environment.isSampled, kSamplesEnvironment) |
                                 onlyIf(!environment.isUniform(), kHasEnvironmentMap),
                             settings);
}

const interop::SunMirrors& DeviceScene::sunMirrors(const StagedEnvironment& environment) {
    std::optional<pack::Sun> sun = pack::sunOf(*world_);
    if (!sun) sun = environment.sun;
    if (std::exchange(sunOfMirrors_, sun) != sun)
        mirrors_ = sun ? pack::findSunMirrors(*world_, placed_.extent.centre, *sun)
                       : interop::SunMirrors{};
    return mirrors_;
}

Staging DeviceScene::stage(std::span<const View> views, const RenderSettings& settings,
                           const StagedEnvironment& environment) {
    finish();
    const auto& [centre, bounds] = placed_.extent;
    Staging staging{frame_, featuresFor(settings, environment) |
                                onlyIf(views.size() > 1, interop::kHasManyViews)};
    staging.firstBlas = &blases().front()->arrays;
    std::vector<interop::View> packed;
    for (const auto& [camera, seed, next] : views) {
        packed.push_back(pack::packView(camera, seed, centre));
        staging.features |= onlyIf(pack::isDistorted(camera), interop::kHasDistortion);
    }
    views_.set(std::move(packed));
    staging.frame.views = {.all = views_.address(),
                           .first = views_.held().front(),
                           .size = {settings.width, settings.height},
                           .count = static_cast<uint32_t>(views.size()),
                           .gaussianFilter = settings.filter == PixelFilter::Gaussian};
    staging.frame.transport = pack::packTransport(
        settings, bounds.empty() ? 0 : glm::length(glm::max(bounds.hi, -bounds.lo)),
        static_cast<float>(floorHeightOf(*world_, settings) - centre.y));
    if (settings.floor) staging.frame.appearance.albedos = appearance_.albedos();
    staging.frame.environment = environment.onDevice;
    if (settings.sampling == Sampling::Mis) staging.frame.mirrors = sunMirrors(environment);
    return staging;
}

}  // namespace raypool::render
