#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

#include "api/settings/numbers.hpp"
#include "api/settings/table.hpp"
#include "core/files.hpp"
#include "jobs/config.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace {

std::string seenFrom(const std::filesystem::path& config, const std::filesystem::path& file) {
    const std::filesystem::path whole = std::filesystem::absolute(file);
    // Only the folders' links are followed: a scene's side files lie beside its own name.
    std::error_code failure;
    const std::filesystem::path folder = std::filesystem::relative(
        whole.parent_path(), std::filesystem::absolute(config).parent_path(), failure);
    return folder.empty() ? whole : folder / whole.filename();
}

// In the TOML type that suits the setting's.
void appendValue(toml::array& values, const Setting& row, const std::string& text) {
    const bool isNumeric = !row.ranges.empty() && row.type != SettingType::Size;
    const auto numbers = isNumeric ? api::splitNumbers(text) : std::nullopt;
    if (row.type == SettingType::Flag) {
        values.push_back(text == "true");
    } else if (!numbers) {
        values.push_back(text);
    } else if (row.type == SettingType::Whole) {
        values.push_back(static_cast<int64_t>(numbers->front()));
    } else if (numbers->size() == 1) {
        values.push_back(numbers->front());
    } else {
        toml::array list;
        for (const double number : *numbers) list.push_back(number);
        values.push_back(std::move(list));
    }
}

bool readsBack(const std::string& text, const toml::table& table) try {
    return toml::parse(text) == table;
} catch (const toml::parse_error&) {
    return false;
}

}  // namespace

void writeSavedView(const std::filesystem::path& path, const Job& job) {
    const auto require = [&](bool holds, const char* what) {
        if (holds) return;
        throw Error(ErrorCode::CannotWrite,
                    fmt::format("{}: a config file cannot hold {}", path.string(), what));
    };
    require(!job.settings.environment || !job.environmentFile.empty() ||
                !findSetting("env").namesFile(job.text("env")),
            "an environment that is in no file");

    // Defaults are written too, so that the view outlasts any change to them.
    toml::table table;
    for (const Setting* row : settingsFor(JobKind::Render)) {
        if (!row->isSaved || (row->type == SettingType::Flag && job.text(row->name) == "false"))
            continue;
        const bool isFile =
            row->type == SettingType::Path || (row->name == "env" && !job.environmentFile.empty());
        toml::array values;
        for (const std::string& text : row->write(job))
            appendValue(values, *row, isFile ? seenFrom(path, text) : text);
        if (values.empty()) continue;
        row->repeats ? table.insert(row->name, values) : table.insert(row->name, values[0]);
    }
    table.insert_or_assign(jobs::kViewVersionKey, int64_t{api::kViewVersion});
    table.insert_or_assign("output", path.filename().replace_extension(".png").string());

    std::ostringstream stream;
    stream << jobs::kViewHeading << '\n' << table << '\n';
    const std::string text = stream.str();
    require(readsBack(text, table), "a name that is not UTF-8");
    writeNewFile(path, std::vector<uint8_t>(text.begin(), text.end()));
}

}  // namespace raypool
