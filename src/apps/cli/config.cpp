#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "apps/cli/option_value.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {
namespace {

[[noreturn]] void throwBadConfig(const std::string& place, std::string_view fault) {
    throw Error(ErrorCode::InvalidArgument, fmt::format("{}: {}", place, fault));
}

toml::table parseToml(const std::string& text, const std::filesystem::path& path) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& cause) {
        throwBadConfig(fmt::format("{}:{}", path.string(), cause.source().begin.line),
                       fmt::format("not valid TOML in UTF-8 ({})", cause.description()));
    }
}

const Option* findOption(const Command& command, std::string key) {
    std::ranges::replace(key, '_', '-');
    for (const OptionGroup& group : command.groups) {
        const auto found = std::ranges::find(group.options, key, &Option::name);
        if (found != group.options.end()) return &*found;
    }
    return nullptr;
}

// The value as it would be typed on the command line.
std::string asTyped(const toml::node& value, const std::string& place) {
    if (const auto* text = value.as_string()) return text->get();
    if (const auto* integer = value.as_integer()) return fmt::to_string(integer->get());
    if (const auto* real = value.as_floating_point()) return fmt::to_string(real->get());
    if (const auto* truth = value.as_boolean()) return fmt::to_string(truth->get());
    const toml::array* list = value.as_array();
    if (list == nullptr || !std::all_of(list->begin(), list->end(), [](const toml::node& item) {
            return item.is_number() || item.is_string();
        })) {
        throwBadConfig(place, "expected a string, a number, true, false or a list");
    }
    std::vector<std::string> items;
    for (const toml::node& item : *list) items.push_back(asTyped(item, place));
    return fmt::to_string(fmt::join(items, ","));
}

// An option that repeats may have a list of values, each a string or a list of numbers.
std::vector<std::string> eachValue(const toml::node& value, const Option& option,
                                   const std::string& place) {
    const toml::array* list = value.as_array();
    if (!option.repeats || list == nullptr || (!list->empty() && list->front().is_number())) {
        return {asTyped(value, place)};
    }
    std::vector<std::string> texts;
    for (const toml::node& item : *list) texts.push_back(asTyped(item, place));
    return texts;
}

void collectValues(const toml::table& table, const std::filesystem::path& path,
                   const Command& command, std::vector<OptionValue>& values) {
    for (const auto& [key, value] : table) {
        if (key == command.name && value.is_table()) {
            collectValues(*value.as_table(), path, command, values);
            continue;
        }
        const std::string place =
            fmt::format("{}:{}: {}", path.string(), key.source().begin.line, key.str());
        const Option* option = findOption(command, std::string(key.str()));
        if (option == nullptr) {
            throwBadConfig(place,
                           fmt::format("unknown key; see 'raypool {} --help'", command.name));
        }
        if (option->name == kConfigOption) throwBadConfig(place, "one config cannot load another");
        if (option->typedOnly) {
            throwBadConfig(place, fmt::format("no file can set this; type --{} on the command line",
                                              option->name));
        }
        if (std::ranges::count(values, option, &OptionValue::option) > 0) {
            throwBadConfig(place, "this option is set twice");
        }
        for (std::string& text : eachValue(value, *option, place)) {
            if (!text.empty() && option->namesFile && option->namesFile(text)) {
                text = pathAsMeant(path.parent_path(), text).string();
            }
            values.push_back({option, text, place, /*isFromConfig=*/true});
        }
    }
}

// It comes before any other key is looked at, since a later format may have new ones.
void checkViewVersion(const toml::table& table, const std::filesystem::path& path) {
    const int64_t version = table[kViewVersionOption].value_or<int64_t>(0);
    if (version <= kViewVersion) return;
    throwBadConfig(path.string(),
                   fmt::format("a newer raypool saved this view, in format {}; this one reads "
                               "formats up to {}",
                               version, kViewVersion));
}

// Such a view has no version. It is known by its heading, or by the keys that it always has.
bool isFirstReleaseView(const toml::table& table, std::string_view text) {
    if (const auto version = table[kViewVersionOption]) return version.value_or<int64_t>(0) == 1;
    const auto hasAll = [&](std::initializer_list<const char*> keys) {
        return std::ranges::all_of(keys, [&](const char* key) { return table.contains(key); });
    };
    const bool hasHeading = text.substr(0, text.find('\n')).find(kViewHeading) != text.npos;
    return hasAll({"env-strength", "exposure", "tonemap"}) &&
           (hasHeading || hasAll({"input", "size", "spp", "bounces", "env-rotation", "scheduler"}));
}

// Spells out the defaults under which that view showed its picture.
void upgradeFirstReleaseView(toml::table& table) {
    table.insert(kViewVersionOption, 1);
    if (!table.contains("light_scale")) table.insert("light-scale", 1);
    if (table.contains("camera")) table.insert("near", 0);
}

}  // namespace

std::vector<OptionValue> readConfig(const std::filesystem::path& path, const Command& command) {
    const std::string text = readUsersText(path, limits::kConfigBytes, "a config file");
    toml::table table = parseToml(text, path);
    checkViewVersion(table, path);
    if (isFirstReleaseView(table, text)) upgradeFirstReleaseView(table);
    std::vector<OptionValue> values;
    collectValues(table, path, command, values);
    return values;
}

}  // namespace raypool::cli
