#pragma once

#include <optional>
#include <string_view>

#include "core/inputs.hpp"

namespace raypool::importer {

inline std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

inline bool isBlank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

// Removes the first line of `text`, which may end in LF, CR or both, and returns it.
std::string_view takeLine(std::string_view& text);

// Removes the first word of `text` and returns it; it is empty at the end.
std::string_view takeWord(std::string_view& text);

// A decimal comma counts as a point. What programs print for a missing value is NaN.
std::optional<double> numberIn(std::string_view word);

}  // namespace raypool::importer
