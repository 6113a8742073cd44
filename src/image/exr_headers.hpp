#pragma once

#include <filesystem>

namespace raypool::image {

// OpenEXR's C++ readers allocate whatever a header asks for as they open a file, so this must pass
// first. Throws InvalidInput with the reason; the caller adds the name.
void checkExrHeaders(const std::filesystem::path& path);

}  // namespace raypool::image
