#include "api/scene_file/values.hpp"

#include <cmath>

#include "api/scene_file/toml_text.hpp"
#include "api/settings/numbers.hpp"
#include "api/settings/table.hpp"

namespace raypool::api {
namespace {

// As a whole number, a zero would lose its sign.
std::string speltNumber(auto value) {
    return value == 0 && std::signbit(value) ? "-0.0" : fmt::to_string(value);
}

// In the TOML type that suits the setting's.
std::string speltSetting(const Setting& row, const std::string& text) {
    if (row.type == SettingType::Flag) return spelt(parseFlag(text));
    const bool isNumeric = !row.ranges.empty() && row.type != SettingType::Size;
    const auto numbers = isNumeric ? splitNumbers(text) : std::nullopt;
    if (!numbers) return spelt(text);
    std::vector<std::string> items;
    for (const double number : *numbers) items.push_back(spelt(number));
    return items.size() == 1 ? items[0] : fmt::format("[{}]", fmt::join(items, ", "));
}

}  // namespace

std::string spelt(bool value) {
    return fmt::to_string(value);
}

std::string spelt(uint32_t value) {
    return fmt::to_string(value);
}

std::string spelt(float value) {
    return speltNumber(value);
}

std::string spelt(double value) {
    return speltNumber(value);
}

std::string spelt(const std::string& value) {
    return tomlString(value);
}

std::string spelt(const LightSize& value) {
    return value.width == value.height ? spelt(value.width)
                                       : spelt(std::array{value.width, value.height});
}

std::string spelt(const Transform& value) {
    std::string text = "[\n";
    for (const auto& row : value.rows) text += fmt::format("    {},\n", spelt(row));
    return text + "]";
}

std::string seenFrom(const std::filesystem::path& sceneFile, const std::filesystem::path& file) {
    const std::filesystem::path whole = std::filesystem::absolute(file);
    // Only the folders' links are followed: a scene's side files lie beside its own name.
    std::error_code failure;
    const std::filesystem::path folder = std::filesystem::relative(
        whole.parent_path(), std::filesystem::absolute(sceneFile).parent_path(), failure);
    return folder.empty() ? whole : (folder / whole.filename()).lexically_normal();
}

std::string lineOfSetting(const Setting& row, const std::vector<std::string>& texts,
                          const std::filesystem::path& sceneFile) {
    std::vector<std::string> values;
    for (const std::string& text : texts) {
        if (!row.namesFile || !row.namesFile(text)) {
            values.push_back(speltSetting(row, text));
            continue;
        }
        // Alone, the name might be taken for a word or a number.
        const std::string path = seenFrom(sceneFile, text);
        values.push_back(spelt(row.namesFile(path) ? path : "./" + path));
    }
    if (values.empty()) return "";
    return fmt::format("{} = {}\n", row.name,
                       row.repeats ? fmt::format("[{}]", fmt::join(values, ", ")) : values[0]);
}

std::string linesOfOptions(const LoadOptions& options) {
    static const std::vector<const Setting*> rows = [] {
        std::vector<const Setting*> all;
        all.reserve(kOptionsOfObjects.size());
        for (const std::string_view name : kOptionsOfObjects) all.push_back(&findSetting(name));
        return all;
    }();
    const Job job{.load = options};
    std::string lines;
    for (const Setting* row : rows) {
        const std::vector<std::string> texts = row->write(job);
        if (texts != row->write(defaultJob())) lines += lineOfSetting(*row, texts, {});
    }
    return lines;
}

}  // namespace raypool::api
