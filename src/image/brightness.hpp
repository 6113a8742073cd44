#pragma once

#include "raypool/image.hpp"

namespace raypool::image {

struct Brightness {
    enum class Verdict { Fine, Empty, Black, White };
    Verdict verdict = Verdict::Fine;  // Empty: every pixel is transparent
    // The median luminance of the pixels that have any light, once exposed; 0 if there is none.
    float typical = 0;
};

// Whether a picture would look nearly all black, or burnt out wherever it has light.
Brightness judgeBrightness(const Image& picture, float exposureStops);

}  // namespace raypool::image
