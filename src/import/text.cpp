#include "import/text.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

namespace raypool::importer {
namespace {

// Of a word that from_chars did not read to its end.
std::optional<double> oddNumberIn(std::string_view word) {
    if (word == "undefined" || word == "null" || word.find(".#") != std::string_view::npos) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (word.find(',') == std::string_view::npos) return std::nullopt;
    std::string pointed(word);
    std::ranges::replace(pointed, ',', '.');
    return numberIn(pointed);
}

}  // namespace

std::string_view takeLine(std::string_view& text) {
    const auto length = static_cast<size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::string_view takeWord(std::string_view& text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    size_t length = 0;
    while (length < text.size() && !isBlank(text[length])) ++length;
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(length);
    return word;
}

std::optional<double> numberIn(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    if (word.empty()) return std::nullopt;
    double value = 0;
    const auto [stop, fault] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (stop != word.data() + word.size()) return oddNumberIn(word);
    if (fault != std::errc::result_out_of_range) return value;
    const bool tiny = word.find('-', 1) != std::string_view::npos;
    return tiny ? 0 : std::numeric_limits<double>::infinity();
}

}  // namespace raypool::importer
