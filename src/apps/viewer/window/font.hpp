#pragma once

#include <span>

namespace raypool::viewer {

// The bytes of DejaVu Sans, which the build takes from the system. So the panel looks the same on
// a machine with no fonts.
std::span<const unsigned char> panelFont();

}  // namespace raypool::viewer
