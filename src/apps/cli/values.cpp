#include "apps/cli/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {
namespace {

struct Shape {
    size_t count;
    bool whole;
    std::string_view description;
    std::string_view separators = ",";
};

[[noreturn]] void throwExpected(const std::string& expected, const std::string& text) {
    throw Error(ErrorCode::InvalidArgument, fmt::format("expected {}, not '{}'", expected, text));
}

std::optional<double> toNumber(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end) return std::nullopt;
    return value;
}

std::vector<double> parseNumbers(const std::string& text, const Shape& shape, Range range) {
    const auto fits = [&](double value) {
        return value >= range.lowest && value <= range.highest &&
               (!shape.whole || value == std::floor(value));
    };
    const auto numbers = splitNumbers(text, shape.separators);
    if (!numbers || numbers->size() != shape.count || !std::ranges::all_of(*numbers, fits)) {
        throwExpected(fmt::format("{} from {:.10g} to {:.10g}", shape.description, range.lowest,
                                  range.highest),
                      text);
    }
    return *numbers;
}

}  // namespace

std::optional<std::vector<double>> splitNumbers(std::string_view text,
                                                std::string_view separators) {
    std::vector<double> numbers;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::optional<double> value = toNumber(text.substr(start, end - start));
        if (!value) return std::nullopt;
        numbers.push_back(*value);
        start = end + 1;
    }
    return numbers;
}

double parseNumber(const std::string& text, Range range) {
    return parseNumbers(text, {1, false, "a number"}, range)[0];
}

uint32_t parseWhole(const std::string& text, Range range) {
    return static_cast<uint32_t>(parseNumbers(text, {1, true, "a whole number"}, range)[0]);
}

Vector3 parseTriple(const std::string& text, Range range) {
    const auto v = parseNumbers(text, {3, false, "three numbers with commas between, each"}, range);
    return {v[0], v[1], v[2]};
}

std::array<float, 3> parseColour(const std::string& text, double brightest) {
    const auto [red, green, blue] = parseTriple(text, {0, brightest});
    return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue)};
}

std::vector<double> parseFields(const std::string& text, const std::vector<Field>& fields) {
    const auto numbers = splitNumbers(text);
    if (!numbers || numbers->size() != fields.size()) {
        std::vector<std::string_view> names(fields.size());
        std::ranges::transform(fields, names.begin(), &Field::name);
        throwExpected(fmt::format("the numbers {}", fmt::join(names, ",")), text);
    }
    for (size_t i = 0; i < fields.size(); ++i) {
        const auto [lowest, highest] = fields[i].range;
        if ((*numbers)[i] >= lowest && (*numbers)[i] <= highest) continue;
        throwExpected(fmt::format("{} from {:.10g} to {:.10g}", fields[i].name, lowest, highest),
                      text);
    }
    return *numbers;
}

std::pair<uint32_t, uint32_t> parseSize(const std::string& text) {
    const auto sides =
        parseNumbers(text, {2, true, "WIDTHxHEIGHT, each", "xX,"}, {1, limits::kPictureSide});
    return {static_cast<uint32_t>(sides[0]), static_cast<uint32_t>(sides[1])};
}

std::pair<double, double> parseSpan(const std::string& text, Range range, bool whole) {
    const size_t count = text.find(':') == std::string::npos ? 1 : 2;
    const char* what = whole ? "a whole number or FIRST:LAST, each" : "a number or MIN:MAX, each";
    const auto ends = parseNumbers(text, {count, whole, what, ":"}, range);
    if (ends.front() > ends.back()) throwExpected("the smaller number first", text);
    return {ends.front(), ends.back()};
}

std::pair<uint32_t, uint32_t> parseShare(const std::string& text, uint32_t most) {
    const auto parts = parseNumbers(text, {2, true, "I/N, each", "/"}, {0, 1.0 * most});
    if (parts[0] >= parts[1]) throwExpected("I/N with I from 0 to N - 1", text);
    return {static_cast<uint32_t>(parts[0]), static_cast<uint32_t>(parts[1])};
}

size_t parseChoice(const std::string& text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) throwExpected(fmt::format("one of {}", fmt::join(names, ", ")), text);
    return found - names.begin();
}

bool parseFlag(const std::string& text) {
    constexpr std::array<std::string_view, 2> kTruths{"false", "true"};
    return parseChoice(text, kTruths) == 1;
}

Option deviceOption(std::string help, Setter set, bool takesReference) {
    static constexpr std::array<std::string_view, 3> kWords{"auto", "gpu", "reference"};
    Option option{"device", "WHICH", std::move(help), std::move(set)};
    option.words = std::span(kWords).first(takesReference ? 3 : 2);
    return option;
}

Option flagOption(std::string name, std::string help, bool& into) {
    return {std::move(name), "", std::move(help),
            [&into](const std::string& text) { into = parseFlag(text); }};
}

Option fileOption(std::string name, std::string help, std::filesystem::path& into) {
    Option option{std::move(name), "FILE", std::move(help), verbatim(into)};
    option.namesFile = [](const std::string&) { return true; };
    return option;
}

Option filesArgument(std::string name, std::string valueName, std::string help,
                     std::vector<std::filesystem::path>& into) {
    return {.name = std::move(name),
            .valueName = std::move(valueName),
            .help = std::move(help),
            .set = [&into](const std::string& text) { into.emplace_back(text); },
            .positional = true,
            .namesFile = [](const std::string&) { return true; },
            .repeats = true};
}

Option fileArgument(std::string name, std::string valueName, std::string help,
                    std::filesystem::path& into) {
    Option option = fileOption(std::move(name), std::move(help), into);
    option.valueName = std::move(valueName);
    option.positional = option.required = true;
    return option;
}

}  // namespace raypool::cli
