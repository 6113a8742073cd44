#include "core/json_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace {

// The position of the last character of the string or comment that begins at `start`.
size_t endOfStringOrComment(std::string_view text, size_t start) {
    const std::string_view opening = text.substr(start, 2);
    if (opening == "//") return std::min(text.find_first_of("\r\n", start), text.size());
    if (opening == "/*") return std::min(text.find("*/", start + 2), text.size()) + 1;
    size_t at = start + 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return at;
}

}  // namespace

// The library has no such limit, but it copies and prints by recursion, and takes about 80 bytes
// for each opening bracket.
void checkJsonNesting(std::string_view text) {
    int64_t level = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '/') at = endOfStringOrComment(text, at);
        if (c == ']' || c == '}') --level;
        if ((c == '[' || c == '{') && ++level > limits::kJsonLevels) {
            throw Error(
                ErrorCode::InvalidInput,
                fmt::format("the JSON nests past the limit of {} levels", limits::kJsonLevels));
        }
    }
}

void refuseJson(std::string_view text, std::string_view parserMessage, size_t bytesRead) {
    if (text.empty()) throw Error(ErrorCode::InvalidInput, "the file is empty");
    if (bytesRead > text.size()) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("the JSON is cut short after {} bytes", text.size()));
    }
    // Drops the library's code, and its echo of the input, which may be megabytes long.
    constexpr size_t kLongest = 200;
    std::string_view reason = parserMessage.substr(parserMessage.find("] ") + 2);
    reason = reason.substr(0, std::min(reason.find("; last read"), kLongest));
    // Python writes these for numbers that are not finite.
    const std::string_view rest = bytesRead > 0 ? text.substr(bytesRead - 1) : "";
    const bool notFinite = rest.starts_with("NaN") || rest.starts_with("Infinity");
    throw Error(ErrorCode::InvalidInput,
                fmt::format("this is not valid JSON: {}{}", reason,
                            notFinite ? "; JSON has no NaN or Infinity" : ""));
}

}  // namespace raypool
