#include "apps/cli/terminal.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "raypool/error.hpp"

namespace raypool::cli {

void say(std::string_view label, std::string_view message) {
    // A log that cannot be written is no reason to stop a render, so failure is ignored.
    std::fputs(fmt::format("raypool: {}{}\n", label, printable(message)).c_str(), stderr);
}

void printResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error(ErrorCode::CannotWrite,
                    "cannot write standard output: " + std::generic_category().message(errno));
    }
}

}  // namespace raypool::cli
