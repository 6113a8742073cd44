#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "image/decode.hpp"
#include "import/messages.hpp"
#include "scene/world.hpp"

namespace raypool::importer {

// An image that is not yet decoded.
struct ImageSource {
    std::string name;
    std::function<image::Decoded()> decode;  // runs on any thread; throws Error with the reason
};

// Decodes in parallel. An image that fails is left empty, with a warning that names it.
std::vector<std::optional<image::Decoded>> decodeImages(std::span<const ImageSource> sources,
                                                        Report& report);

// Until this call, each Texture::bitmap of `world` is a number of the importer's own. Returns
// the numbers in use, in rising order, having taken the textures off materials that no mesh uses.
std::vector<uint32_t> keepUsedTextures(scene::World& world);

// Fills world.bitmaps and points the textures at them. `bitmaps[i]` is for `numbers[i]`; where it
// is empty, materials lose that texture.
void attachBitmaps(scene::World& world, std::span<const uint32_t> numbers,
                   std::vector<std::optional<scene::Bitmap>> bitmaps);

scene::Bitmap toBitmap(std::string name, image::Decoded decoded);

}  // namespace raypool::importer
