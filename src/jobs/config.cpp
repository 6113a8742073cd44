#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

// Reads config files, of which a saved view is one.
#include "jobs/config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <set>

#include "api/settings/table.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace jobs {
namespace {

// In the order of JobKind. The keys may be inside a table of that name.
constexpr std::array<std::string_view, 5> kKindNames{"render", "view", "batch", "merge", "info"};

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
std::vector<std::string> eachValue(const toml::node& value, const Setting& option,
                                   const std::string& place) {
    const toml::array* list = value.as_array();
    if (!option.repeats || list == nullptr || (!list->empty() && list->front().is_number())) {
        return {asTyped(value, place)};
    }
    std::vector<std::string> texts;
    for (const toml::node& item : *list) texts.push_back(asTyped(item, place));
    return texts;
}

// Whether the job has that setting already, or another way to the same end.
bool isOverruled(const Job& job, const Setting& row) {
    return job.isGiven(row.name) || std::ranges::any_of(allSettings(), [&](const Setting& other) {
               return !row.way.empty() && !other.way.empty() && other.way != row.way &&
                      job.isGiven(other.name);
           });
}

struct ConfigReader {
    Job& job;
    const Job before;
    JobKind kind;
    std::set<const Setting*> seen;

    void read(const toml::table& table) {
        const std::string_view command = kKindNames.at(static_cast<size_t>(kind));
        for (const auto& [key, value] : table) {
            if (key == command && value.is_table()) {
                read(*value.as_table());
                continue;
            }
            const std::string place = fmt::format("{}:{}: {}", before.config.string(),
                                                  key.source().begin.line, key.str());
            const Setting* row = api::settingOf(kind, std::string(key.str()));
            if (row == nullptr)
                throwBadConfig(place, fmt::format("unknown key; {} has no such setting", command));
            if (row->name == "config") throwBadConfig(place, "one config cannot load another");
            if (row->isTypedOnly) {
                throwBadConfig(place,
                               fmt::format("no file can set this; give ‹{}› yourself", row->name));
            }
            if (!seen.insert(row).second) throwBadConfig(place, "this option is set twice");
            apply(*row, eachValue(value, *row, place), place);
        }
    }

    void apply(const Setting& row, std::vector<std::string> texts, const std::string& place) {
        if (isOverruled(before, row)) return;
        for (std::string& text : texts) {
            if (!text.empty() && row.namesFile && row.namesFile(text))
                text = pathAsMeant(before.config.parent_path(), text).string();
            applySetting(job, row, text, place);
        }
    }
};

// It comes before any other key is looked at, since a later format may have new ones.
void checkViewVersion(const toml::table& table, const std::filesystem::path& path) {
    const int64_t version = table[kViewVersionKey].value_or<int64_t>(0);
    if (version <= api::kViewVersion) return;
    throwBadConfig(path.string(),
                   fmt::format("a newer raypool saved this view, in format {}; this one reads "
                               "formats up to {}",
                               version, api::kViewVersion));
}

// Such a view has no version. It is known by its heading, or by the keys that it always has.
bool isFirstReleaseView(const toml::table& table, std::string_view text) {
    if (const auto version = table[kViewVersionKey]) return version.value_or<int64_t>(0) == 1;
    const auto hasAll = [&](std::initializer_list<const char*> keys) {
        return std::ranges::all_of(keys, [&](const char* key) { return table.contains(key); });
    };
    const bool hasHeading = text.substr(0, text.find('\n')).find(kViewHeading) != text.npos;
    return hasAll({"env-strength", "exposure", "tonemap"}) &&
           (hasHeading || hasAll({"input", "size", "spp", "bounces", "env-rotation", "scheduler"}));
}

// Spells out the defaults under which that view showed its picture.
void upgradeFirstReleaseView(toml::table& table) {
    table.insert(kViewVersionKey, 1);
    if (!table.contains("light_scale")) table.insert("light-scale", 1);
    if (table.contains("camera")) table.insert("near", 0);
}

}  // namespace
}  // namespace jobs

void applyConfig(Job& job, JobKind kind) {
    if (job.config.empty()) return;
    const std::string text = readUsersText(job.config, limits::kConfigBytes, "a config file");
    toml::table table = jobs::parseToml(text, job.config);
    jobs::checkViewVersion(table, job.config);
    if (jobs::isFirstReleaseView(table, text)) jobs::upgradeFirstReleaseView(table);
    jobs::ConfigReader{job, job, kind}.read(table);
}

}  // namespace raypool
