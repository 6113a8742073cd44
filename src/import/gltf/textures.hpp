#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "import/gltf/document.hpp"
#include "scene/world.hpp"

namespace raypool::importer::gltf {

// For each of a material's UV sets, the n of the TEXCOORD_n that fills it.
using TexCoords = std::vector<uint64_t>;

// Reads a material's reference to a texture, adding its UV set to `texCoords` if that is new.
// The result's `bitmap` is an index of /images until loadImages has run.
std::optional<scene::Texture> readTexture(const Json& root, const Json& textureInfo,
                                          TexCoords& texCoords, Report& report);

// Decodes the images that the world's meshes show, each once, into world.bitmaps.
void loadImages(Document& document, scene::World& world, Report& report);

}  // namespace raypool::importer::gltf
