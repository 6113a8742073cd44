#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

// Intel Open Image Denoise 2. It is loaded at run time, so raypool builds and renders without it.
namespace raypool::image {

// Three floats at the start of every `pixelBytes`.
struct OidnPlane {
    float* values = nullptr;
    size_t pixelBytes = 3 * sizeof(float);
};

struct OidnJob {
    uint32_t width = 0;
    uint32_t height = 0;
    OidnPlane colour;  // filtered in place
    OidnPlane albedo;  // this and `normal`: both or neither
    OidnPlane normal;
    std::function<bool()> keepGoing;  // if it is set, any thread may ask it
};

bool hasOidn();

// Both throw Error, with how to get the library if that is the cause.
void loadOidn();
bool runOidn(const OidnJob& job);  // false if it was told to stop

}  // namespace raypool::image
