#include <algorithm>
#include <vector>

#include "image/channels.hpp"
#include "image/oidn.hpp"
#include "image/pixels.hpp"
#include "raypool/image.hpp"

namespace raypool {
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
void denoiseAlpha(const Image& noisy, Image& clean) {
    const size_t pixels = noisy.rgba.size() / 4;
    const bool isTinted = !clean.transmittance.empty();
    std::vector<float> passed = clean.transmittance;
    passed.reserve(3 * pixels);
    for (size_t i = 0; i < pixels && !isTinted; ++i)
        passed.insert(passed.end(), 3, 1 - noisy.rgba[4 * i + 3]);
    if (std::ranges::all_of(passed, [](float share) { return share == 0; })) return;
    image::runOidn({noisy.width, noisy.height, {passed.data()}});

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
}

}  // namespace

void checkDenoiser() {
    image::loadOidn();
}

Image denoise(Image image) {
    image::checkPixels(image);
    const Image noisy{image.width, image.height, image.rgba};
    std::vector<float> albedos = image::interleaveAov(image, "basecolor");
    std::vector<float> normals = image::interleaveAov(image, "normal");
    image::OidnJob job{image.width, image.height, {image.rgba.data(), 4 * sizeof(float)}};
    if (!albedos.empty() && !normals.empty()) {
        job.albedo = {albedos.data()};
        job.normal = {normals.data()};
    }
    image::runOidn(job);
    denoiseAlpha(noisy, image);
    return image;
}

}  // namespace raypool
