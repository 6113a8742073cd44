#include "image/png.hpp"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace {

// stb's own compressor takes longer over a large picture than a GPU does to render it.
unsigned char* compressForStb(unsigned char* data, int size, int* compressedSize, int /*quality*/) {
    constexpr int kLevel = 2;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    auto* compressed = static_cast<unsigned char*>(std::malloc(room));
    if (compressed == nullptr) return nullptr;
    *compressedSize =
        static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, compressed, room));
    return compressed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS compressForStb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb/stb_image_write.h>

namespace raypool::image {

std::vector<uint8_t> encodePng(std::span<const uint8_t> rgba, uint32_t width, uint32_t height) {
    // The mean of two neighbours suits noise, and trying all five filters is slow.
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 3;
    int size = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> png(
        stbi_write_png_to_mem(rgba.data(), 0, static_cast<int>(width), static_cast<int>(height), 4,
                              &size),
        std::free);
    if (!png) throw std::bad_alloc();  // stb's only failure
    return {png.get(), png.get() + size};
}

}  // namespace raypool::image
