#include "import/lines.hpp"

#include <cmath>

namespace raypool::importer {

bool Lines::advance() {
    line_ = {};
    // Some programs pad a file's end with zeros, or with DOS's mark.
    while (line_.empty() &&
           unread_.find_first_not_of(std::string_view("\0\x1A", 2)) != std::string_view::npos) {
        const size_t size = unread_.size();
        line_ = takeLine(unread_);
        isUnfinished_ = line_.size() == size;
        ++number_;
        if (comments_ == Comments::AfterHash) line_ = line_.substr(0, line_.find('#'));
        line_ = trimmed(line_);
    }
    return !line_.empty();
}

double Lines::number(std::string_view what) {
    const std::string_view text = word();
    if (text.empty()) refuse("{} lacks a number", what);
    const std::optional<double> value = numberIn(text);
    if (!value) refuse("{} is not a number", inQuotes(text));
    return *value;
}

uint64_t Lines::count(std::string_view what) {
    const double value = number(what);
    if (!(value >= 0 && value <= 0x1p53 && value == std::floor(value))) {
        refuse("{} has {} where a count belongs", what, value);
    }
    return static_cast<uint64_t>(value);
}

}  // namespace raypool::importer
