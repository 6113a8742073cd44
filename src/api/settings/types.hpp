#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>
#include <tuple>
#include <type_traits>

#include "api/settings/numbers.hpp"
#include "raypool/keys.hpp"
#include "raypool/options.hpp"

// Each function here gives a row its type: the code that reads, writes, checks and stores a field.
namespace raypool::api {

template <typename Value>
using Field = Value& (*)(Job&);

template <typename Value>
const Value& valueAt(Field<Value> field, const Job& job) {
    return field(const_cast<Job&>(job));
}

// A field holds one value, at most one, or a list of them.
template <typename Value>
std::span<const Value> valuesIn(const Value& field) {
    return {&field, 1};
}
template <typename Value>
std::span<const Value> valuesIn(const std::optional<Value>& field) {
    return field ? valuesIn(*field) : std::span<const Value>();
}
template <typename Value>
std::span<const Value> valuesIn(const std::vector<Value>& field) {
    return field;
}

template <typename Holder>
using ValueOf = typename decltype(valuesIn(std::declval<Holder>()))::value_type;

template <typename Holder>
constexpr bool kIsList = std::is_same_v<Holder, std::vector<ValueOf<Holder>>>;

template <typename Holder, typename Parse, typename Format>
Setting fieldOfType(SettingType type, Field<Holder> field, const Parse& parse,
                    const Format& format) {
    Setting row{.type = type, .repeats = kIsList<Holder>};
    row.read = [=](Job& job, const std::string& text) {
        if constexpr (kIsList<Holder>) {
            field(job).push_back(parse(text));
        } else {
            field(job) = parse(text);
        }
    };
    row.write = [=](const Job& job) {
        std::vector<std::string> texts;
        for (const auto& value : valuesIn(valueAt(field, job))) {
            if (std::string text = format(value); !text.empty()) texts.push_back(std::move(text));
        }
        return texts;
    };
    row.stored = [write = row.write](const Job& job) {
        return fmt::to_string(fmt::join(write(job), " "));
    };
    return row;
}

// The numbers of a value, in the order in which they are written.
template <typename Value>
auto numbersOf(Value& v) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return std::tie(v);
    } else if constexpr (std::is_same_v<Value, Sun>) {
        return std::tie(v.azimuthDegrees, v.elevationDegrees, v.lux);
    } else if constexpr (std::is_same_v<Value, AreaLight>) {
        return std::tuple_cat(numbersOf(v.centre), std::tie(v.size), numbersOf(v.radiance));
    } else if constexpr (requires { v.size(); }) {
        return std::tie(v[0], v[1], v[2]);
    } else {
        auto& [first, second] = v;
        return std::tie(first, second);
    }
}

template <typename Value>
std::string numbersText(Value value, std::string_view separator) {
    return fmt::format("{}", fmt::join(numbersOf(value), separator));
}

template <typename Value>
std::string storedText(const Value& v) {
    if constexpr (std::is_same_v<Value, Sun>) {
        return fmt::format("({})", numbersText(v, ", "));
    } else if constexpr (std::is_same_v<Value, AreaLight>) {
        return fmt::format("({}, {}, {})", v.centre, v.size, v.radiance);
    } else if constexpr (fmt::is_formattable<Value>::value) {
        return fmt::format("{}", v);
    } else {
        return numbersText(v, ":");
    }
}

SettingType typeOf(const Grammar& grammar);

template <typename Holder>
Setting numeric(Field<Holder> field, const Grammar& grammar) {
    using Value = ValueOf<Holder>;
    const auto parse = [grammar](const std::string& text) {
        const std::vector<double> numbers = grammar.parse(text);
        auto next = numbers.begin();
        Value value{};
        std::apply([&]<typename... Part>(Part&... part) { ((part = Part(*next++)), ...); },
                   numbersOf(value));
        return value;
    };
    const auto format = [separator = grammar.separators.substr(0, 1)](const Value& value) {
        return numbersText(value, separator);
    };
    Setting row = fieldOfType(typeOf(grammar), field, parse, format);
    for (const NumberField& number : grammar.fields) row.ranges.push_back(number.range);
    row.check = [=](const Job& job) {
        for (Value value : valuesIn(valueAt(field, job))) {
            const auto numbers =
                std::apply([](auto... n) { return std::array{double(n)...}; }, numbersOf(value));
            // Its text has the last word, since a float may round to just outside its range.
            if (!grammar.allows(numbers)) grammar.parse(format(value));
        }
    };
    row.stored = [field](const Job& job) {
        std::string text;
        for (const Value& value : valuesIn(valueAt(field, job))) text += storedText(value);
        return text;
    };
    return row;
}

// `names` are in the order of the enumeration.
template <typename Enum>
Setting choice(Field<Enum> field, const std::vector<std::string_view>& names) {
    Setting row = fieldOfType(
        SettingType::Choice, field,
        [names](const std::string& text) { return Enum(parseChoice(text, names)); },
        [names](Enum value) { return std::string(names.at(static_cast<size_t>(value))); });
    row.words = names;
    return row;
}

template <typename Enum>
Setting choice(Field<Enum> field) {
    constexpr auto kWords = wordsOf(Enum{});
    return choice(field, {kWords.begin(), kWords.end()});
}

template <typename Holder>
Setting verbatim(Field<Holder> field) {
    using Value = ValueOf<Holder>;
    constexpr bool kIsPath = std::is_same_v<Value, std::filesystem::path>;
    Setting row = fieldOfType(
        kIsPath ? SettingType::Path : SettingType::Text, field,
        [](const std::string& text) { return Value(text); },
        [](const Value& value) { return std::string(value); });
    if (kIsPath) row.namesFile = [](const std::string&) { return true; };
    row.stored = [write = row.write](const Job& job) {
        const std::vector<std::string> texts = write(job);
        if (texts.empty()) return std::string();
        return kIsList<Holder> ? fmt::format("{}", texts) : fmt::format("{:?}", texts[0]);
    };
    return row;
}

// The flag gives the field the value `whenSet`.
Setting flag(Field<bool> field, bool whenSet = true);

Setting sizeType(Field<uint32_t> width, Field<uint32_t> height);

// These are each of one setting, whose value lies in several fields or has several forms.
Setting environmentType();
Setting exposureType();
Setting aovsType();
Setting labelsType();
Setting lightListType(Field<std::vector<Light>> field);
Setting folderListType(Field<std::vector<std::filesystem::path>> field);

}  // namespace raypool::api
