#pragma once

#include <string>
#include <string_view>

#include "raypool/error.hpp"

namespace raypool {

// A file's own text, made printable, and cut if it is too long for a message.
std::string excerpt(std::string_view text);

}  // namespace raypool
