#include "cli/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "raypool/error.hpp"

namespace raypool::cli {

std::string printable(std::string_view text) {
    std::string shown;
    // fmt would escape quotes and backslashes too, which are harmless and common in paths.
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of("\"\\", start), text.size());
        const std::string quoted = fmt::format("{:?}", text.substr(start, end - start));
        shown.append(quoted, 1, quoted.size() - 2).append(text.substr(end, 1));
        start = end + 1;
    }
    return shown;
}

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
