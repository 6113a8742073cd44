#include "api/scene_file/origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/letters.hpp"
#include "core/printable.hpp"
#include "import/messages.hpp"

namespace raypool::api {
namespace {

// What other programs call some keys.
constexpr auto kSynonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"translation", "position"},
    {"location", "position"},
    {"path", "file"},
    {"model", "file"},
    {"samples", "spp"},
    {"resolution", "size"},
    {"strength", "intensity"},
    {"faces", "triangles"},
    {"vertices", "positions"},
    {"color", "base-color"},
});

// Levenshtein's.
size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

bool Origin::has(std::string_view key) const {
    return std::ranges::any_of(keys, [&](const auto& one) { return one.first == key; });
}

std::string Origin::at(std::string_view key) const {
    if (file.empty()) return "";
    const auto found = std::ranges::find(keys, key, [](const auto& one) { return one.first; });
    if (found == keys.end()) return fmt::format("{}:{}: ", file, line);
    return fmt::format("{}:{}: {}: ", file, found->second, excerpt(key));
}

void Origin::refuse(std::string_view key, std::string_view fault) const {
    throw Error(ErrorCode::InvalidArgument, at(key) + printable(fault));
}

std::string_view Origin::firstKeyIn(std::string_view message) const {
    const auto first = std::ranges::min_element(
        keys, {}, [&](const auto& key) { return message.find(key.first); });
    if (first == keys.end() || message.find(first->first) == message.npos) return {};
    return first->first;
}

void requireRegularFile(const Origin& origin, std::string_view key,
                        const std::filesystem::path& path) {
    if (std::error_code unknown; exists(path, unknown) && !is_regular_file(path, unknown))
        origin.refuse(key, fmt::format("{} is not a regular file", path.string()));
}

std::string suggestion(std::string_view wrong, std::span<const std::string_view> known) {
    constexpr size_t kLongest = 64;
    for (const auto& [other, own] : kSynonyms) {
        if (wrong == other && std::ranges::count(known, own) > 0) wrong = own;
    }
    size_t least = std::min<size_t>(wrong.size() / 3 + 2, 5);
    std::string text;
    for (const std::string_view one : known) {
        if (std::max(wrong.size(), one.size()) > kLongest) continue;
        const size_t distance = editDistance(lowerCase(wrong), lowerCase(one));
        if (distance >= least) continue;
        least = distance;
        text = fmt::format("; did you mean {}?", importer::inQuotes(one));
    }
    return text;
}

}  // namespace raypool::api
