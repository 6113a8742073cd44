#include "image/brightness.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace raypool::image {
namespace {

// The neutral curve shows these as 8 and 250 of 255.
constexpr float kLooksBlack = 0.02f;
constexpr float kLooksWhite = 2;

}  // namespace

Brightness judgeBrightness(const Image& picture, float exposureStops) {
    const float gain = std::exp2(exposureStops);
    double covered = 0;
    double visible = 0;
    double white = 0;
    std::vector<float> lit;
    for (size_t first = 0; first < picture.rgba.size(); first += 4) {
        const float* p = &picture.rgba[first];
        if (p[3] <= 0) continue;
        ++covered;
        const float luminance = gain * (0.2126f * p[0] + 0.7152f * p[1] + 0.0722f * p[2]) / p[3];
        if (luminance > 0) lit.push_back(luminance);
        if (luminance >= kLooksBlack) ++visible;
        if (luminance >= kLooksWhite) ++white;
    }
    using enum Brightness::Verdict;
    if (covered == 0) return {Empty};
    if (lit.empty()) return {Black};
    const auto median = lit.begin() + std::ssize(lit) / 2;
    std::ranges::nth_element(lit, median);
    // A small, well-lit model before a black background is fine, and a dim room's windows do not
    // save it. Likewise a burnt-out model is white, however much black lies around it.
    const double leastVisibleShare = *median < kLooksBlack ? 0.1 : 0.005;
    if (visible < leastVisibleShare * covered) return {Black, *median};
    return {white > 0.8 * static_cast<double>(lit.size()) ? White : Fine, *median};
}

}  // namespace raypool::image
