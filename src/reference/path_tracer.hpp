#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "raypool/renderer.hpp"
#include "scene/seen_point.hpp"
#include "scene/world.hpp"

namespace raypool::reference {

// The slow, obvious answer to docs/light.md. It shares no code with the shaders, and its rays are
// traced by Embree.
class PathTracer {
public:
    // `world` is validated and must outlive this.
    explicit PathTracer(const scene::World& world);
    ~PathTracer();

    // The camera and the settings are valid, and the environment is not null.
    void restart(const Camera& camera, const RenderSettings& settings);
    void restartViews(std::span<const View> views, const RenderSettings& settings);
    void addSamples(uint32_t count);
    Image image(size_t view = 0) const;
    std::vector<Image> images() const;
    // Of each view in turn, in rows from the top.
    std::vector<scene::SeenPoint> seenPoints() const;
    RenderStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace raypool::reference
