#include "render/exposure.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "pool/reducer.hpp"

namespace raypool::render {
namespace {

constexpr uint32_t kMeter[] = {
#include "spirv/meter.inc"
};

constexpr size_t kMostMetered = size_t{1} << 21;
constexpr double kMiddleGrey = 0.18;
// Lamps and windows: this share of the lit pixels counts as no brighter than the rest's brightest.
constexpr double kHighlightShare = 0.1;
// Anything so far below the highlights is background, and shows as black at any sound exposure.
constexpr float kRangeStops = 10;
constexpr float kPrecisionStops = 1.0f / 64;
constexpr float kMostStops = 100;  // that a display takes
constexpr float kBeyondFloats = 512;

// Of the values from `darkest` up, each lowered to at most `brightest`.
using Summarise = std::function<pool::Summary(float darkest, float brightest)>;

// The log luminance of the pixels that show light, or of evenly spaced ones in a large picture.
std::vector<float> stopsOf(const Image& picture) {
    const size_t pixels = picture.rgba.size() / 4;
    std::vector<float> stops;
    for (size_t i = 0; i < pixels; i += (pixels / kMostMetered) | 1) {
        const float* rgba = &picture.rgba[4 * i];
        const double light = 0.2126 * rgba[0] + 0.7152 * rgba[1] + 0.0722 * rgba[2];
        if (light > 0 && rgba[3] > 0 && std::isfinite(light + rgba[3])) {
            stops.push_back(static_cast<float>(std::log2(light / rgba[3])));
        }
    }
    return stops;
}

float exposureFrom(const Summarise& summarise) {
    const pool::Summary all = summarise(-kBeyondFloats, kBeyondFloats);
    float highlights = all.least;
    for (float above = all.most; above - highlights > kPrecisionStops;) {
        const float middle = (highlights + above) / 2;
        const bool tooLow = summarise(middle, middle).count > kHighlightShare * all.count;
        (tooLow ? highlights : above) = middle;
    }
    const pool::Summary typical = summarise(highlights - kRangeStops, highlights + kPrecisionStops);
    const double stops = std::log2(kMiddleGrey) - 1.0 * typical.sum / typical.count;
    return std::clamp(static_cast<float>(stops), -kMostStops, kMostStops);
}

pool::Summary summariseOnHost(const std::vector<float>& stops, float darkest, float brightest) {
    pool::Summary summary{.least = kBeyondFloats, .most = -kBeyondFloats};
    double sum = 0;
    for (const float pixel : stops) {
        if (pixel < darkest) continue;
        const float value = std::min(pixel, brightest);
        ++summary.count;
        sum += value;
        summary.least = std::min(summary.least, value);
        summary.most = std::max(summary.most, value);
    }
    summary.sum = static_cast<float>(sum);
    return summary;
}

}  // namespace

float meterExposure(const Image& picture, const gpu::Device* device) {
    const std::vector<float> stops = stopsOf(picture);
    if (stops.empty()) return 0;
    if (device == nullptr) return exposureFrom(std::bind_front(summariseOnHost, std::cref(stops)));

    gpu::Queue queue(*device);
    const gpu::Buffer onDevice = queue.upload(stops, "the picture's brightness");
    pool::Reducer reducer(queue, kMeter);
    return exposureFrom([&](float darkest, float brightest) {
        const struct {
            pool::PoolPointer stops;
            float darkest;
            float brightest;
        } source{onDevice.address(), darkest, brightest};
        return reducer.reduce(stops.size(), source);
    });
}

}  // namespace raypool::render
