#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "api/chosen_light.hpp"
#include "gpu/device.hpp"
#include "raypool/renderer.hpp"
#include "reference/path_tracer.hpp"
#include "render/path_tracer.hpp"

namespace raypool {

// A tracer refers to the scene and the device, so they come first and are destroyed last.
struct Renderer::State {
    std::optional<Scene> scene;
    std::optional<gpu::Device> ownDevice;
    const gpu::Device* device = nullptr;  // that one or a window's; null for the reference
    std::optional<pool::Trace> trace;
    std::unique_ptr<render::PathTracer> onDevice;  // at most one of the two tracers exists
    std::optional<reference::PathTracer> onHost;
    render::Tuning tuning;  // of every restart; only live.hpp and tuning.hpp change it
    api::ChosenLight chosenLight;
    Environment checkedEnvironment;
    uint32_t firstSample = 0;
    std::optional<uint32_t> nextSample;  // empty until a restart succeeds

    template <typename Call>
    auto withTracer(Call call) {
        return onDevice ? call(*onDevice) : call(*onHost);
    }

    render::PathTracer& tracerOfFilm();
    // `settings` must have an environment.
    RenderSettings checked(RenderSettings settings);
    void buildOnDevice(const gpu::Device& on, const Scene& from, const BuildSettings& build);
    void requireDriver() const;
    void requirePicture() const;
    // As render::PathTracer::addSamples.
    bool addSamples(uint32_t count, const std::function<bool()>& keepGoing);
};

}  // namespace raypool
