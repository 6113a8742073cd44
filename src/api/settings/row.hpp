#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "api/settings/table.hpp"

namespace raypool::api {

// Writes the table's rows. Each call after `add` says more of that row; see Setting.
class Rows {
public:
    // The rows that follow have this heading, these commands and this effect, unless they say so.
    void group(const char* title, std::vector<JobKind> kinds, Shapes shapes) {
        group_ = {.group = title, .shapes = shapes, .kinds = std::move(kinds)};
    }

    Rows& add(const char* name, const char* valueName, const char* help, Setting type) {
        Setting& row = rows_.emplace_back(std::move(type));
        row.name = row.storedName = name;
        row.valueName = valueName;
        if (row.valueName.empty()) row.valueName = fmt::to_string(fmt::join(row.words, "|"));
        row.help = help;
        row.group = group_.group;
        row.shapes = group_.shapes;
        row.kinds = group_.kinds;
        if (row.type != SettingType::Flag)
            row.defaultText = fmt::to_string(fmt::join(row.write(defaultJob()), ","));
        return *this;
    }

    Rows& byDefault(const char* text) { return with(&Setting::defaultText, text); }
    Rows& shapes(Shapes what) { return with(&Setting::shapes, what); }
    Rows& of(std::vector<JobKind> kinds) { return with(&Setting::kinds, std::move(kinds)); }
    Rows& way(const char* name) { return with(&Setting::way, name); }
    Rows& required() { return with(&Setting::isRequired, true); }
    Rows& argument() { return with(&Setting::isArgument, true); }
    Rows& hidden() { return with(&Setting::isHidden, true); }
    Rows& unsaved() { return with(&Setting::isSaved, false); }

    // Only for settings that release 0.1 stored so.
    Rows& alwaysStored() { return with(&Setting::isAlwaysStored, true); }
    Rows& storedAs(const char* name, std::string (*text)(const Job&)) {
        return with(&Setting::storedName, name).with(&Setting::stored, text);
    }

    template <typename Member, typename Value>
    Rows& with(Member Setting::*member, Value value) {
        rows_.back().*member = std::move(value);
        return *this;
    }

    std::vector<Setting> take() && { return std::move(rows_); }

private:
    Setting group_;
    std::vector<Setting> rows_;
};

}  // namespace raypool::api
