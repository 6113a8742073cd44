#include "api/scene_file/toml_text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool::api {
namespace {

constexpr int32_t kFirstByteMark = 0x10FF00;

// Its code, or -1 for a byte that begins none, and its length.
std::pair<int32_t, size_t> firstCharacter(std::string_view text) {
    int32_t code = -1;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
    return {length > 0 ? code : -1, length > 0 ? length : 1};
}

// Where the string that opens at `start` ends.
size_t endOfString(std::string_view text, size_t start) {
    const char quote = text[start];
    const std::string three(3, quote);
    const bool isLong = text.substr(start).starts_with(three);
    for (size_t at = start + (isLong ? 3 : 1); at < text.size(); ++at) {
        if (quote == '"' && text[at] == '\\') {
            ++at;
        } else if (!isLong && text[at] == quote) {
            return at;
        } else if (isLong && text.substr(at).starts_with(three)) {
            return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
        }
    }
    return text.size();
}

// toml++ recurses on each dot of a key. Gives the place of the first that is one too many.
std::optional<size_t> findDeepKey(std::string_view text) {
    uint32_t dots = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') at = endOfString(text, at);
        if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (letter == '.' && ++dots >= limits::kKeyParts) return at;
    }
    return std::nullopt;
}

}  // namespace

toml::table parseToml(const std::string& text, const std::filesystem::path& path) {
    const auto refusal = [&](size_t line, const std::string& fault) {
        return Error(ErrorCode::InvalidArgument,
                     fmt::format("{}:{}: {}", path.string(), line, fault));
    };
    if (const std::optional<size_t> at = findDeepKey(text)) {
        throw refusal(1 + std::ranges::count(std::string_view(text).substr(0, *at), '\n'),
                      fmt::format("a key is past the limit of {} parts", limits::kKeyParts));
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& cause) {
        throw refusal(cause.source().begin.line,
                      fmt::format("not valid TOML in UTF-8 ({})", printable(cause.description())));
    }
}

std::string bytesOfToml(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        const auto [code, length] = firstCharacter(text);
        if (code >= kFirstByteMark) {
            bytes += static_cast<char>(code - kFirstByteMark);
        } else {
            bytes += text.substr(0, length);
        }
        text.remove_prefix(length);
    }
    return bytes;
}

std::string tomlString(std::string_view bytes) {
    std::string text = "\"";
    while (!bytes.empty()) {
        auto [code, length] = firstCharacter(bytes);
        if (code < 0 || code >= kFirstByteMark) {
            text += fmt::format("\\U{:08X}", kFirstByteMark + static_cast<uint8_t>(bytes[0]));
            length = 1;
        } else if (code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 ||
                   code == 0x2029) {
            text += fmt::format("\\u{:04X}", code);
        } else {
            if (code == '"' || code == '\\') text += '\\';
            text += bytes.substr(0, length);
        }
        bytes.remove_prefix(length);
    }
    return text + '"';
}

std::string tomlKey(std::string_view bytes) {
    const bool isBare = !bytes.empty() && std::ranges::all_of(bytes, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '-';
    });
    return isBare ? std::string(bytes) : tomlString(bytes);
}

}  // namespace raypool::api
