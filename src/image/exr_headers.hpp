#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "image/headers.hpp"

namespace raypool::image {

// OpenEXR's C++ readers allocate whatever a header asks for as they open a file, so this must pass
// first. Throws InvalidInput with the reason; the caller adds the name.
void checkExrHeaders(const std::filesystem::path& path);

// Also returns the size of its largest window.
Header checkExrHeaders(std::span<const uint8_t> bytes);

}  // namespace raypool::image
