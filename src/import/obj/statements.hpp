#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "import/messages.hpp"
#include "import/text.hpp"

// The line syntax that OBJ and MTL share.
namespace raypool::importer::obj {

struct Statement {
    size_t line = 0;      // where it begins, from 1
    std::string keyword;  // in lower case
    // Trimmed. Numbers lose their comment here, but names may hold a # and keep theirs.
    std::string_view rest;
    bool unfinished = false;  // no line ending follows, as in a file that was cut short

    template <typename... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> fault, Args&&... args) const {
        importer::refuse("line {}: {}{}", line, fmt::format(fault, std::forward<Args>(args)...),
                         unfinished ? "; the file ends in this line and may be cut short" : "");
    }
};

// Accepts any line ending, a byte-order mark, comments, and lines continued by a backslash.
void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit);

// The comments with which a file begins, where exporters sign their work. In lower case.
std::string headerOf(std::string_view text);

// In "Paint #A # glossy" the second # is surely a comment's, and the first possibly. One before a
// digit is not, as in "Material #25".
enum class Comment { Sure, Possible };
std::string_view nameBefore(Comment comment, std::string_view text);

// A name with any quotes around it taken off.
std::string_view unquoted(std::string_view name);

// All the rest of an object's, a group's or a material's statement. Refuses one past the limit.
std::string_view nameIn(const Statement& statement);

}  // namespace raypool::importer::obj
