#pragma once

#include "raypool/scene.hpp"
#include "scene/rig.hpp"

// Each throws InvalidArgument and names the fault.
namespace raypool::api {

// All that can be checked with no file.
void checkLoadOptions(const LoadOptions& options);

// What the options name, or null if they name none. A refusal lists those that there are.
const scene::Variant* chooseVariant(const std::vector<scene::Variant>& variants,
                                    const LoadOptions& options);
const scene::Clip* chooseClip(const std::vector<scene::Clip>& clips, const LoadOptions& options);

}  // namespace raypool::api
