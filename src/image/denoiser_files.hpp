#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

// What tools/install-denoiser leaves for raypool. docs/denoising.md says where it is sought.
namespace raypool::image {

// Open Image Denoise's library. It may be a bare name, for the system to find.
std::filesystem::path oidnLibraryPath();

// Two trained networks, in that library's TZA format.
struct OidnWeights {
    std::vector<uint8_t> guided;  // for a colour with an albedo and a normal
    std::vector<uint8_t> plain;
};

// Throws InvalidInput if the file cannot be read or is damaged.
OidnWeights readOidnWeights(const std::filesystem::path& file);

// Those that are installed, which last for good; null if there are none. Throws likewise.
const OidnWeights* installedOidnWeights();

}  // namespace raypool::image
