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
    options_ = options;
    layout_ = pack::layOut(*world_, options);
    appearance_.keepOnly(*world_);
    blases_.begin(layout_, options);
    isFinished_ = false;
    ++updates_;

    std::vector<pack::BlasExtent> extents;
    for (const Blas* blas : blases()) extents.push_back(blas->extent);
    placed_ = pack::placeInstances(layout_, extents);
    pack::Parts parts = pack::packParts(*world_, layout_);
    parts_.set(std::move(parts.all));
    frame_.parts = parts_.address();
    features_ = pack::featuresOf(*world_) | onlyIf(!layout_.isFlat(), interop::kHasInstances);
    frame_.appearance = appearance_.update(*world_, hasAny(features_, interop::kHasSpecular));
    frame_.lights = lights_.update(
        *world_, pack::listLights(*world_, layout_, placed_, parts.emitters), earlier.get());
}

void DeviceScene::buildTlas() {
    // Entering an instance costs several nodes' worth, so each should have a box of its own.
    constexpr float kInstanceCost = 4;
    const auto bytesOf = [](const auto& leaves) { return std::as_bytes(std::span(leaves)); };
    if (tlas_.bvhBytes() > 0 && std::ranges::equal(bytesOf(placed_.leaves), bytesOf(tlasLeaves_)))
        return;
    const Stopwatch stopwatch;
    tlas_ = {};
    tlasLeaves_ = std::move(placed_.leaves);
    pack::Soup leaves{tlasLeaves_, std::vector<glm::uvec4>(tlasLeaves_.size())};
    // The host does a few thousand instances before the device has begun.
    const bool isOnDevice = options_.tree == TreeBuilder::Auto
                                ? prefersDeviceBvh(queue_.device().adapter(), tlasLeaves_.size(),
                                                   options_.expectedPaths)
                                : options_.tree == TreeBuilder::Device;
    if (!isOnDevice)
        tlas_.uploadNodes(heap_, pack::buildBvh(leaves, {kInstanceCost, bvh::Effort::Quick}));
    tlas_.uploadTriangles(heap_, leaves);
    if (isOnDevice) tlas_.buildBvh(builder_, placed_.extent.bounds, kInstanceCost);
    bvhStats_.seconds += stopwatch.seconds();
}

void DeviceScene::finish() {
    if (std::exchange(isFinished_, true)) return;
    blases_.finish();
    const auto bytesOf = [](const Blas* blas) { return blas->arrays.bvhBytes(); };
    bvhStats_ = {.onDevice = std::ranges::max(blases(), {}, bytesOf)->isBuiltOnDevice,
                 .seconds = blases_.buildSeconds()};
    for (size_t i = 0; i < placed_.all.size(); ++i)
        placed_.all[i].geometry = blases()[layout_.instances[i].blas]->arrays.geometry();
    instances_.set(std::move(placed_.all));
    frame_.instances = instances_.address();
    if (layout_.isFlat()) {
        tlas_ = {};
    } else {
        buildTlas();
    }
    frame_.geometry = (layout_.isFlat() ? blases().front()->arrays : tlas_).geometry();
    bvhStats_.bytes = tlas_.bvhBytes();
    for (const Blas* blas : blases()) bvhStats_.bytes += bytesOf(blas);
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
