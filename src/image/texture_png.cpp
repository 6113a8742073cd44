#include "image/texture_png.hpp"

#include <spng.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace raypool::image {

std::string encodeTexturePng(std::span<const uint8_t> rgba, uint32_t width, uint32_t height) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                 spng_ctx_free);
    spng_ihdr header{.width = width,
                     .height = height,
                     .bit_depth = static_cast<uint8_t>(2 * rgba.size() / width / height),
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    // With a valid header, these fail only for want of memory.
    if (!encoder || spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1) != 0 ||
        spng_set_ihdr(encoder.get(), &header) != 0 ||
        spng_encode_image(encoder.get(), rgba.data(), rgba.size(), SPNG_FMT_PNG,
                          SPNG_ENCODE_FINALIZE) != 0) {
        throw std::bad_alloc();
    }
    size_t size = 0;
    int failure = 0;
    const std::unique_ptr<void, void (*)(void*)> png(
        spng_get_png_buffer(encoder.get(), &size, &failure), std::free);
    if (!png) throw std::bad_alloc();
    return {static_cast<const char*>(png.get()), size};
}

}  // namespace raypool::image
