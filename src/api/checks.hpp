#pragma once

#include <cstdint>
#include <string_view>

#include "raypool/camera.hpp"
#include "raypool/settings.hpp"

// The border between callers and the renderers. Each throws InvalidArgument and names the fault.
namespace raypool::api {

void checkRange(std::string_view what, double value, double lowest, double highest);
void checkAngle(std::string_view what, double degrees);

void checkOrbit(const Orbit& orbit, double aspectRatio);
void checkCamera(const Camera& camera);

// All but the environment's map.
void checkSettings(const RenderSettings& settings);
// As the tracers take them: a reflection turns the ground on, and a real floor turns it off.
RenderSettings withOneFloor(RenderSettings settings);

void checkEnvironment(const Image& map);

// `count` samples from the index `first`.
void checkSampleRange(uint64_t first, uint64_t count);

}  // namespace raypool::api
