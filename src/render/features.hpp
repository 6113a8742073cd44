#pragma once

#include "interop/features.h"
#include "pack/options.hpp"
#include "raypool/settings.hpp"
#include "scene/world.hpp"

namespace raypool::render {

// What a picture's kernels are compiled for. `offered` has the features of the scene and of the
// environment, with a kSamples bit for each kind of light that could be sampled.
interop::Features featuresOfPicture(interop::Features offered, const RenderSettings& settings);

// The same for a world that no device has yet, from its tables alone. A wrong forecast costs a
// wasted kernel, and never changes a picture. settings.environment must be set.
interop::Features forecastFeatures(const scene::World& world, const pack::Options& options,
                                   const RenderSettings& settings);

}  // namespace raypool::render
