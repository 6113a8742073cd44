#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <string>

#include "api/scene_file/fields.hpp"
#include "raypool/options.hpp"

// Values as a scene file spells them. Each number reads back as the very same one.
namespace raypool::api {

std::string spelt(bool value);
std::string spelt(uint32_t value);
std::string spelt(float value);
std::string spelt(double value);
std::string spelt(const std::string& value);
std::string spelt(const LightSize& value);
std::string spelt(const Transform& value);

template <typename Choice>
requires std::is_enum_v<Choice> std::string spelt(Choice value) {
    return spelt(std::string(wordsOf(value).at(static_cast<size_t>(value))));
}

template <typename Item, size_t N>
std::string spelt(const std::array<Item, N>& items) {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "[" : ", ") + spelt(item);
    return text + "]";
}

template <HasKeys Value>
std::string spelt(const Value& value);

// Empty for none.
template <typename Value>
std::string spelt(const std::optional<Value>& value) {
    return value ? spelt(*value) : "";
}

// "key = value" for each key that is not as in `usual`.
template <HasKeys Value>
std::vector<std::string> pairsOf(const Value& value, const Value& usual) {
    std::vector<std::string> pairs;
    forEachKey(value, [&](const char* key, auto member) {
        const std::string text = spelt(value.*member);
        if (text != spelt(usual.*member)) pairs.push_back(fmt::format("{} = {}", key, text));
    });
    return pairs;
}

template <HasKeys Value>
std::string spelt(const Value& value) {
    return fmt::format("{{ {} }}", fmt::join(pairsOf(value, {}), ", "));
}

// The path of `file` in a scene file at `sceneFile`.
std::string seenFrom(const std::filesystem::path& sceneFile, const std::filesystem::path& file);

// A line that gives the setting these texts, or nothing if there are none. Paths are as seen from
// `sceneFile`.
std::string lineOfSetting(const Setting& row, const std::vector<std::string>& texts,
                          const std::filesystem::path& sceneFile);

// The options of an object that are not at their defaults, as its table has them.
std::string linesOfOptions(const LoadOptions& options);

}  // namespace raypool::api
