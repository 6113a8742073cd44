#pragma once

#include <cstddef>

// Of standard error.
namespace raypool::platform {

// Whether it is a terminal that can erase a line.
bool canRedraw();

// 80 if the system cannot tell.
size_t terminalColumns();

}  // namespace raypool::platform
