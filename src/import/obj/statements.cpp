#include "import/obj/statements.hpp"

#include "core/letters.hpp"
#include "core/limits.hpp"
#include "import/text.hpp"

namespace raypool::importer::obj {
namespace {

bool takesName(std::string_view keyword) {
    if (keyword.size() <= 2) return keyword == "o" || keyword == "g";
    return keyword.starts_with("map_") || keyword.find("mtl") != std::string_view::npos ||
           keyword == "bump" || keyword == "norm" || keyword == "disp" || keyword == "refl";
}

// Microsoft's C library prints NaN as "1.#QNAN".
std::string_view numbersBeforeComment(std::string_view text) {
    size_t at = text.find('#');
    while (at > 0 && at < text.size() - 1 && text[at - 1] == '.' && !isBlank(text[at + 1])) {
        at = text.find('#', at + 1);
    }
    return trimmed(text.substr(0, at));
}

// Takes off the backslash that continues a line, if there is one. In a name it must stand apart,
// since many letters of Shift-JIS, GBK and Big5 end in its byte.
bool takeContinuation(std::string_view& line, bool isName) {
    const std::string_view text = isName ? nameBefore(Comment::Possible, line) : line;
    if (!text.ends_with('\\')) return false;
    if (isName && text.size() > 1 && !isBlank(text[text.size() - 2])) return false;
    line = trimmed(text.substr(0, text.size() - 1));
    return true;
}

}  // namespace

void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit) {
    refuseAllButText(text);
    text = text.substr(0, text.find_last_not_of('\0') + 1);

    const bool endsInLine = !text.ends_with('\n') && !text.ends_with('\r');
    std::string joined;
    for (size_t line = 1; !text.empty(); ++line) {
        std::string_view rest = withoutByteOrderMark(takeLine(text));
        Statement statement{line, lowerCase(takeWord(rest))};
        if (statement.keyword.empty() || statement.keyword.starts_with('#')) continue;

        const bool isName = takesName(statement.keyword);
        const auto tidy = isName ? trimmed : numbersBeforeComment;
        joined.clear();
        for (rest = tidy(rest); takeContinuation(rest, isName); ++line) {
            joined.append(rest).append(" ");
            rest = tidy(takeLine(text));
        }
        statement.rest = joined.empty() ? rest : trimmed(joined.append(rest));
        statement.unfinished = endsInLine && text.empty();
        visit(statement);
    }
}

std::string headerOf(std::string_view text) {
    std::string header;
    for (text = withoutByteOrderMark(text.substr(0, kStartBytes)); !text.empty();) {
        std::string_view line = trimmed(takeLine(text));
        if (!line.empty() && !line.starts_with('#')) break;
        while (!line.empty()) header.append(lowerCase(takeWord(line))).append(" ");
    }
    return header;
}

std::string_view nameBefore(Comment comment, std::string_view text) {
    for (size_t at = 0; (at = text.find('#', at)) != std::string_view::npos; ++at) {
        if (at > 0 && !isBlank(text[at - 1])) continue;
        const char after = at + 1 < text.size() ? text[at + 1] : ' ';
        const bool possible = at > 0 && (after < '0' || after > '9');
        if (isBlank(after) || (comment == Comment::Possible && possible)) {
            return trimmed(text.substr(0, at));
        }
    }
    return text;
}

std::string_view unquoted(std::string_view name) {
    const bool quoted = name.size() >= 2 && name.starts_with('"') && name.ends_with('"');
    return quoted ? name.substr(1, name.size() - 2) : name;
}

std::string_view nameIn(const Statement& statement) {
    if (statement.rest.size() > limits::kNameBytes) {
        statement.refuse("the name is past the limit of {} bytes", limits::kNameBytes);
    }
    return statement.rest;
}

}  // namespace raypool::importer::obj
