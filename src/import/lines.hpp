#pragma once

#include <cstddef>
#include <string_view>

#include "import/messages.hpp"
#include "import/text.hpp"

namespace raypool::importer {

// Steps through the lines and words of a PLY, an STL or an OFF, and knows its place for messages.
class Lines {
public:
    enum class Comments { None, AfterHash };

    explicit Lines(std::string_view text, Comments comments = Comments::None)
        : unread_(withoutByteOrderMark(text)), comments_(comments) {}

    // Goes to the next line that has a word. False at the end of the text.
    bool advance();

    // What is left of this line, trimmed; and all that follows the line.
    std::string_view rest() const { return trimmed(line_); }
    std::string_view unread() const { return unread_; }

    // The next word of this line, or nothing.
    std::string_view word() { return takeWord(line_); }

    void skip(size_t letters) { line_ = rest().substr(letters); }

    // These refuse a word that is missing or of another kind. `what` is as in "a vertex".
    double number(std::string_view what);
    uint64_t count(std::string_view what);

    template <typename... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> fault, Args&&... args) const {
        importer::refuse("line {}: {}{}", number_, fmt::format(fault, std::forward<Args>(args)...),
                         isUnfinished_ ? "; the file ends in this line and may be cut short" : "");
    }

private:
    std::string_view unread_;
    std::string_view line_;
    Comments comments_;
    size_t number_ = 0;
    bool isUnfinished_ = false;  // no line ending follows
};

}  // namespace raypool::importer
