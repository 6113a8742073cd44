#pragma once

#include "import/import.hpp"
#include "raypool/scene.hpp"
#include "scene/rig.hpp"

// Each throws InvalidArgument and names the fault.
namespace raypool::api {

// All that can be checked with no file.
void checkLoadOptions(const LoadOptions& options);

void checkLight(const Light& light);

// These two only answer.
bool hasVariant(const importer::Imported& file, const std::string& name);
bool hasAnimation(const importer::Imported& file, const std::string& nameOrIndex);

// What the options name, or null if they name none. A refusal lists those that there are.
const scene::Variant* chooseVariant(const std::vector<scene::Variant>& variants,
                                    const LoadOptions& options);

// Poses the world as the options' animation has it at their time, if they choose one. A refusal
// lists those that there are. `corrections` is as in importer::Report.
void animate(scene::Shared<scene::World>& world, const scene::Rig& rig, const LoadOptions& options,
             std::vector<std::string>& corrections);

}  // namespace raypool::api
