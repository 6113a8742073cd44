#pragma once

#include <string>
#include <string_view>

namespace raypool::cli {

// `text` with its control characters and invalid UTF-8 spelled out, as in \x1b, so that a name
// from a file can neither steer a terminal nor forge a line.
std::string printable(std::string_view text);

// One line on standard error: the program's name, `label`, and `message` made printable.
void say(std::string_view label, std::string_view message);

// A command's result, on standard output. Throws CannotWrite.
void printResult(std::string_view text);

}  // namespace raypool::cli
