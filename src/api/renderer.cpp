#include "raypool/renderer.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "api/checks.hpp"
#include "api/denoising.hpp"
#include "api/flow.hpp"
#include "api/renderer_state.hpp"
#include "api/scene_data.hpp"
#include "core/limits.hpp"
#include "core/tasks.hpp"
#include "image/channels.hpp"
#include "raypool/error.hpp"
#include "reference/embree.hpp"
#include "render/exposure.hpp"
#include "render/features.hpp"

namespace raypool {

render::PathTracer& Renderer::State::tracerOfFilm() {
    requirePicture();
    if (onDevice) return *onDevice;
    throw Error(ErrorCode::InvalidArgument, "the reference renderer cannot save or load its film");
}

render::PathTracer& Renderer::State::finishedTracer() {
    render::PathTracer& tracer = tracerOfFilm();
    api::finishDenoising(tracer.film());
    return tracer;
}

std::vector<Image> Renderer::State::referenceImages() const {
    requirePicture();
    std::vector<Image> images = onHost.value().images();
    auto flow = flowOnHost.begin();
    for (Image& image : images) {
        if (flow == flowOnHost.end()) break;
        std::array<Channel, 2> channels{{{"flow.X"}, {"flow.Y"}}};
        for (size_t i = 0; i < image.rgba.size() / 4; ++i, ++flow) {
            channels[0].values.push_back(flow->x);
            channels[1].values.push_back(flow->y);
        }
        image.channels.insert(image.channels.end(), channels.begin(), channels.end());
    }
    if (!denoises) return images;
    for (Image& image : images) {
        api::denoiseWithoutDevice(image);
        std::erase_if(image.channels, [&](const Channel& channel) {
            return !wantsGuides && image::aovOf(channel) == "guides";
        });
    }
    return images;
}

RenderSettings Renderer::State::checked(RenderSettings settings) {
    api::checkSettings(settings);
    settings = api::withOneFloor(sky.apply(scene.value().data().world(), std::move(settings)));
    if (settings.environment != checkedEnvironment) {
        api::checkEnvironment(*settings.environment);
        checkedEnvironment = settings.environment;
    }
    return settings;
}

void Renderer::State::buildOnDevice(const gpu::Device& on, const Scene& from,
                                    const BuildSettings& build) {
    std::unique_ptr<render::PathTracer> tracer = std::move(onDevice);  // a failure drops it
    std::optional<RenderSettings> expected;
    if (build.expectedSettings)
        expected = checked(chosenLight.guess(from, *build.expectedSettings));
    if (!tracer) tracer = std::make_unique<render::PathTracer>(on);
    if (trace) tracer->recordBatches(&*trace);
    if (expected) traversal = expected->traversal;
    const pack::Options options{.tree = build.tree,
                                .expectedPaths = build.expectedPaths,
                                .flatten = build.flatten,
                                .forDriver = tracer->integrator().asksDriver(traversal, tuning)};
    const auto meanwhile = [&](render::PathTracer& early) {
        if (expected) early.warmUp(*expected);
    };
    // The world lasts as long as a copy of its scene does.
    const auto owner = std::make_shared<const Scene>(from);
    const Scene::Data& data = owner->data();
    const auto lit = api::worldIn(daylight, build.flatten ? data.posedWorld() : data.world());
    const scene::World& world = *lit;
    if (expected && expected->denoise) api::prepareDenoising(tracer->film(), tuning);
    if (expected && !trace)
        tracer->startCompiling(render::forecastFeatures(world, options, *expected), *expected,
                               build.expectedSamples);
    tracer->setScene(daylight ? lit : std::shared_ptr<const scene::World>(owner, &world), options,
                     meanwhile);
    onDevice = std::move(tracer);
}

void Renderer::State::buildTracer(const BuildSettings& build) {
    onHost.reset();
    if (device) {
        buildOnDevice(*device, scene.value(), build);
    } else {
        worldOnHost = api::worldIn(daylight, scene.value().data().posedWorld());
        onHost.emplace(*worldOnHost);
    }
}

// To a device, another sun is an edit of the scene.
void Renderer::State::useDaylight(const std::optional<api::Daylight>& asked) {
    if (std::exchange(daylight, asked) != asked) buildTracer(lastBuild);
}

void Renderer::State::useTraversal(Traversal asked) {
    std::unique_ptr<render::PathTracer> tracer = std::move(onDevice);  // a failure drops it
    tracer->useTraversal(asked, tuning);
    onDevice = std::move(tracer);
    traversal = asked;
}

void Renderer::State::findFlow(std::span<const View> views, const RenderSettings& settings) {
    flowOnHost = {};
    if (!settings.aovs.flow) return;
    std::vector<glm::vec2> flow =
        api::findFlow(scene.value(), views, {settings.width, settings.height},
                      withTracer([](auto& tracer) { return tracer.seenPoints(); }));
    if (onDevice) return onDevice->film().setFlow(flow);
    flowOnHost = std::move(flow);
}

void Renderer::State::requireDriver() const {
    if (!device) {
        throw Error(ErrorCode::Device,
                    "cannot use ‹traversal=driver›: the reference renderer has no driver");
    }
    if (trace) {
        throw Error(ErrorCode::InvalidArgument, "‹traversal=driver› has no work pool to trace");
    }
}

void Renderer::State::requirePicture() const {
    if (!nextSample) {
        throw Error(ErrorCode::InvalidArgument, "there is no picture yet; call restart first");
    }
}

bool Renderer::State::addSamples(uint32_t count, const std::function<bool()>& keepGoing) {
    requirePicture();
    api::checkSampleRange(*nextSample, count);
    if (count == 0) return true;
    if (onHost) {
        onHost->addSamples(count);
    } else if (!onDevice->addSamples(count, keepGoing)) {
        nextSample.reset();
        return false;
    }
    *nextSample += count;
    return true;
}

Renderer::Renderer(const std::string& device) : state_(std::make_unique<State>()) {
    if (device == "reference") {
        reference::requireEmbree();
    } else {
        state_->device = &state_->ownDevice.emplace(device);
    }
}

Renderer::Renderer(const Scene& scene, const std::string& device, const BuildSettings& build)
    : Renderer(device) {
    setScene(scene, build);
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const {
    static const DeviceInfo host{.name = "reference", .type = "cpu"};
    return state_->device ? state_->device->info() : host;
}

void Renderer::setScene(const Scene& scene, const BuildSettings& build) {
    state_->nextSample.reset();
    state_->onHost.reset();
    state_->scene = scene;
    state_->chosenLight.follow(scene);
    state_->lastBuild = build;
    state_->lastBuild.expectedSettings.reset();
    if (build.expectedSettings) state_->daylight = api::daylightOf(*build.expectedSettings);
    state_->buildTracer(build);
}

void Renderer::restart(const Camera& camera, const RenderSettings& settings) {
    const View view{camera, settings.seed};
    restartViews({&view, 1}, settings);
}

void Renderer::restartViews(std::span<const View> views, const RenderSettings& settings) {
    if (!state_->scene || (!state_->onDevice && !state_->onHost)) {
        throw Error(ErrorCode::InvalidArgument, "there is no scene until setScene succeeds");
    }
    const double pixels =
        1.0 * settings.width * settings.height * static_cast<double>(views.size());
    if (views.empty() || (views.size() > 1 && pixels > limits::kImagePixels)) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("there must be a view, and at most {} pixels in all of them",
                                limits::kImagePixels));
    }
    for (const View& view : views) {
        api::checkCamera(view.camera);
        if (view.next) api::checkCamera(view.next->camera);
    }
    RenderSettings resolved =
        state_->checked(state_->chosenLight.apply(*state_->scene, views[0].camera, settings));
    if (settings.traversal == Traversal::Driver) state_->requireDriver();
    if (settings.noise && state_->onHost) {
        throw Error(ErrorCode::InvalidArgument,
                    "the reference renderer cannot stop at a noise level");
    }

    if (settings.denoise) checkDenoiser();

    state_->nextSample.reset();
    state_->useDaylight(api::daylightOf(settings));
    state_->denoises = settings.denoise;
    state_->wantsGuides = settings.aovs.guides;
    if (state_->onDevice) {
        state_->useTraversal(settings.traversal);
        if (settings.denoise) api::prepareDenoising(state_->onDevice->film(), state_->tuning);
        state_->onDevice->restartViews(views, resolved, state_->tuning);
    } else {
        resolved.aovs.guides |= settings.denoise;
        state_->onHost->restartViews(views, resolved);
    }
    state_->findFlow(views, settings);
    state_->nextSample = state_->firstSample = settings.firstSample;
}

void Renderer::addSamples(uint32_t count) {
    state_->addSamples(count, {});
}

Image Renderer::image() const {
    return std::move(images().front());
}

std::future<Image> Renderer::startImage() {
    return std::move(startImages().front());
}

std::vector<Image> Renderer::images() const {
    return state_->onDevice ? state_->finishedTracer().images() : state_->referenceImages();
}

std::vector<std::future<Image>> Renderer::startImages() {
    if (state_->onDevice) return state_->finishedTracer().startImages();
    std::vector<std::future<Image>> ready;
    for (Image& image : images()) ready.push_back(readyResult(std::move(image)));
    return ready;
}

std::vector<std::byte> Renderer::saveFilm() const {
    return state_->tracerOfFilm().saveFilm();
}

void Renderer::loadFilm(std::span<const std::byte> bytes) {
    render::PathTracer& tracer = state_->tracerOfFilm();
    tracer.loadFilm(bytes);
    state_->nextSample.reset();
    const uint32_t samples = tracer.stats().samplesPerPixel;
    api::checkSampleRange(state_->firstSample, samples);
    state_->nextSample = state_->firstSample + samples;
}

float Renderer::meterExposure(const Image& picture) const {
    return render::meterExposure(picture, state_->device);
}

void Renderer::startTrace() {
    if (!state_->device) {
        throw Error(ErrorCode::InvalidArgument, "the reference renderer has no work pool to trace");
    }
    pool::Trace& trace = state_->trace.emplace(state_->device->adapter());
    if (state_->onDevice) state_->onDevice->recordBatches(&trace);
}

std::string Renderer::traceJson() const {
    if (!state_->trace)
        throw Error(ErrorCode::InvalidArgument, "there is no trace; call startTrace");
    return state_->trace->json();
}

RenderStats Renderer::stats() const {
    state_->requirePicture();
    RenderStats stats = state_->withTracer([](auto& tracer) { return tracer.stats(); });
    if (state_->onDevice) stats.denoiseSeconds = state_->onDevice->film().denoised().seconds();
    return stats;
}

}  // namespace raypool
