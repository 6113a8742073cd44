#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.hpp"
#include "core/limits.hpp"
#include "raypool/camera.hpp"

// Text to values. Each parser throws InvalidArgument with what it expected.
namespace raypool::cli {

struct Range {
    double lowest;
    double highest;
};

constexpr Range kAnyAngle{-limits::kAngleDegrees, limits::kAngleDegrees};
constexpr Range kAnyIndex{0, UINT32_MAX};

struct Field {
    std::string_view name;
    Range range;
};

// The numbers between the separators, nan and inf among them; nothing if a part is no number.
std::optional<std::vector<double>> splitNumbers(std::string_view text,
                                                std::string_view separators = ",");

double parseNumber(const std::string& text, Range range);
uint32_t parseWhole(const std::string& text, Range range);
Vector3 parseTriple(const std::string& text, Range range);
std::array<float, 3> parseColour(const std::string& text, double brightest);
// One number for each of `fields`, with commas between.
std::vector<double> parseFields(const std::string& text, const std::vector<Field>& fields);
std::pair<uint32_t, uint32_t> parseSize(const std::string& text);
// MIN:MAX, or one number for both.
std::pair<double, double> parseSpan(const std::string& text, Range range, bool whole = false);
// I/N, with I below N.
std::pair<uint32_t, uint32_t> parseShare(const std::string& text, uint32_t most);
size_t parseChoice(const std::string& text, std::span<const std::string_view> names);
bool parseFlag(const std::string& text);

// The setters below keep a reference to `into`.

template <typename Value>
Setter number(Value& into, Range range) {
    return [&into, range](const std::string& text) { into = Value(parseNumber(text, range)); };
}

template <typename Value>
Setter whole(Value& into, Range range) {
    return [&into, range](const std::string& text) { into = parseWhole(text, range); };
}

template <typename Value>
Setter verbatim(Value& into) {
    return [&into](const std::string& text) { into = text; };
}

// A setter that can be asked for its names.
struct Choice {
    std::span<const std::string_view> names;
    std::function<void(size_t index)> choose;

    void operator()(const std::string& text) const { choose(parseChoice(text, names)); }
};

// `names` is static, and in the order of the enumeration.
template <typename Enum>
Setter choice(Enum& into, std::span<const std::string_view> names) {
    return Choice{names, [&into](size_t index) { into = Enum(index); }};
}

Option deviceOption(std::string help, Setter set, bool takesReference);
Option flagOption(std::string name, std::string help, bool& into);
Option fileOption(std::string name, std::string help, std::filesystem::path& into);
Option filesArgument(std::string name, std::string valueName, std::string help,
                     std::vector<std::filesystem::path>& into);
Option fileArgument(std::string name, std::string valueName, std::string help,
                    std::filesystem::path& into);

}  // namespace raypool::cli
