#include "render/device_scene.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "core/stopwatch.hpp"
#include "core/workers.hpp"
#include "pack/features.hpp"
#include "pack/view.hpp"
#include "scene/measure.hpp"

namespace raypool::render {

void DeviceScene::update(std::shared_ptr<const scene::World> world, const pack::Options& options) {
    startWorkers();
    finish();
    if (!pack::canPoseOnDevice(*world, options))
        world = std::make_shared<scene::World>(scene::baked(*world));
    const auto earlier = std::exchange(world_, std::move(world));
    const bool keepsLayout = std::exchange(options_, options) == options && earlier &&
                             pack::moveBodies(layout_, *earlier, *world_);
    if (!keepsLayout) layout_ = pack::layOut(*world_, options);
    appearance_.keepOnly(*world_);
    hasNewBlases_ = !keepsLayout && blases_.begin(layout_, options);
    hasMoved_ = !keepsLayout || earlier->bodies != world_->bodies;
    isFinished_ = false;
    ++updates_;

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
        *world_, pack::listLights(*world_, layout_, placed_, parts.emitters), earlier.get());
}

void DeviceScene::finishInstances() {
    for (size_t i = 0; i < placed_.all.size(); ++i)
        placed_.all[i].geometry = blases()[layout_.instances[i].blas]->arrays.geometry();
    instances_.set(placed_.all);
    frame_.instances = instances_.address();
    const Stopwatch stopwatch;
    frame_.geometry =
        layout_.isFlat() ? blases().front()->arrays.geometry() : tlas_.update(placed_, options_);
    bvhStats_.seconds += stopwatch.seconds();

    const auto bytesOf = [](const Blas* blas) { return blas->arrays.bvhBytes(); };
    bvhStats_.onDevice = std::ranges::max(blases(), {}, bytesOf)->isBuiltOnDevice;
    bvhStats_.bytes = layout_.isFlat() ? 0 : tlas_.bytes();
    for (const Blas* blas : blases()) bvhStats_.bytes += bytesOf(blas);
}

void DeviceScene::finish() {
    if (std::exchange(isFinished_, true)) return;
    bvhStats_.seconds = blases_.finish();
    if (hasMoved_) finishInstances();
    queue_.flush();
}

interop::Features DeviceScene::featuresFor(const RenderSettings& settings,
                                           const StagedEnvironment& environment) const {
    using namespace interop;
    const Aovs& aovs = settings.aovs;
    const Features sampled = onlyIf(frame_.lights.leafCount > 0, kSamplesLightTree) |
                             onlyIf(frame_.lights.sunCount > 0, kSamplesSuns) |
                             onlyIf(environment.isSampled, kSamplesEnvironment);
    const bool shadowsPassGlass =
        hasAny(features_, kHasGlass) && (hasAny(features_, kHasPunctualLights) || settings.ground);
    // The ground is lit by light samples alone.
    return features_ | onlyIf(settings.sampling != Sampling::Bsdf || settings.ground, sampled) |
           onlyIf(shadowsPassGlass, kShadowsPassGlass) |
           onlyIf(!environment.isUniform(), kHasEnvironmentMap) |
           onlyIf(aovs.baseColor || aovs.normal || aovs.depth || aovs.id, kWritesAovs) |
           onlyIf(settings.transparent || settings.ground, kWritesBackgrounds) |
           onlyIf(settings.ground, kHasGround);
}

Staging DeviceScene::stage(std::span<const View> views, const RenderSettings& settings,
                           const StagedEnvironment& environment) {
    finish();
    queue_.flush();  // of a restart that failed
    const auto& [centre, bounds] = placed_.extent;
    Staging staging{frame_, featuresFor(settings, environment) |
                                onlyIf(views.size() > 1, interop::kHasManyViews)};
    std::vector<interop::View> packed;
    for (const auto& [camera, seed] : views) {
        packed.push_back(pack::packView(camera, seed, centre));
        staging.features |= onlyIf(pack::isDistorted(camera), interop::kHasDistortion);
    }
    views_.set(std::move(packed));
    staging.frame.views = {.all = views_.address(),
                           .first = views_.held().front(),
                           .size = {settings.width, settings.height},
                           .count = static_cast<uint32_t>(views.size()),
                           .gaussianFilter = settings.filter == PixelFilter::Gaussian};
    const scene::Box seen = settings.ground ? scene::worldBox(*world_) : scene::Box();
    staging.frame.transport = pack::packTransport(
        settings, bounds.empty() ? 0 : glm::length(glm::max(bounds.hi, -bounds.lo)),
        seen.empty() ? 0 : static_cast<float>(seen.lo.y - centre.y));
    staging.frame.environment = environment.onDevice;
    return staging;
}

}  // namespace raypool::render
