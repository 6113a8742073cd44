#pragma once

#include <string_view>

namespace raypool {

// Throws InvalidInput if `text` nests arrays and objects past the limit.
void checkJsonNesting(std::string_view text);

// Throws InvalidInput with a line made from the message of nlohmann-json's parser, which stopped
// after `bytesRead`; 0 if that is not known.
[[noreturn]] void refuseJson(std::string_view text, std::string_view parserMessage,
                             size_t bytesRead);

// Parses a file's text as `Json`, one of nlohmann-json's types. Throws InvalidInput with the
// reason; the caller adds the file's name.
template <typename Json>
Json parseJson(std::string_view text, bool allowComments = false) {
    checkJsonNesting(text);
    try {
        return Json::parse(text, nullptr, /*allow_exceptions=*/true, allowComments);
    } catch (const typename Json::parse_error& error) {
        refuseJson(text, error.what(), error.byte);
    } catch (const typename Json::exception& error) {
        refuseJson(text, error.what(), 0);
    }
}

}  // namespace raypool
