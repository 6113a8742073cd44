#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "import/messages.hpp"
#include "scene/rig.hpp"

// While a scene is read, Texture::bitmap indexes the importer's own list of images.
namespace raypool::importer {

struct ImageSource {
    std::string name;
    // Returns the encoded bytes, on any thread, or throws Error. If unset, the image is skipped.
    std::function<std::vector<uint8_t>()> read;
};

// Decodes in parallel. An image that fails is left empty, with a warning that names it.
std::vector<std::optional<scene::Bitmap>> decodeImages(std::span<const ImageSource> sources,
                                                       Report& report);

// Takes the textures off materials that no mesh or variant uses, and returns the rest's images.
std::set<uint32_t> keepUsedTextures(scene::World& world, std::span<const scene::Variant> variants);

// Moves the images that textures use to world.bitmaps, and points the textures there. Where an
// image is empty, materials lose that texture.
void attachBitmaps(scene::World& world, std::vector<std::optional<scene::Bitmap>> images,
                   std::span<const scene::Variant> variants = {});

}  // namespace raypool::importer
