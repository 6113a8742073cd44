// Finds, sets and checks settings by name, and spells those that messages name.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/settings/table.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace {

constexpr std::string_view kMentionOpens = "‹";
constexpr std::string_view kMentionCloses = "›";

[[noreturn]] void blame(const Setting& setting, const std::string& place, const Error& cause) {
    throw Error(
        cause.code(),
        fmt::format("{}: {}", place.empty() ? "‹" + setting.name + "›" : place, cause.what()));
}

bool isSetting(std::string_view name) {
    return std::ranges::count(allSettings(), name, &Setting::name) > 0;
}

}  // namespace

const Job& api::defaultJob() {
    static const Job job;
    return job;
}

const Setting* api::settingOf(JobKind kind, std::string name) {
    std::ranges::replace(name, '_', '-');
    for (const Setting& row : allSettings()) {
        if (row.name == name && std::ranges::count(row.kinds, kind) > 0) return &row;
    }
    return nullptr;
}

void api::checkRanges(const Job& job) {
    for (const Setting& row : allSettings()) {
        try {
            if (row.check) row.check(job);
        } catch (const Error& cause) {
            blame(row, "", cause);
        }
    }
}

std::vector<const Setting*> settingsFor(JobKind kind) {
    std::vector<const Setting*> rows;
    for (const Setting& row : allSettings()) {
        if (std::ranges::count(row.kinds, kind) > 0) rows.push_back(&row);
    }
    return rows;
}

const Setting& findSetting(std::string_view name, JobKind kind) {
    for (const JobKind owner : {kind, JobKind::Render, JobKind::Batch, JobKind::Merge}) {
        if (const Setting* row = api::settingOf(owner, std::string(name))) return *row;
    }
    throw Error(ErrorCode::InvalidArgument, fmt::format("there is no setting '{}'", name));
}

void applySetting(Job& job, const Setting& setting, const std::string& text,
                  const std::string& place) try {
    if (text.empty()) throw Error(ErrorCode::InvalidArgument, "the value is empty");
    setting.read(job, text);
    job.given[setting.name] = place;
} catch (const Error& cause) {
    blame(setting, place, cause);
}

void Job::set(std::string_view name, const std::string& text) {
    applySetting(*this, findSetting(name), text);
}

std::string Job::text(std::string_view name) const {
    return fmt::to_string(fmt::join(findSetting(name).write(*this), ","));
}

bool Job::isGiven(std::string_view name) const {
    const std::string& own = findSetting(name).name;
    return given.contains(own) || std::ranges::any_of(allSettings(), [&](const Setting& row) {
               return row.name == own && row.write(*this) != row.write(api::defaultJob());
           });
}

std::string spellSettings(std::string_view message, const Spelling& spell) {
    std::string spelt;
    for (size_t open = 0; (open = message.find(kMentionOpens)) != std::string_view::npos;) {
        spelt += message.substr(0, open);
        message.remove_prefix(open + kMentionOpens.size());
        const size_t close = message.find(kMentionCloses);
        const std::string_view mention = message.substr(0, close);
        const std::string_view name = mention.substr(0, mention.find('='));
        if (close == std::string_view::npos || !isSetting(name)) {
            spelt += kMentionOpens;  // it is the user's own text
            continue;
        }
        spelt += spell(name, mention.substr(std::min(name.size() + 1, mention.size())));
        message.remove_prefix(close + kMentionCloses.size());
    }
    return spelt += message;
}

std::vector<std::string> Error::settings() const {
    std::vector<std::string> names;
    spellSettings(what(), [&](std::string_view name, std::string_view) {
        if (std::ranges::count(names, name) == 0) names.emplace_back(name);
        return "";
    });
    return names;
}

}  // namespace raypool
