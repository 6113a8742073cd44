#pragma once

#include <span>
#include <vector>

#include "api/light_meter.hpp"

// What to make of the light meter's readings. docs/lighting.md gives these rules to users.
namespace raypool::api {

// A model that is looked at should be lit all over. A place that the camera stands in may have deep
// shadows, as a street has at night.
enum class Subject { Model, Place };

// Whether the scene's own lights leave too much dark that the studio would show. The readings must
// have been taken in the studio.
bool needsStudio(std::span<const Reading> readings, Subject subject);

// The strength at which the studio can be seen beside the scene's own lights: a power of 2, from 1
// up.
float studioStrengthFor(std::span<const Reading> readings);

// In whole stops. It is 0 unless both the light and the picture are far too dim or too bright.
float exposureFor(std::span<const Reading> readings, double environmentStrength);

// The most whole stops that leave most of a sky with these luminances its colour.
float mostExposureBefore(std::vector<double> sky);

// Whether much of what is seen lies in a shell of single-sided faces that no light gets into.
bool isShutIn(std::span<const Reading> readings);

}  // namespace raypool::api
