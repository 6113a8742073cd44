#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "image/pixels.hpp"
#include "raypool/error.hpp"
#include "raypool/image.hpp"

namespace raypool {
namespace {

void checkComparable(const Image& a, const Image& b) {
    image::checkPixels(a);
    image::checkPixels(b);
    if (a.width != b.width || a.height != b.height) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("the images differ in size: {}x{} and {}x{}", a.width, a.height,
                                b.width, b.height));
    }
}

// The constant keeps black pixels from outweighing the rest.
double relativeSquaredError(double value, double truth) {
    return (value - truth) * (value - truth) / (truth * truth + 0.01);
}

}  // namespace

ImageDifference compareImages(const Image& image, const Image& truth) {
    checkComparable(image, truth);
    double squared = 0;
    double relative = 0;
    double excess = 0;
    double truthSum = 0;
    for (size_t i = 0; i < image.rgba.size(); ++i) {
        if (i % 4 == 3) continue;
        const double a = image.rgba[i];
        const double b = truth.rgba[i];
        squared += (a - b) * (a - b);
        relative += relativeSquaredError(a, b);
        excess += a - b;
        truthSum += b;
    }
    const double count = 3.0 * image.width * image.height;
    return {
        .rmse = std::sqrt(squared / count),
        .relativeMse = relative / count,
        .bias = excess == 0 ? 0 : excess / truthSum,  // two black images have none
    };
}

Image drawDifference(const Image& image, const Image& truth) {
    checkComparable(image, truth);
    Image map{image.width, image.height, std::vector<float>(image.rgba.size(), 1.0f)};
    for (size_t first = 0; first < map.rgba.size(); first += 4) {
        double relativeMse = 0;
        for (size_t i = first; i < first + 3; ++i) {
            relativeMse += relativeSquaredError(image.rgba[i], truth.rgba[i]) / 3;
        }
        // Each channel lights up over one decade of relative error: red at 1%, yellow at 10%,
        // white at 100%. The scale is fixed, so that two maps can be compared.
        const double decades = std::isnan(relativeMse) ? 3 : 3 + std::log10(relativeMse) / 2;
        for (int c = 0; c < 3; ++c) {
            const double heat = std::clamp(decades - c, 0.0, 1.0);
            map.rgba[first + c] = image::linearFromSrgb(static_cast<float>(heat));
        }
    }
    return map;
}

}  // namespace raypool
