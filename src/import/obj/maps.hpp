#pragma once

#include <span>

#include "import/obj/library.hpp"
#include "scene/world.hpp"

namespace raypool::importer::obj {

// Gives world.materials[i] the textures of entries[i], unless that is null, and fills
// world.bitmaps.
void loadMaps(const Library& library, std::span<const MtlEntry* const> entries, SideFiles& files,
              scene::World& world, Report& report);

}  // namespace raypool::importer::obj
