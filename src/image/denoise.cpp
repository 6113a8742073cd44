#include "image/denoise.hpp"

#include <algorithm>
#include <array>

#include "core/workers.hpp"
#include "image/oidn.hpp"

namespace raypool::image {
namespace {

// Whether `holds` for the RGBA of every pixel within two of the one at `index`.
template <typename Test>
bool holdsAround(const Image& picture, size_t index, Test holds) {
    constexpr size_t kReach = 2;
    const size_t x = index % picture.width;
    const size_t y = index / picture.width;
    for (size_t j = y - std::min(y, kReach); j <= y + kReach && j < picture.height; ++j) {
        for (size_t i = x - std::min(x, kReach); i <= x + kReach && i < picture.width; ++i) {
            if (!holds(&picture.rgba[4 * (j * picture.width + i)])) return false;
        }
    }
    return true;
}

// Alpha is as noisy as colour at outlines and in the ground's shadow, and clean colour over noisy
// alpha would speckle. The guides are 0 on the ground, so they would only mislead here.
bool denoiseAlpha(const Image& noisy, Image& clean, const std::function<bool()>& keepGoing) {
    const size_t pixels = noisy.rgba.size() / 4;
    const bool isTinted = !clean.transmittance.empty();
    std::vector<float> passed = clean.transmittance;
    passed.reserve(3 * pixels);
    for (size_t i = 0; i < pixels && !isTinted; ++i)
        passed.insert(passed.end(), 3, 1 - noisy.rgba[4 * i + 3]);
    if (std::ranges::all_of(passed, [](float share) { return share == 0; })) return true;
    if (!runOidn({noisy.width, noisy.height, {passed.data()}, {}, {}, keepGoing})) return false;

    // The filter spills a little everywhere, but what is clear or solid must stay exactly so.
    for (size_t i = 0; i < pixels; ++i) {
        float* pixel = &clean.rgba[4 * i];
        if (!holdsAround(noisy, i, [&](const float* other) { return other[3] == pixel[3]; })) {
            float* shares = &passed[3 * i];
            for (size_t c = 0; c < 3; ++c) shares[c] = std::clamp(shares[c], 0.0f, 1.0f);
            pixel[3] = 1 - (isTinted ? (shares[0] + shares[1] + shares[2]) / 3 : shares[1]);
            if (isTinted) std::copy_n(shares, 3, &clean.transmittance[3 * i]);
        }
        const auto isDark = [](const float* p) { return p[0] == 0 && p[1] == 0 && p[2] == 0; };
        if (pixel[3] < 1 && holdsAround(noisy, i, isDark)) std::fill_n(pixel, 3, 0.0f);
    }
    return true;
}

// Such a picture has no noise, and the network would only stain it.
bool isOneColour(const Image& picture) {
    for (size_t i = 0; i < picture.rgba.size(); ++i) {
        if (i % 4 != 3 && picture.rgba[i] != picture.rgba[i % 4]) return false;
    }
    return true;
}

using GuideNames = std::array<const char*, 6>;

std::vector<float> interleaveGuides(const Image& image, const GuideNames& names) {
    std::vector<const float*> planes;
    for (const char* name : names) {
        const auto found = std::ranges::find(image.channels, name, &Channel::name);
        if (found == image.channels.end()) return {};
        planes.push_back(found->values.data());
    }
    std::vector<float> guides(2 * image.rgba.size());
    forEachInParallel(image.height, [&](size_t row) {
        for (size_t i = row * image.width; i < (row + 1) * image.width; ++i) {
            for (size_t c = 0; c < 6; ++c) guides[8 * i + c + c / 3] = planes[c][i];
        }
    });
    return guides;
}

}  // namespace

std::vector<float> guidesOf(const Image& image) {
    std::vector<float> guides = interleaveGuides(
        image, {"guides.R", "guides.G", "guides.B", "guides.X", "guides.Y", "guides.Z"});
    if (!guides.empty()) return guides;
    return interleaveGuides(
        image, {"basecolor.R", "basecolor.G", "basecolor.B", "normal.X", "normal.Y", "normal.Z"});
}

bool denoiseOnHost(Image& image, const std::function<bool()>& keepGoing) {
    loadOidn();
    const Image noisy{image.width, image.height, image.rgba};
    std::vector<float> guides = guidesOf(image);
    OidnJob job{image.width, image.height, {image.rgba.data(), 4 * sizeof(float)},
                {},          {},           keepGoing};
    if (!guides.empty()) {
        job.albedo = {guides.data(), 8 * sizeof(float)};
        job.normal = {guides.data() + 4, 8 * sizeof(float)};
    }
    return (isOneColour(image) || runOidn(job)) && denoiseAlpha(noisy, image, keepGoing);
}

}  // namespace raypool::image
