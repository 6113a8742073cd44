#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "raypool/renderer.hpp"
#include "scene/seen_point.hpp"

namespace raypool::api {

// Optical flow: how many pixels right and down each point moves on its way to the view's next
// frame. `points` has as many for each view, in any order. It is 0 where the point leaves the scene
// or the lens's reach.
std::vector<glm::vec2> findFlow(const Scene& scene, std::span<const View> views,
                                const glm::uvec2& size, std::span<const scene::SeenPoint> points);

}  // namespace raypool::api
