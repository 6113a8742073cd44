#pragma once

#include <filesystem>

namespace raypool::image {

enum class Integrity {
    Whole,
    Damaged,  // empty, cut short, zeroed or failing its checksums
    OtherKind,
};

// Of a file that is named as a PNG, a JPEG, a WebP, an EXR or a NumPy array. It reads all of it,
// and throws InvalidInput if it cannot.
Integrity checkIntegrity(const std::filesystem::path& path);

}  // namespace raypool::image
