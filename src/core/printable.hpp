#pragma once

#include <string>
#include <string_view>

namespace raypool {

// `text` with its control characters and invalid UTF-8 spelled out, as in \x1b, so that a name
// from a file can neither steer a terminal nor forge a line.
std::string printable(std::string_view text);

// The same of a file's own text, cut if it is too long for a message.
std::string excerpt(std::string_view text);

}  // namespace raypool
