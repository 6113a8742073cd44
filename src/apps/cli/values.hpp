#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "apps/cli/command.hpp"

// For options that are no settings of the library. Each setter keeps a reference to `into`.
namespace raypool::cli {

template <typename Value>
Setter number(Value& into, Interval range) {
    return [&into, range](const std::string& text) { into = Value(parseNumber(text, range)); };
}

template <typename Value>
Setter whole(Value& into, Interval range) {
    return [&into, range](const std::string& text) { into = parseWhole(text, range); };
}

template <typename Value>
Setter verbatim(Value& into) {
    return [&into](const std::string& text) { into = text; };
}

// For a command that needs a Vulkan device, and so does not offer the reference.
inline Option deviceOption(std::string help, Setter set) {
    return {.name = "device",
            .valueName = "WHICH",
            .help = std::move(help),
            .set = std::move(set),
            .words = std::span(findSetting("device").words).first(2)};
}

inline Option flagOption(std::string name, std::string help, bool& into) {
    return {std::move(name), "", std::move(help),
            [&into](const std::string& text) { into = parseFlag(text); }};
}

inline Option fileOption(std::string name, std::string help, std::filesystem::path& into) {
    return {.name = std::move(name),
            .valueName = "FILE",
            .help = std::move(help),
            .set = verbatim(into),
            .namesFile = true};
}

inline Option fileArgument(std::string name, std::string valueName, std::string help,
                           std::filesystem::path& into) {
    Option option = fileOption(std::move(name), std::move(help), into);
    option.valueName = std::move(valueName);
    option.positional = option.required = true;
    return option;
}

}  // namespace raypool::cli
