#include <algorithm>
#include <functional>
#include <vector>

#include "image/channels.hpp"
#include "image/oidn.hpp"
#include "image/pixels.hpp"
#include "raypool/image.hpp"

namespace raypool {
namespace {

// The pixels that show neither a surface nor the environment.
std::vector<size_t> findOpenPixels(const Image& picture, const std::vector<float>& normals) {
    const auto isZero = [](const float* v) { return v[0] == 0 && v[1] == 0 && v[2] == 0; };
    std::vector<size_t> open;
    for (size_t i = 0; i < picture.rgba.size() / 4; ++i) {
        const bool missed =
            normals.empty() ? picture.rgba[4 * i + 3] == 0 : isZero(&normals[3 * i]);
        if (missed && isZero(&picture.rgba[4 * i])) open.push_back(i);
    }
    return open;
}

// There, an alpha that varies is the ground's shadow, and as noisy as any light.
void denoiseShadows(Image& picture, const std::vector<size_t>& open, image::OidnJob job) {
    const auto alphaAt = [&](size_t i) { return picture.rgba[4 * i + 3]; };
    if (std::ranges::adjacent_find(open, std::not_equal_to(), alphaAt) == open.end()) return;
    std::vector<float> light;
    light.reserve(picture.rgba.size() / 4 * 3);
    for (size_t i = 3; i < picture.rgba.size(); i += 4) {
        light.insert(light.end(), 3, 1 - picture.rgba[i]);
    }
    job.colour = {light.data()};
    image::runOidn(job);
    for (const size_t i : open)
        picture.rgba[4 * i + 3] = std::clamp(1 - light[3 * i + 1], 0.0f, 1.0f);
}

}  // namespace

void checkDenoiser() {
    image::loadOidn();
}

Image denoise(Image image) {
    image::checkPixels(image);
    std::vector<float> albedos = image::interleaveAov(image, "basecolor");
    std::vector<float> normals = image::interleaveAov(image, "normal");
    image::OidnJob job{image.width, image.height, {image.rgba.data(), 4 * sizeof(float)}};
    if (!albedos.empty() && !normals.empty()) {
        job.albedo = {albedos.data()};
        job.normal = {normals.data()};
    }
    const std::vector<size_t> open = findOpenPixels(image, normals);
    image::runOidn(job);
    // The filter spills a little light, which would glow once the picture is composited.
    for (const size_t i : open) std::fill_n(&image.rgba[4 * i], 3, 0.0f);
    denoiseShadows(image, open, job);
    return image;
}

}  // namespace raypool
