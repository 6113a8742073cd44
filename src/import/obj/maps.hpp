#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "import/obj/library.hpp"
#include "scene/world.hpp"

namespace raypool::importer::obj {

// Gives world.materials[i] the textures of entries[i], and fills world.bitmaps. Each image is
// sought beside its MTL and then beside the OBJ, and is decoded once.
void loadMaps(std::span<const MtlEntry> entries, SideFiles& files, scene::World& world,
              Report& report);

// The image files that the library's materials name, whether or not a face uses them.
std::vector<std::filesystem::path> findMapFiles(const Library& library, SideFiles& files);

}  // namespace raypool::importer::obj
