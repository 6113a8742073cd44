#include "image/npy.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cstring>

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "image/channels.hpp"

// NumPy's format 1.0: a magic number, the header's length, a Python literal, and the values.
namespace raypool::image {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kNpyMagic{"\x93NUMPY\x01\x00", 8};

std::string npyOf(char kind, const std::string& shape, std::span<const std::byte> values) {
    constexpr size_t kHeaderBytes = 118;  // so that the values start at 128
    const std::string header =
        fmt::format("{{'descr': '<{}4', 'fortran_order': False, 'shape': ({})}}", kind, shape);
    std::string file = std::string(kNpyMagic) + std::string{kHeaderBytes, 0};
    file += fmt::format("{:<{}}\n", header, kHeaderBytes - 1);
    return file.append(reinterpret_cast<const char*>(values.data()), values.size());
}

std::vector<uint64_t> shapeOfNpy(std::string_view header) {
    const size_t open = header.find("'shape': (");
    if (open == header.npos) throw Error(ErrorCode::InvalidInput, "its header has no shape");
    std::vector<uint64_t> sides;
    const std::string_view shape = header.substr(open, header.find(')', open) - open);
    for (size_t at = 0; (at = shape.find_first_of("0123456789", at)) != shape.npos;) {
        uint64_t& side = sides.emplace_back(UINT64_MAX);
        at = std::from_chars(&shape[at], shape.data() + shape.size(), side).ptr - shape.data();
    }
    return sides;
}

template <typename Number, typename Stored>
Rows<Number> numbersOfNpy(std::string_view header, std::string_view bytes) {
    const std::vector<uint64_t> shape = shapeOfNpy(header);
    double expected = sizeof(Stored);  // a double cannot overflow
    for (const uint64_t side : shape) expected *= static_cast<double>(side);
    if (expected != static_cast<double>(bytes.size()))
        throw Error(ErrorCode::InvalidInput, "its size is not what its header says");
    std::vector<Number> numbers(bytes.size() / sizeof(Stored));
    for (size_t i = 0; i < numbers.size(); ++i) {
        Stored stored{};
        std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
        numbers[i] = static_cast<Number>(stored);
        if (std::is_integral_v<Number> && numbers[i] != stored)
            throw Error(ErrorCode::InvalidInput, "it has a number that is no vertex's");
    }
    return {std::move(numbers), shape.size() > 1 ? shape.back() : 0};
}

}  // namespace

std::string encodeNpy(const Image& image, std::string_view aov) {
    std::vector<float> values = interleaveAov(image, aov);
    const size_t channels = values.size() / image.width / image.height;
    const bool whole = aov == "id";
    if (whole) {
        for (float& value : values) value = std::bit_cast<float>(static_cast<uint32_t>(value));
    }
    return npyOf(whole ? 'u' : 'f',
                 fmt::format("{}, {}{}", image.height, image.width,
                             channels == 1 ? "" : fmt::format(", {}", channels)),
                 std::as_bytes(std::span(values)));
}

template <typename Number>
std::string encodeNpy(std::span<const Number> values, size_t columns) {
    return npyOf(std::is_integral_v<Number> ? 'u' : 'f',
                 fmt::format("{}, {}", values.size() / columns, columns), std::as_bytes(values));
}

template <typename Number>
Rows<Number> readNpy(const std::filesystem::path& path) {
    const std::vector<uint8_t> start = readStart(path);
    try {
        refusePlaceholder(asText(start));
        if (start.size() < 10 || !asText(start).starts_with(kNpyMagic))
            throw Error(ErrorCode::InvalidInput, "this is not a NumPy file of format 1.0");
        checkFileSize(path, limits::kSceneFileBytes, "an array");
        const std::string file = readText(path);
        const std::string_view header =
            std::string_view(file).substr(0, 10 + start[8] + 256 * start[9]);
        const std::string_view bytes = std::string_view(file).substr(header.size());
        const auto holds = [&](std::string_view type) {
            return header.find(type) != header.npos &&
                   header.find("'fortran_order': False") != header.npos;
        };
        if constexpr (std::is_integral_v<Number>) {
            if (holds("'<u4'") || holds("'<i4'"))
                return numbersOfNpy<Number, uint32_t>(header, bytes);
            if (holds("'<u8'") || holds("'<i8'"))
                return numbersOfNpy<Number, uint64_t>(header, bytes);
        } else {
            if (holds("'<f4'")) return numbersOfNpy<Number, float>(header, bytes);
            if (holds("'<f8'")) return numbersOfNpy<Number, double>(header, bytes);
        }
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("expected {} of 32 or 64 bits, in C's order",
                                std::is_integral_v<Number> ? "whole numbers" : "floats"));
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{}: {}", path.string(), error.what()));
    }
}

template std::string encodeNpy(std::span<const float>, size_t);
template std::string encodeNpy(std::span<const uint32_t>, size_t);
template Rows<float> readNpy(const std::filesystem::path&);
template Rows<double> readNpy(const std::filesystem::path&);
template Rows<uint32_t> readNpy(const std::filesystem::path&);

}  // namespace raypool::image
