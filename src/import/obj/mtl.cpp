#include "import/obj/mtl.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/letters.hpp"
#include "import/obj/statements.hpp"
#include "import/text.hpp"

namespace raypool::importer::obj {
namespace {

constexpr std::array kColorKeys = std::to_array<std::string_view>({"ka", "kd", "ks", "ke", "tf"});
constexpr std::array kNumberKeys = std::to_array<std::string_view>(
    {"ns", "ni", "d", "tr", "illum", "pr", "pm", "ps", "pc", "pcr", "aniso", "anisor"});
constexpr std::array kMapKeys = std::to_array<std::string_view>(
    {"map_kd", "map_ks", "map_ke", "map_ns", "map_d", "map_tr", "map_pr", "map_pm", "map_ps",
     "norm", "bump", "disp", "refl", "decal"});
constexpr std::array kUnusedOptions = std::to_array<std::string_view>(
    {"-blendu", "-blendv", "-boost", "-cc", "-colorspace", "-texres", "-type"});

// The table's own copy of the key, which outlives the statement; empty if it has none.
std::string_view keyIn(std::span<const std::string_view> table, std::string_view key) {
    const auto found = std::ranges::find(table, key);
    return found != table.end() ? *found : "";
}

// Overwrites as many of `numbers` as `rest` begins with, and returns that count.
int takeNumbers(std::string_view& rest, int most, glm::vec3& numbers) {
    for (int count = 0; count < most; ++count) {
        std::string_view after = rest;
        const std::optional<double> number = numberIn(takeWord(after));
        if (!number) return count;
        numbers[count] = static_cast<float>(*number);
        rest = after;
    }
    return most;
}

glm::vec3 takeVector(std::string_view& rest, int most, float absent) {
    glm::vec3 numbers(absent);
    takeNumbers(rest, most, numbers);
    for (int i = 0; i < most; ++i) numbers[i] = std::isfinite(numbers[i]) ? numbers[i] : absent;
    return numbers;
}

std::optional<Channel> channelNamed(std::string_view name) {
    if (name == "r") return Channel::Red;
    if (name == "g") return Channel::Green;
    if (name == "b") return Channel::Blue;
    if (name == "l") return Channel::Grey;
    return std::nullopt;
}

// Takes one option off `rest`, or returns false where the file's name begins.
bool takeOption(std::string_view& rest, MtlMap& map) {
    std::string_view ahead = rest;
    const std::string name = lowerCase(takeWord(ahead));
    if (name == "-s") {
        map.scale = takeVector(ahead, 3, 1);
    } else if (name == "-o") {
        map.offset = takeVector(ahead, 3, 0);
    } else if (name == "-bm") {
        map.bumpScale = takeVector(ahead, 1, 1).x;
    } else if (name == "-t" || name == "-mm") {
        takeVector(ahead, name == "-t" ? 3 : 2, 0);
    } else if (name == "-clamp") {
        map.clamp = lowerCase(takeWord(ahead)) == "on";
    } else if (name == "-imfchan") {
        map.channel = channelNamed(lowerCase(takeWord(ahead)));
    } else if (!keyIn(kUnusedOptions, name).empty()) {
        takeWord(ahead);
    } else {
        return false;
    }
    rest = ahead;
    return true;
}

// Some exporters put options after the file's name.
MtlMap readMap(std::string_view rest) {
    MtlMap map;
    std::string name;
    for (rest = nameBefore(Comment::Sure, rest); !rest.empty();) {
        if (takeOption(rest, map)) continue;
        const char* start = rest.data();
        takeWord(rest);
        name.append(start, rest.data());
    }
    const std::string_view whole = trimmed(name);
    map.file = unquoted(nameBefore(Comment::Possible, whole));
    if (map.file != unquoted(whole)) map.fileWithHash = unquoted(whole);
    return map;
}

// Returns false if its numbers are unusable.
bool addValue(std::string_view key, int most, std::string_view rest, MtlMaterial& material,
              Report& report) {
    std::string_view afterForm = rest;
    const std::string_view form = takeWord(afterForm);
    if (form == "spectral" || form == "xyz") {
        report.ignored.add("colours given as spectra or in CIE XYZ");
        return true;
    }
    if (form == "-halo") rest = afterForm;
    glm::vec3 numbers(0.0f);
    const int count = takeNumbers(rest, most, numbers);
    if (count != most && (count != 1 || !rest.empty())) return false;
    if (!std::isfinite(numbers.x + numbers.y + numbers.z)) {
        material.hasNonFinite = true;
        return false;
    }
    material.values[key] = count == 1 ? glm::vec3(numbers.x) : numbers;
    return true;
}

bool addStatement(const Statement& statement, MtlMaterial& material, Report& report) {
    std::string_view word = statement.keyword;
    if (word == "map_bump" || word == "map_disp" || word == "map_refl") word.remove_prefix(4);
    if (const std::string_view key = keyIn(kMapKeys, word); !key.empty()) {
        MtlMap map = readMap(statement.rest);
        if (!map.file.empty()) material.maps[key] = std::move(map);
        return true;
    }
    const std::string_view color = keyIn(kColorKeys, word);
    const std::string_view key = color.empty() ? keyIn(kNumberKeys, word) : color;
    return key.empty() || addValue(key, color.empty() ? 1 : 3, statement.rest, material, report);
}

}  // namespace

std::vector<MtlMaterial> readMtl(std::string_view text, std::string_view fileName, Report& report) {
    constexpr size_t kMostWarnings = 10;
    size_t faults = 0;
    std::vector<MtlMaterial> materials;
    forEachStatement(text, [&](const Statement& statement) {
        if (statement.keyword == "newmtl") {
            materials.push_back({std::string(unquoted(nameIn(statement)))});
            return;
        }
        if (materials.empty() || statement.rest.empty()) return;
        if (addStatement(statement, materials.back(), report) || ++faults > kMostWarnings) return;
        report.warnings.add("line {} of {} is left out: {} is not {}", statement.line,
                            inQuotes(fileName), inQuotes(statement.rest),
                            keyIn(kColorKeys, statement.keyword).empty() ? "a number" : "a colour");
    });
    return materials;
}

}  // namespace raypool::importer::obj
