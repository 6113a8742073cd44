#pragma once

#include <functional>
#include <span>

#include "raypool/shots.hpp"

namespace raypool::jobs {

// With the four options that change any camera.
Camera withLens(Camera camera, const ViewOptions& view);

// Whether chooseShot frames an orbit.
bool isOrbit(const ViewOptions& view, const Scene& scene);

// With the usual values for what the options leave open.
Orbit orbitOf(const ViewOptions& view);

// The job's, or else the usual one of that shape.
PictureSize sizeOf(const Job& job, std::optional<double> aspectRatio = std::nullopt);

Vector3 centreOf(const SceneInfo& scene);

// focusOnCentre for a caller who knows the scene's centre, which is dear to find for a new pose.
void focusViews(std::span<View> views, Renderer& renderer, RenderSettings settings,
                const std::function<Vector3()>& centre);

}  // namespace raypool::jobs
