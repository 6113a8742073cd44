#include "image/integrity.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <tuple>

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "image/decode.hpp"
#include "image/exr.hpp"
#include "image/png_decode.hpp"

namespace raypool::image {
namespace {

// Only a PNG has checksums. Of a JPEG or a WebP, only what stops a decoder can be seen.
bool isWholePicture(std::span<const uint8_t> bytes, bool isPng) try {
    std::ignore = isPng ? decodePng(bytes, Checksums::Verify) : decodeTexture(bytes);
    return true;
} catch (const PastLimit&) {
    return true;  // another program's
} catch (const Error&) {
    return false;
}

// The header is a line such as {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3)}.
bool isWholeNpy(std::string_view bytes) {
    constexpr size_t kHeaderStart = 10;
    const size_t end = bytes.find('\n', kHeaderStart);
    if (end == std::string_view::npos) return false;
    std::string_view shape = bytes.substr(kHeaderStart, end - kHeaderStart);
    // Values of any other size were stored by another program.
    if (shape.find("4', ") == std::string_view::npos) return true;
    shape.remove_prefix(std::min(shape.find('('), shape.size()));
    double needed = 4;
    for (size_t at = 0; (at = shape.find_first_of("0123456789", at)) != std::string_view::npos;) {
        uint64_t side = 0;
        at = std::from_chars(&shape[at], shape.data() + shape.size(), side).ptr - shape.data();
        needed *= static_cast<double>(side);
    }
    return static_cast<double>(bytes.size() - end - 1) >= needed;
}

Integrity integrityOfExr(const std::filesystem::path& path) try {
    readExr(path);
    return Integrity::Whole;
} catch (const Error& cause) {
    if (cause.code() != ErrorCode::InvalidInput) throw;
    const bool broken = std::string_view(cause.what()).find("cut short") != std::string_view::npos;
    return broken ? Integrity::Damaged : Integrity::OtherKind;
}

}  // namespace

Integrity checkIntegrity(const std::filesystem::path& path) {
    const std::vector<uint8_t> file = readFile(path);
    const std::string_view bytes = asText(file);
    const std::filesystem::path extension = path.extension();
    const std::string_view signature = extension == ".png"    ? "\x89PNG\r\n\x1a\n"
                                       : extension == ".npy"  ? "\x93NUMPY"
                                       : extension == ".jpg"  ? "\xFF\xD8\xFF"
                                       : extension == ".webp" ? "RIFF"
                                                              : "v/1\x01";
    // A power cut can leave zeros where data was on its way to the disk.
    if (bytes.starts_with(std::string(signature.size(), '\0')) ||
        signature.starts_with(bytes.substr(0, bytes.find_last_not_of('\0') + 1))) {
        return Integrity::Damaged;
    }
    if (!bytes.starts_with(signature)) return Integrity::OtherKind;
    if (extension == ".exr") return integrityOfExr(path);
    const bool isWhole =
        extension == ".npy" ? isWholeNpy(bytes) : isWholePicture(file, extension == ".png");
    return isWhole ? Integrity::Whole : Integrity::Damaged;
}

}  // namespace raypool::image
