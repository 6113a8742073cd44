#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "import/gltf/document.hpp"
#include "import/import.hpp"

namespace raypool::importer::gltf {

// For each of a material's UV sets, the n of the TEXCOORD_n that fills it.
using TexCoords = std::array<std::optional<uint64_t>, scene::kUvSets>;

struct Surface {
    scene::Material material;
    TexCoords texCoords;
    std::optional<float> glossiness;  // if set, it multiplies specularColorTexture's alpha
};

// Reads a material's reference to a texture, adding its UV set to `texCoords` if that is new.
// The result's `bitmap` is an index of /images until loadImages has run.
std::optional<scene::Texture> readTexture(const Json& root, const Json& textureInfo,
                                          TexCoords& texCoords, Report& report);

// Decodes the images that the meshes show in any variant, each once, into the world's bitmaps.
// There is a surface for each of its materials.
void loadImages(Document& document, std::span<const Surface> surfaces, Imported& imported,
                Report& report);

}  // namespace raypool::importer::gltf
