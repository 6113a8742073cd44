#include "raypool/renderer.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "api/checks.hpp"
#include "api/denoising.hpp"
#include "api/renderer_state.hpp"
#include "core/limits.hpp"
#include "core/tasks.hpp"
#include "raypool/error.hpp"
#include "reference/embree.hpp"
#include "render/exposure.hpp"

namespace raypool {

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
