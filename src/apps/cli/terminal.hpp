#pragma once

#include <string_view>

#include "core/printable.hpp"

namespace raypool::cli {

// One line on standard error: the program's name, `label`, and `message` made printable.
void say(std::string_view label, std::string_view message);

// A command's result, on standard output. Throws CannotWrite.
void printResult(std::string_view text);

}  // namespace raypool::cli
