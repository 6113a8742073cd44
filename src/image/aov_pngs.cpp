#include "image/aov_pngs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "image/png.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

constexpr double kLastStep = UINT16_MAX;

const std::vector<float>& valuesFor(const Image& image, const AovPng& png) {
    const auto found = std::ranges::find(image.channels, png.channel, &Channel::name);
    if (found != image.channels.end()) return found->values;
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("the picture has no channel {}", png.channel));
}

// Only nothing becomes 0. It is negative if the value does not fit.
int32_t stepsOf(float value, double scale) {
    if (value == 0) return 0;
    const double steps = value / scale + 0.5;
    return value > 0 && steps < kLastStep + 1 ? std::max(static_cast<int32_t>(steps), 1) : -1;
}

bool isDepth(const AovPng& png) {
    return png.name == "depth";
}

}  // namespace

std::vector<AovPng> aovPngsOf(const std::vector<std::string_view>& aovs) {
    std::vector<AovPng> pngs;
    if (std::ranges::count(aovs, "depth") > 0) pngs.push_back({"depth", "depth.Z"});
    if (std::ranges::count(aovs, "id") > 0)
        pngs.insert(pngs.end(), {{"id", "id.object"}, {"material", "id.material"}});
    return pngs;
}

bool fitsInPngs(std::string_view aov) {
    return !aovPngsOf({aov}).empty();
}

double chooseDepthScale(double farthest) {
    const double steps = farthest / kMillimetre;
    if (!(farthest > 0) || (steps >= kLastStep / 100 && steps <= kLastStep)) return kMillimetre;
    // Dividing gives the double that is nearest to 0.0001, and so prints as that.
    const double power = std::ceil(std::log10(farthest / kLastStep));
    return power < 0 ? 1 / std::pow(10, -power) : std::pow(10, power);
}

std::vector<uint8_t> encodeAovPng(const Image& image, const AovPng& png, double depthScale) {
    const std::vector<float>& values = valuesFor(image, png);
    const double scale = isDepth(png) ? depthScale : 1;
    std::vector<uint16_t> steps(values.size());
    for (size_t i = 0; i < steps.size(); ++i)
        steps[i] = static_cast<uint16_t>(std::max(stepsOf(values[i], scale), 0));
    std::vector<uint8_t> file = encodeGreyPng(steps, image.width, image.height);
    if (isDepth(png)) insertPngText(file, "metresPerUnit", fmt::format("{}", scale));
    return file;
}

std::string lossInAovPng(const Image& image, const AovPng& png, double depthScale) {
    const double scale = isDepth(png) ? depthScale : 1;
    const auto lost = std::ranges::count_if(valuesFor(image, png),
                                            [&](float value) { return stepsOf(value, scale) < 0; });
    if (lost == 0) return "";
    if (!isDepth(png))
        return fmt::format(
            "{} pixels have an {} above 65535, and are 0 in its PNG; an EXR would keep them", lost,
            png.channel);
    return fmt::format(
        "{} pixels have a depth outside 0 to {:g} m, and are 0 in its PNG; a larger ‹depth-scale› "
        "reaches farther",
        lost, kLastStep * scale);
}

}  // namespace raypool::image
