#pragma once

#include <cstdint>
#include <span>

#include "image/decode.hpp"

namespace raypool::image {

// Some exporters write wrong checksums over sound pixels, so textures are read without them.
enum class Checksums { Ignore, Verify };

// Gamma and colour profiles are ignored, as glTF asks. Throws as decodeTexture does.
Decoded decodePng(std::span<const uint8_t> bytes, Checksums checksums = Checksums::Ignore);

}  // namespace raypool::image
