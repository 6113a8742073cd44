#include "image/npy.hpp"

#include <fmt/core.h>

#include <bit>

#include "image/channels.hpp"

namespace raypool::image {

static_assert(std::endian::native == std::endian::little);

// NumPy's format 1.0: a magic number, the header's length, a Python literal, and the values.
std::string encodeNpy(const Image& image, std::string_view aov) {
    constexpr size_t kHeaderBytes = 118;  // so that the values start at 128
    std::vector<float> values = interleaveAov(image, aov);
    const size_t channels = values.size() / image.width / image.height;
    const bool whole = aov == "id";
    if (whole) {
        for (float& value : values) value = std::bit_cast<float>(static_cast<uint32_t>(value));
    }
    const std::string header = fmt::format(
        "{{'descr': '<{}4', 'fortran_order': False, 'shape': ({}, {}{})}}", whole ? 'u' : 'f',
        image.height, image.width, channels == 1 ? "" : fmt::format(", {}", channels));
    std::string file{'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, kHeaderBytes, 0};
    file += fmt::format("{:<{}}\n", header, kHeaderBytes - 1);
    return file.append(reinterpret_cast<const char*>(values.data()), sizeof(float) * values.size());
}

}  // namespace raypool::image
