#include "image/lossy.hpp"

#include <fmt/core.h>
#include <webp/encode.h>

#include <memory>

#include "image/stb_write.hpp"
#include "raypool/error.hpp"

namespace raypool::image {

std::vector<uint8_t> encodeJpeg(std::span<const uint8_t> rgba, uint32_t width, uint32_t height,
                                uint32_t quality) {
    std::vector<uint8_t> file;
    const auto append = [](void* context, void* data, int size) {
        auto& bytes = *static_cast<std::vector<uint8_t>*>(context);
        for (const uint8_t byte : std::span(static_cast<uint8_t*>(data), size))
            bytes.push_back(byte);
    };
    stbi_write_jpg_to_func(append, &file, static_cast<int>(width), static_cast<int>(height), 4,
                           rgba.data(), static_cast<int>(quality));
    return file;
}

std::vector<uint8_t> encodeWebp(std::span<const uint8_t> rgba, uint32_t width, uint32_t height,
                                uint32_t quality) {
    const auto across = static_cast<int>(width);
    const auto down = static_cast<int>(height);
    uint8_t* bytes = nullptr;
    const size_t size = quality == 100
                            ? WebPEncodeLosslessRGBA(rgba.data(), across, down, 4 * across, &bytes)
                            : WebPEncodeRGBA(rgba.data(), across, down, 4 * across,
                                             static_cast<float>(quality), &bytes);
    const std::unique_ptr<uint8_t, void (*)(void*)> owner(bytes, WebPFree);
    if (size == 0) {
        throw Error(ErrorCode::CannotWrite,
                    fmt::format("{}x{} pixels are too many for a WebP; choose another format",
                                width, height));
    }
    return {bytes, bytes + size};
}

}  // namespace raypool::image
