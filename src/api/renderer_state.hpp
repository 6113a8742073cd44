#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "api/chosen_light.hpp"
#include "api/daylight.hpp"
#include "gpu/device.hpp"
#include "raypool/renderer.hpp"
#include "reference/path_tracer.hpp"
#include "render/path_tracer.hpp"

namespace raypool {
namespace api {
class CudaOutlet;
}

// A tracer refers to the scene and the device, so they come first and are destroyed last.
struct Renderer::State {
    std::optional<Scene> scene;
    std::shared_ptr<const scene::World> worldOnHost;
    std::optional<gpu::Device> ownDevice;
    const gpu::Device* device = nullptr;  // that one or a window's; null for the reference
    std::optional<pool::Trace> trace;
    std::unique_ptr<render::PathTracer> onDevice;  // at most one of the two tracers exists
    std::optional<reference::PathTracer> onHost;
    render::Tuning tuning;  // of every restart; only live.hpp and tuning.hpp change it
    Traversal traversal = Traversal::Auto;        // the latest asked for, whose BVH setScene builds
    std::shared_ptr<api::CudaOutlet> cudaOutlet;  // made when first needed
    api::ChosenLight chosenLight;
    BuildSettings lastBuild;
    std::optional<api::Daylight> daylight;  // the latest asked for, which the tracer's world is in
    api::SkyPainter sky;
    Environment checkedEnvironment;
    uint32_t firstSample = 0;
    std::optional<uint32_t> nextSample;  // empty until a restart succeeds
    bool denoises = false;
    bool wantsGuides = false;           // the reference gives them whenever it denoises
    std::vector<glm::vec2> flowOnHost;  // of the reference's pictures

    template <typename Call>
    auto withTracer(Call call) {
        return onDevice ? call(*onDevice) : call(*onHost);
    }

    render::PathTracer& tracerOfFilm();
    // With its pictures denoised, if the settings ask.
    render::PathTracer& finishedTracer();
    std::vector<Image> referenceImages() const;
    // As the tracers take them. `settings` must have an environment.
    RenderSettings checked(RenderSettings settings);
    void buildOnDevice(const gpu::Device& on, const Scene& from, const BuildSettings& build);
    void buildTracer(const BuildSettings& build);
    void useDaylight(const std::optional<api::Daylight>& asked);
    void useTraversal(Traversal asked);
    void findFlow(std::span<const View> views, const RenderSettings& settings);
    void requireDriver() const;
    void requirePicture() const;
    // As render::PathTracer::addSamples.
    bool addSamples(uint32_t count, const std::function<bool()>& keepGoing);
};

}  // namespace raypool
