#include "api/scene_file/read_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "api/scene_file/table.hpp"
#include "api/settings/table.hpp"
#include "core/digest.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "core/printable.hpp"
#include "raypool/scene_file.hpp"

namespace raypool::api {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuseAt(const std::string& place, std::string_view fault) {
    throw Error(ErrorCode::InvalidArgument, fmt::format("{}: {}", place, fault));
}

// It comes before any other key is looked at, since a later format may have new ones.
void checkViewVersion(const toml::table& table, const fs::path& path) {
    const int64_t version = table[kViewVersionKey].value_or<int64_t>(0);
    if (version <= kViewVersion) return;
    refuseAt(path.string(), fmt::format("a newer raypool saved this view, in format {}; this one "
                                        "reads formats up to {}",
                                        version, kViewVersion));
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
    if (table["camera"].is_value()) table.insert("near", 0);
}

bool isContent(std::string_view key, const toml::node& value) {
    return std::ranges::count(kContentKeys, key) > 0 ||
           (key == "camera" && (value.is_table() || value.is_array_of_tables()));
}

void addSetting(FileSettings& file, const toml::key& key, const toml::node& value,
                std::string_view command) {
    FileSetting& setting = file.all.emplace_back(
        FileSetting{.name = std::string(key.str()),
                    .command = std::string(command),
                    .place = fmt::format("{}:{}: {}", file.path.string(), key.source().begin.line,
                                         excerpt(key.str()))});
    std::ranges::replace(setting.name, '_', '-');
    if (settingOfAnyCommand(setting.name) == nullptr) {
        std::vector<std::string_view> known(kContentKeys.begin(), kContentKeys.end());
        for (const Setting& row : allSettings()) known.emplace_back(row.name);
        refuseAt(setting.place, "unknown key" + suggestion(setting.name, known));
    }
    const auto add = [&](const toml::node& item) {
        const std::optional<std::string> text = asTyped(item);
        if (!text) refuseAt(setting.place, "expected a string, a number, true, false or a list");
        setting.texts.push_back(*text);
    };
    const toml::array* list = value.as_array();
    if (list == nullptr || (!list->empty() && list->front().is_number())) {
        add(value);
    } else {
        for (const toml::node& item : *list) add(item);
    }
    if (setting.name == "input" && command != "batch" && setting.texts.size() == 1) {
        file.input = pathAsMeant(file.path.parent_path(), setting.texts[0]);
        file.inputLine = key.source().begin.line;
    }
}

}  // namespace

ParsedFile parseSceneFile(const fs::path& path) {
    const std::string text = readUsersText(path, limits::kConfigBytes, "a config or scene file");
    ParsedFile parsed;
    parsed.settings.path = path;
    parsed.contents = parseToml(text, path);
    toml::table& table = parsed.contents;
    checkViewVersion(table, path);
    if (isFirstReleaseView(table, text)) upgradeFirstReleaseView(table);
    for (auto entry = table.begin(); entry != table.end();) {
        const auto& [key, value] = *entry;
        if (isContent(key.str(), value)) {
            ++entry;
            continue;
        }
        if (value.is_table() && std::ranges::count(kCommandNames, key.str()) > 0) {
            for (const auto& [inner, item] : *value.as_table())
                addSetting(parsed.settings, inner, item, key.str());
        } else {
            addSetting(parsed.settings, key, value, "");
        }
        entry = table.erase(entry);
    }
    parsed.settings.hasContents = !table.empty();
    return parsed;
}

FileSettings readFileSettings(const fs::path& path) {
    return parseSceneFile(path).settings;
}

std::vector<FileSettings> readChainOfSettings(const fs::path& path) {
    std::vector<FileSettings> chain;
    for (fs::path next = path; isSceneFile(next); next = chain.back().input) {
        checkNesting(chain.size(), path);
        chain.push_back(readFileSettings(next));
    }
    return chain;
}

void checkNesting(size_t filesAbove, const fs::path& outermost) {
    if (filesAbove < limits::kNestedSceneFiles) return;
    refuseAt(outermost.string(),
             fmt::format("its input leads back to itself, or past the limit of {} scene files",
                         limits::kNestedSceneFiles));
}

std::string digestOfScene(std::span<const fs::path> files) {
    std::vector<fs::path> others;
    std::ostringstream contents;
    for (const fs::path& file : files) {
        try {
            if (isSceneFile(file)) {
                const ParsedFile parsed = parseSceneFile(file);
                for (const FileSetting& setting : parsed.settings.all) {
                    for (const std::string& text : setting.texts)
                        if (setting.name == "input") contents << tomlString(text);
                }
                contents << parsed.contents << '\n';
                continue;
            }
        } catch (const Error&) {  // its bytes will do
        }
        others.push_back(file);
    }
    const std::string digest = digestOfFiles(others);
    return others.size() == files.size() ? digest : digestOf(digest + contents.str());
}

}  // namespace raypool::api
