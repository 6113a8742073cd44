#include "core/printable.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypool {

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

std::string excerpt(std::string_view text) {
    constexpr size_t kLongest = 200;
    return printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "..." : "");
}

}  // namespace raypool
