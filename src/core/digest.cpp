#include "core/digest.hpp"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cerrno>
#include <fstream>
#include <new>
#include <vector>

namespace raypool {
namespace {

std::string digestOfFile(const std::filesystem::path& path) {
    std::error_code missing;
    if (!is_regular_file(path, missing)) return "unreadable";
    std::ifstream file(path, std::ios::binary);
    if (!file && errno == ENOMEM) throw std::bad_alloc();
    std::vector<char> block(size_t{1} << 16);
    XXH64_hash_t hash = 0;
    while (file.read(block.data(), std::ssize(block)) || file.gcount() > 0) {
        hash = XXH3_64bits_withSeed(block.data(), file.gcount(), hash);
    }
    return file.eof() ? fmt::format("{:016x}", hash) : "unreadable";
}

}  // namespace

uint64_t hashOf(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::string digestOf(std::string_view bytes) {
    return fmt::format("{:016x}", hashOf(bytes));
}

std::string digestOfFiles(std::span<const std::filesystem::path> files) {
    std::string digests;
    for (const std::filesystem::path& file : files) digests += digestOfFile(file);
    return digestOf(digests);
}

}  // namespace raypool
