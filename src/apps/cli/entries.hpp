#pragma once

#include <fmt/ranges.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batch/description.hpp"
#include "batch/job.hpp"

namespace raypool::cli {

// What is not set is left out, so stored work outlives the arrival of new options.
struct Entries {
    batch::Description all;

    template <typename Value>
    void add(const char* name, const Value& value) {
        all[name] = fmt::format("{}", value);
    }
    template <typename Value>
    void add(const char* name, const std::optional<Value>& value) {
        if (value) add(name, *value);
    }
    void add(const char* name, const std::string& text) { all[name] = fmt::format("{:?}", text); }
    void add(const char* name, const batch::Span& span) {
        all[name] = fmt::format("{}:{}", span.lowest, span.highest);
    }
    void add(const char* name, bool flag) {
        if (flag) all[name] = "set";
    }
    template <typename Item>
    void add(const char* name, const std::vector<Item>& list) {
        if (!list.empty()) all[name] = fmt::format("{}", list);
    }
    template <typename Enum>
    void addChoice(const char* name, Enum value, std::span<const std::string_view> names) {
        all[name] = names[static_cast<size_t>(value)];
    }
};

std::string cameraSummary(const Camera& camera);
void addLoading(Entries& entries, const LoadOptions& load);
void addSettings(Entries& entries, const RenderSettings& settings);

}  // namespace raypool::cli
