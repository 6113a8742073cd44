#pragma once

#include <filesystem>
#include <span>

#include "import/obj/library.hpp"
#include "scene/world.hpp"

namespace raypool::importer::obj {

// Gives world.materials[i] the textures of entries[i], and fills world.bitmaps. Each image is
// sought beside its MTL and then in `objFolder`, and is decoded once.
void loadMaps(std::span<const MtlEntry> entries, const std::filesystem::path& objFolder,
              scene::World& world, Report& report);

}  // namespace raypool::importer::obj
