#include "apps/cli/terminal.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "raypool/options.hpp"

namespace raypool::cli {

std::string withFlags(std::string_view message, const Job* job) {
    return spellSettings(message, [&](std::string_view name, std::string_view value) {
        if (!value.empty()) return fmt::format("--{} {}", name, value);
        if (job != nullptr) {
            const auto given = job->given.find(name);
            if (given != job->given.end() && !given->second.empty()) return given->second;
        }
        const Setting& setting = findSetting(name);
        return setting.isArgument ? setting.valueName : "--" + setting.name;
    });
}

void say(Tone tone, std::string_view message) {
    constexpr std::array kLabels{"", "hint: ", "interrupted; ", "warning: ", "failed: "};
    say(kLabels.at(static_cast<size_t>(tone)), message);
}

void say(std::string_view label, std::string_view message) {
    // A log that cannot be written is no reason to stop a render, so failure is ignored.
    std::fputs(fmt::format("raypool: {}{}\n", label, printable(withFlags(message))).c_str(),
               stderr);
}

void printResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error(ErrorCode::CannotWrite,
                    "cannot write standard output: " + std::generic_category().message(errno));
    }
}

}  // namespace raypool::cli
