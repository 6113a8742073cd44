#include "api/settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "raypool/error.hpp"

namespace raypool {
namespace {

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

bool fitsField(double value, const NumberField& field, bool isWhole) {
    return value >= field.range.lowest && value <= field.range.highest &&
           (!isWhole || value == std::floor(value));
}

std::string withRange(std::string_view what, Interval range) {
    return fmt::format("{} from {:.10g} to {:.10g}", what, range.lowest, range.highest);
}

}  // namespace

namespace api {

bool Grammar::allows(std::span<const double> numbers) const {
    const auto fits = [&](double value, const NumberField& field) {
        return fitsField(value, field, isWhole);
    };
    if (!std::ranges::equal(numbers, fields, fits)) return false;
    return order == Order::Any || numbers[0] < numbers[1] ||
           (order == Order::Rising && numbers[0] == numbers[1]);
}

std::vector<double> Grammar::parse(const std::string& text) const {
    auto numbers = splitNumbers(text, separators).value_or(std::vector<double>{});
    if (order == Order::Rising && numbers.size() == 1) numbers.resize(2, double{numbers[0]});
    if (allows(numbers)) return numbers;

    const bool isNamed = !fields[0].name.empty();
    if (numbers.size() != fields.size())
        throwExpected(isNamed ? description : withRange(description, fields[0].range), text);
    for (size_t i = 0; i < fields.size(); ++i) {
        if (!fitsField(numbers[i], fields[i], isWhole))
            throwExpected(withRange(isNamed ? fields[i].name : description, fields[i].range), text);
    }
    throwExpected(
        order == Order::Rising ? "the smaller number first" : "I/N with I from 0 to N - 1", text);
}

Grammar number(Interval range) {
    return {"a number", {{"", range}}};
}

Grammar whole(Interval range) {
    return {"a whole number", {{"", range}}, /*isWhole=*/true};
}

Grammar triple(Interval range) {
    return {"three numbers with commas between, each", {3, {"", range}}};
}

Grammar fields(std::vector<NumberField> named) {
    std::vector<std::string_view> names(named.size());
    std::ranges::transform(named, names.begin(), &NumberField::name);
    return {fmt::format("the numbers {}", fmt::join(names, ",")), std::move(named)};
}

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

}  // namespace api

double parseNumber(const std::string& text, Interval range) {
    return api::number(range).parse(text)[0];
}

uint32_t parseWhole(const std::string& text, Interval range) {
    return static_cast<uint32_t>(api::whole(range).parse(text)[0]);
}

std::vector<double> parseFields(const std::string& text, const std::vector<NumberField>& fields) {
    return api::fields(fields).parse(text);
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

}  // namespace raypool
