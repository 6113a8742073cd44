// A light as one text, such as "area position=2,3,2 size=2,1". Its keys are a scene file's.
#include <algorithm>
#include <sstream>

#include "api/scene/options.hpp"
#include "api/settings/types.hpp"
#include "core/limits.hpp"
#include "raypool/error.hpp"
#include "raypool/keys.hpp"

namespace raypool::api {
namespace {

constexpr auto kLightTypes = wordsOf(LightType{});

// Calls `field` with the key and the member of each field that the light's type has.
void visitFields(Light& light, const auto& field) {
    forEachKey(light, [&]<typename Value>(const char* key, Value Light::*member) {
        // The type is the text's first word, and a name could hold a space.
        if constexpr (!std::is_same_v<Value, LightType> && !std::is_same_v<Value, std::string>) {
            if (hasKey(light.type, key)) field(key, light.*member);
        }
    });
}

// checkLight knows each field's own range.
template <typename Value>
void readField(Value& value, const std::string& text) {
    constexpr Interval kAny{-limits::kRadiance, limits::kRadiance};
    if constexpr (std::is_same_v<Value, bool>) {
        value = parseFlag(text);
    } else if constexpr (std::is_same_v<Value, LightSize>) {
        const bool isSquare = text.find(',') == std::string::npos;
        const std::vector<double> sides =
            (isSquare ? number(kAny) : fields({{"WIDTH", kAny}, {"HEIGHT", kAny}})).parse(text);
        value = {sides.front(), sides.back()};
    } else if constexpr (std::ranges::range<Value>) {
        std::ranges::copy(triple(kAny).parse(text), value.begin());
    } else {
        value = static_cast<ValueOf<Value>>(number(kAny).parse(text).front());
    }
}

template <typename Value>
std::string fieldText(const Value& value) {
    if constexpr (std::ranges::range<Value>) {
        return numbersText(value, ",");
    } else if constexpr (std::is_same_v<Value, LightSize>) {
        return fmt::format("{},{}", value.width, value.height);
    } else {
        return fmt::to_string(fmt::join(valuesIn(value), ""));
    }
}

std::vector<std::string> keysAndValuesOf(Light light) {
    std::vector<std::string> words;
    visitFields(light, [&](const char* key, const auto& value) {
        words.push_back(fmt::format("{}={}", key, fieldText(value)));
    });
    return words;
}

void applyWord(Light& light, const std::string& word) {
    const size_t equals = word.find('=');
    std::string key = word.substr(0, equals);
    std::ranges::replace(key, '_', '-');
    const std::string text = equals != std::string::npos ? word.substr(equals + 1)
                             : key == "visible"          ? "true"
                                                         : "";
    std::vector<std::string_view> keys;
    visitFields(light, [&](const char* own, auto& value) {
        try {
            if (keys.emplace_back(own) == key) readField(value, text);
        } catch (const Error& cause) {
            throw Error(cause.code(), fmt::format("{}: {}", key, cause.what()));
        }
    });
    if (std::ranges::count(keys, key) > 0) return;
    throw Error(
        ErrorCode::InvalidArgument,
        fmt::format("'{}' is no key of this type of light; it has {}", key, fmt::join(keys, ", ")));
}

Light parseLight(const std::string& text) {
    std::istringstream words(text);
    std::string word;
    words >> word;
    Light light{.type = static_cast<LightType>(parseChoice(word, kLightTypes))};
    while (words >> word) applyWord(light, word);
    checkLight(light);
    return light;
}

// It leaves out what is at its default.
std::string lightText(const Light& light) {
    std::string text(kLightTypes.at(static_cast<size_t>(light.type)));
    const std::vector<std::string> usual = keysAndValuesOf({.type = light.type});
    for (const std::string& word : keysAndValuesOf(light)) {
        if (std::ranges::count(usual, word) == 0) text += " " + word;
    }
    return text;
}

}  // namespace

Setting lightListType(Field<std::vector<Light>> field) {
    Setting row = fieldOfType(SettingType::Text, field, parseLight, lightText);
    row.words = {kLightTypes.begin(), kLightTypes.end()};
    row.check = [field](const Job& job) { std::ranges::for_each(valueAt(field, job), checkLight); };
    return row;
}

}  // namespace raypool::api
