#include "api/renderer_state.hpp"

#include <utility>

#include "api/checks.hpp"
#include "api/denoising.hpp"
#include "api/flow.hpp"
#include "api/scene_data.hpp"
#include "image/channels.hpp"
#include "raypool/error.hpp"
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

}  // namespace raypool
