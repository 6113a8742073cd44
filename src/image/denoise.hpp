#pragma once

#include <functional>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

// An albedo and a normal for each pixel, each as three floats and then a 0. They are the AOV
// `guides`, or else `basecolor` and `normal`. Empty if the image has neither.
std::vector<float> guidesOf(const Image& image);

// With Open Image Denoise's own library. If `keepGoing` is set, any thread may ask it. Once it says
// no, this returns false and leaves the image half done.
bool denoiseOnHost(Image& image, const std::function<bool()>& keepGoing = {});

}  // namespace raypool::image
