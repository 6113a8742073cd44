#include "api/forecast.hpp"

#include <span>
#include <utility>

#include "api/checks.hpp"
#include "api/daylight.hpp"
#include "api/renderer_state.hpp"
#include "api/scene_data.hpp"
#include "render/features.hpp"

namespace raypool::api {

Forecast::Forecast(const Scene& scene, const BuildSettings& build, RenderSettings settings,
                   size_t views)
    : settings_(withOneFloor(std::move(settings))), samples_(build.expectedSamples) {
    const scene::World& world = build.flatten ? scene.data().posedWorld() : scene.data().world();
    features_ = render::forecastFeatures(*worldIn(daylightOf(settings_), world),
                                         {.flatten = build.flatten}, settings_) |
                onlyIf(views > 1, interop::kHasManyViews);
}

void Forecast::startCompiling(Renderer& renderer) const {
    Renderer::State& state = renderer.state();
    if (!state.device) return;
    if (!state.onDevice) {
        state.scene.reset();  // of a setScene that failed
        state.onDevice = std::make_unique<render::PathTracer>(*state.device);
    }
    state.onDevice->startCompiling(features_, settings_, samples_);
}

uint64_t bytesOf(const Scene& scene) {
    const auto sum = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
    const scene::World& world = scene.data().world();
    uint64_t bytes = 0;
    for (const auto& bitmap : world.bitmaps) bytes += sum(bitmap->rgba);
    for (const auto& mesh : world.meshes) {
        bytes += sum(mesh->triangles, mesh->positions, mesh->normals, mesh->tangents, mesh->uvs[0],
                     mesh->uvs[1], mesh->colors);
    }
    return bytes;
}

}  // namespace raypool::api
