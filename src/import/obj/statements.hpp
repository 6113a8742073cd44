#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "import/messages.hpp"

// The line syntax that OBJ and MTL share. tinyobjloader trips on much of what exporters write and
// reads a bad number as 0, so it is given only statements that were tidied and checked here.
namespace raypool::importer::obj {

struct Statement {
    size_t line = 0;          // where it begins, from 1
    std::string keyword;      // in lower case
    std::string_view rest;    // trimmed, with no comment
    bool unfinished = false;  // no line ending follows, as in a file that was cut short

    template <typename... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> fault, Args&&... args) const {
        importer::refuse("line {}: {}{}", line, fmt::format(fault, std::forward<Args>(args)...),
                         unfinished ? "; the file ends in this line and may be cut short" : "");
    }
};

// Accepts any line ending, a byte-order mark, comments, and lines continued by a backslash.
void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit);

// Removes the first word of `text` and returns it; it is empty at the end.
std::string_view takeWord(std::string_view& text);

// A name with any quotes around it taken off.
std::string_view unquoted(std::string_view name);

// That of an object, a group or a material. Refuses one past the limit.
std::string_view nameIn(const Statement& statement);

// Appends a space and `word` as tinyobjloader reads numbers, or returns false if it is none.
// A decimal comma becomes a point, and any spelling of NaN or infinity becomes infinite.
bool appendNumber(std::string_view word, std::string& tidy);

// Appends all the statement's words as numbers, and returns how many. Refuses fewer than `least`.
size_t appendNumbers(const Statement& statement, size_t least, std::string& tidy);

}  // namespace raypool::importer::obj
