#include "raypool/renderer.hpp"

#include <fmt/core.h>

#include <optional>

#include "api/checks.hpp"
#include "api/renderer_state.hpp"
#include "api/scene_data.hpp"
#include "core/limits.hpp"
#include "core/tasks.hpp"
#include "raypool/error.hpp"
#include "reference/embree.hpp"
#include "render/exposure.hpp"

namespace raypool {

render::PathTracer& Renderer::State::tracerOfFilm() {
    requirePicture();
    if (onDevice) return *onDevice;
    throw Error(ErrorCode::InvalidArgument, "the reference renderer cannot save or load its film");
}

RenderSettings Renderer::State::checked(RenderSettings settings) {
    api::checkSettings(settings);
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
    const bool walksOwnBvh = !expected || expected->traversal == Traversal::Compute;
    const pack::Options options{.tree = build.tree,
                                .expectedPaths = walksOwnBvh ? build.expectedPaths : 1,
                                .flatten = build.flatten};
    const auto meanwhile = [&](render::PathTracer& early) {
        if (trace) early.recordBatches(&*trace);
        if (expected) early.warmUp(*expected);
    };
    // The world lasts as long as a copy of its scene does.
    const auto owner = std::make_shared<const Scene>(from);
    const Scene::Data& data = owner->data();
    if (!tracer) tracer = std::make_unique<render::PathTracer>(on);
    tracer->setScene({owner, build.flatten ? &data.posedWorld() : &data.world()}, options,
                     meanwhile);
    onDevice = std::move(tracer);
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
    if (state_->device) {
        state_->buildOnDevice(*state_->device, scene, build);
    } else {
        state_->onHost.emplace(scene.data().posedWorld());
    }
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
    for (const View& view : views) api::checkCamera(view.camera);
    const RenderSettings resolved =
        state_->checked(state_->chosenLight.apply(*state_->scene, views[0].camera, settings));
    if (settings.traversal == Traversal::Driver) state_->requireDriver();
    if (settings.noise && state_->onHost) {
        throw Error(ErrorCode::InvalidArgument,
                    "the reference renderer cannot stop at a noise level");
    }

    state_->nextSample.reset();
    if (state_->onDevice) {
        state_->onDevice->restartViews(views, resolved, state_->tuning);
    } else {
        state_->onHost->restartViews(views, resolved);
    }
    state_->nextSample = state_->firstSample = settings.firstSample;
}

void Renderer::addSamples(uint32_t count) {
    state_->addSamples(count, {});
}

Image Renderer::image() const {
    state_->requirePicture();
    return state_->withTracer([](auto& tracer) { return tracer.image(); });
}

std::future<Image> Renderer::startImage() {
    return std::move(startImages().front());
}

std::vector<Image> Renderer::images() const {
    state_->requirePicture();
    return state_->withTracer([](auto& tracer) { return tracer.images(); });
}

std::vector<std::future<Image>> Renderer::startImages() {
    state_->requirePicture();
    if (state_->onDevice) return state_->onDevice->startImages();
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
    return state_->withTracer([](auto& tracer) { return tracer.stats(); });
}

}  // namespace raypool
