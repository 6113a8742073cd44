#include "import/obj/statements.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/letters.hpp"
#include "core/limits.hpp"
#include "import/text.hpp"

namespace raypool::importer::obj {
namespace {

std::string_view takeLine(std::string_view& text) {
    const auto length = static_cast<size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

bool takesName(std::string_view keyword) {
    return keyword.starts_with("map_") || keyword.find("mtl") != std::string_view::npos ||
           keyword == "o" || keyword == "g" || keyword == "bump" || keyword == "norm";
}

// Not every # begins a comment: exporters write names such as "Material #25" and "#ff0000", and
// Microsoft's C library prints NaN as "1.#QNAN".
bool beginsComment(std::string_view text, size_t at, bool isName) {
    const char before = at > 0 ? text[at - 1] : '\0';
    const char after = at + 1 < text.size() ? text[at + 1] : ' ';
    if (!isName) return before != '.' || isBlank(after);
    if (at == 0) return isBlank(after);
    return isBlank(before) && (after < '0' || after > '9');
}

std::string_view withoutComment(std::string_view text, bool isName) {
    text = trimmed(text);
    size_t at = text.find('#');
    while (at != std::string_view::npos && !beginsComment(text, at, isName)) {
        at = text.find('#', at + 1);
    }
    return trimmed(text.substr(0, at));
}

}  // namespace

void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit) {
    refuseAllButText(text);
    text = text.substr(0, text.find_last_not_of('\0') + 1);

    const bool endsInLine = !text.ends_with('\n') && !text.ends_with('\r');
    std::string joined;
    for (size_t line = 1; !text.empty(); ++line) {
        std::string_view first = withoutByteOrderMark(takeLine(text));
        Statement statement{line, lowerCase(takeWord(first))};
        if (statement.keyword.empty() || statement.keyword.starts_with('#')) continue;

        const bool isName = takesName(statement.keyword);
        joined = withoutComment(first, isName);
        for (; joined.ends_with('\\'); ++line) {
            joined.pop_back();
            if (!joined.ends_with(' ')) joined += ' ';
            joined += withoutComment(takeLine(text), isName);
        }
        statement.rest = trimmed(joined);
        statement.unfinished = endsInLine && text.empty();
        visit(statement);
    }
}

std::string_view takeWord(std::string_view& text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    const std::string_view word(text.begin(), std::ranges::find_if(text, isBlank));
    text.remove_prefix(word.size());
    return word;
}

std::string_view unquoted(std::string_view name) {
    const bool quoted = name.size() >= 2 && name.starts_with('"') && name.ends_with('"');
    return quoted ? name.substr(1, name.size() - 2) : name;
}

std::string_view nameIn(const Statement& statement) {
    if (statement.rest.size() > limits::kNameBytes) {
        statement.refuse("the name is past the limit of {} bytes", limits::kNameBytes);
    }
    return unquoted(statement.rest);
}

bool appendNumber(std::string_view word, std::string& tidy) {
    std::string number(word.starts_with('+') ? word.substr(1) : word);
    std::ranges::replace(number, ',', '.');
    double value = 0;
    const char* end = number.data() + number.size();
    const char* stop = std::from_chars(number.data(), end, value).ptr;
    if (stop == number.data() || (stop != end && *stop != '#')) return false;
    tidy += ' ';
    tidy += stop == end && std::isfinite(value) ? std::string_view(number) : "1e99";
    return true;
}

size_t appendNumbers(const Statement& statement, size_t least, std::string& tidy) {
    size_t count = 0;
    for (std::string_view rest = statement.rest; !rest.empty(); ++count) {
        const std::string_view word = takeWord(rest);
        if (!appendNumber(word, tidy)) statement.refuse("{} is not a number", inQuotes(word));
    }
    if (count < least) {
        statement.refuse("{} has {} of its {} numbers", statement.keyword, count, least);
    }
    return count;
}

}  // namespace raypool::importer::obj
