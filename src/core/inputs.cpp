#include "core/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "core/files.hpp"
#include "core/letters.hpp"

namespace raypool {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view bytes;
    std::string_view kind;
    size_t offset = 0;
};

constexpr std::array kSignatures = std::to_array<Signature>({
    {"Kaydara FBX", "an FBX file"},
    {"; FBX", "an FBX file"},
    {"BLENDER", "a Blender project"},
    {"PXR-USDC", "a USD file"},
    {"#usda", "a USD file"},
    {"ply\n", "a PLY file"},
    {"ply\r", "a PLY file"},
    {"solid ", "an STL file"},
    {"glTF", "a GLB file"},
    {"<?xml", "XML, such as a COLLADA file or a server's error page"},
    {"PK\x03\x04", "a ZIP archive"},
    {"\x1F\x8B", "a gzip archive"},
    {"Rar!", "a RAR archive"},
    {"7z\xBC\xAF", "a 7-Zip archive"},
    {"\x00\x05\x16\x07"sv, "macOS's metadata about the file whose name lacks the \"._\""},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"WEBPVP8", "a WebP image", 8},
    {"v/1\x01", "an EXR image"},
    {"#?RADIANCE", "a Radiance HDR image"},
    {"II*\0"sv, "a TIFF image"},
    {"MM\0*"sv, "a TIFF image"},
    {"DDS ", "a DDS image"},
    {"\xABKTX", "a KTX image"},
    {"ftypavif", "an AVIF image", 4},
});

[[noreturn]] void throwWrongFile(const std::string& message) {
    throw Error(ErrorCode::InvalidInput, message);
}

std::string sizeText(uint64_t bytes) {
    constexpr std::array kUnits{"bytes", "KiB", "MiB", "GiB"};
    size_t unit = 0;
    for (; unit + 1 < kUnits.size() && bytes % 1024 == 0; ++unit) bytes /= 1024;
    return fmt::format("{} {}", bytes, kUnits[unit]);
}

}  // namespace

std::vector<uint8_t> readStart(const std::filesystem::path& path) {
    std::error_code unknown;
    if (is_regular_file(path, unknown) && file_size(path, unknown) > kStartBytes) {
        std::vector<uint8_t> start(kStartBytes);
        std::ifstream file(path, std::ios::binary);
        if (file.read(reinterpret_cast<char*>(start.data()), kStartBytes)) return start;
    }
    return readFile(path);  // which says why, if it cannot
}

std::string_view kindOfFile(std::string_view start) {
    for (const auto& [bytes, kind, offset] : kSignatures) {
        if (start.size() > offset && start.substr(offset).starts_with(bytes)) return kind;
    }
    const bool zeros = start.size() >= kStartBytes && start.find_first_not_of('\0') >= kStartBytes;
    return zeros ? "zero bytes, as in a download that never finished" : "";
}

void checkFileSize(const std::filesystem::path& path, uint64_t limit, std::string_view kind) {
    std::error_code unknown;
    const uint64_t size = file_size(path, unknown);
    if (unknown || size <= limit) return;
    throw PastLimit(
        fmt::format("it has {} bytes; the limit for {} is {}", size, kind, sizeText(limit)));
}

void refusePlaceholder(std::string_view start) {
    constexpr std::string_view kBlanksAndMark = " \t\r\n\xEF\xBB\xBF";
    start.remove_prefix(std::min(start.find_first_not_of(kBlanksAndMark), start.size()));
    const std::string first = lowerCase(start.substr(0, 32));
    if (first.starts_with("version https://git-lfs")) {
        throwWrongFile("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    for (const char* tag : {"<!doctype html", "<html", "<head", "<body", "404: not found"}) {
        if (!first.starts_with(tag)) continue;
        throwWrongFile("this is an HTML page, not the file itself; download the raw file");
    }
}

void refuseAllButText(std::string_view text) {
    refusePlaceholder(text);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throwWrongFile("this is UTF-16 text; save it as UTF-8");
    }
    const size_t zero = text.find('\0');
    if (zero == std::string_view::npos) return;
    if (zero > 0 && text.find_first_not_of('\0', zero) == std::string_view::npos) return;
    const std::string_view kind = kindOfFile(text);
    throwWrongFile(
        fmt::format("this is {}, not UTF-8 text", kind.empty() ? "UTF-16 or binary data" : kind));
}

std::string readUsersText(const std::filesystem::path& path, uint64_t limit,
                          std::string_view kind) {
    const auto naming = [&](const auto& check) {
        try {
            check();
        } catch (const Error& cause) {
            throwWrongFile(fmt::format("{}: {}", path.string(), cause.what()));
        }
    };
    const std::vector<uint8_t> start = readStart(path);
    naming([&] { refuseAllButText(asText(start)); });
    naming([&] { checkFileSize(path, limit, kind); });
    std::string text = readText(path);
    naming([&] { refuseAllButText(text); });
    text.erase(text.find_last_not_of('\0') + 1);
    return text;
}

std::filesystem::path pathAsMeant(const std::filesystem::path& folder, std::string_view written) {
    std::string name(written);
    std::error_code unknown;
    if (name.find('\\') != std::string::npos && !exists(folder / name, unknown)) {
        std::ranges::replace(name, '\\', '/');
    }
    return folder / name;
}

}  // namespace raypool
