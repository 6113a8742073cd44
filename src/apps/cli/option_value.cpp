#include "apps/cli/option_value.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "raypool/error.hpp"

namespace raypool::cli {
namespace {

bool conflict(const Option& a, const Option& b) {
    return !a.way.empty() && !b.way.empty() && a.way != b.way;
}

std::vector<OptionValue> withConfig(const Command& command, const std::vector<OptionValue>& typed) {
    std::vector<OptionValue> all = typed;
    const auto config = std::ranges::find_if(
        typed, [](const OptionValue& given) { return given.option->name == kConfigOption; });
    if (config == typed.end() || config->text.empty()) return all;
    for (const OptionValue& filed : readConfig(config->text, command)) {
        const bool overruled = std::ranges::any_of(typed, [&](const OptionValue& given) {
            return given.option == filed.option || conflict(*given.option, *filed.option);
        });
        if (!overruled) all.push_back(filed);
    }
    return all;
}

void checkConflicts(const std::vector<OptionValue>& all) {
    for (const OptionValue& a : all) {
        if (a.option->way.empty()) continue;  // as are the thousands of scenes of a batch
        for (const OptionValue& b : all) {
            if (!conflict(*a.option, *b.option)) continue;
            throw Error(ErrorCode::InvalidArgument,
                        fmt::format("{} cannot be used with {}: choose {} or {}", a.place, b.place,
                                    a.option->way, b.option->way));
        }
    }
}

void checkRequired(const Command& command, const std::vector<OptionValue>& all) {
    for (const OptionGroup& group : command.groups) {
        for (const Option& option : group.options) {
            if (!option.required || std::ranges::count(all, &option, &OptionValue::option) > 0)
                continue;
            throw Error(ErrorCode::InvalidArgument,
                        fmt::format("{} is required; see 'raypool {} --help'", spelling(option),
                                    command.name));
        }
    }
}

void applyValue(const OptionValue& given) try {
    if (given.text.empty()) throw Error(ErrorCode::InvalidArgument, "the value is empty");
    given.option->set(given.text);
    if (given.option->isFromConfig) *given.option->isFromConfig = given.isFromConfig;
} catch (const Error& cause) {
    throw Error(cause.code(), fmt::format("{}: {}", given.place, cause.what()));
}

}  // namespace

std::string spelling(const Option& option) {
    return option.positional ? option.valueName : "--" + option.name;
}

void applyOptions(const Command& command, const std::vector<OptionValue>& typed) {
    const std::vector<OptionValue> all = withConfig(command, typed);
    for (const OptionValue& given : all) applyValue(given);
    checkConflicts(all);
    checkRequired(command, all);
}

}  // namespace raypool::cli
