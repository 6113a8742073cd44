#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/image.hpp"

// The AOVs `depth` and `id` as 16-bit grey PNGs. A `depthScale` is the metres of one step.
namespace raypool::image {

constexpr double kMillimetre = 0.001;

// One such file, which holds one channel.
struct AovPng {
    std::string_view name;  // as in NAME.depth.png
    std::string_view channel;
};

// The files of these AOVs, some of which may have none.
std::vector<AovPng> aovPngsOf(const std::vector<std::string_view>& aovs);
bool fitsInPngs(std::string_view aov);

// A millimetre if that gives `farthest` from 655 to 65,535 steps, and else the finest power of ten
// that reaches it.
double chooseDepthScale(double farthest);

// A value that does not fit becomes 0, as one that a sensor cannot measure does. A depth's file has
// its scale as the text `metresPerUnit`.
std::vector<uint8_t> encodeAovPng(const Image& image, const AovPng& png, double depthScale);

// A warning if that befalls any value, and else nothing.
std::string lossInAovPng(const Image& image, const AovPng& png, double depthScale);

}  // namespace raypool::image
