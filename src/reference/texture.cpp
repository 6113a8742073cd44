#include "reference/texture.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

namespace raypool::reference {
namespace {

using scene::Wrap;

constexpr uint32_t kWhite = 65535;

struct TexelGrid {
    uint32_t width;
    uint32_t height;
    Wrap wrapU;
    Wrap wrapV;
};

// `index` is a whole number, but may be too large for any integer type.
size_t wrapIndex(double index, uint32_t size, Wrap wrap) {
    if (index >= 0 && index < size) return static_cast<size_t>(index);
    if (wrap == Wrap::Clamp) return index < 0 ? 0 : size - 1;
    const double period = wrap == Wrap::Repeat ? size : 2.0 * size;
    double place = std::fmod(index, period);
    if (place < 0) place += period;
    return static_cast<size_t>(place < size ? place : period - 1 - place);
}

size_t texelIndex(const TexelGrid& grid, const glm::dvec2& texel) {
    return wrapIndex(texel.y, grid.height, grid.wrapV) * grid.width +
           wrapIndex(texel.x, grid.width, grid.wrapU);
}

// `fetch` gives the linear value of the texel at an index.
glm::dvec4 filterTexels(const TexelGrid& grid, const glm::dvec2& uv, bool nearest,
                        const auto& fetch) {
    const glm::dvec2 place = uv * glm::dvec2(grid.width, grid.height);
    if (nearest) return fetch(texelIndex(grid, glm::floor(place)));
    const glm::dvec2 first = glm::floor(place - 0.5);
    const glm::dvec2 blend = place - 0.5 - first;
    const auto at = [&](int x, int y) { return fetch(texelIndex(grid, first + glm::dvec2(x, y))); };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), blend.x), glm::mix(at(0, 1), at(1, 1), blend.x),
                    blend.y);
}

// Channels from 0 to kWhite, whatever the bitmap's depth.
glm::uvec4 storedTexel(const scene::Bitmap& bitmap, size_t index) {
    if (bitmap.bytesPerChannel == 1) {
        return glm::uvec4(glm::make_vec4(&bitmap.rgba[4 * index])) * (kWhite / 255);
    }
    uint16_t words[4];
    std::memcpy(words, &bitmap.rgba[sizeof words * index], sizeof words);
    return glm::make_vec4(words);
}

// IEC 61966-2-1, for each stored value.
std::vector<double> tabulateSrgb() {
    std::vector<double> linear;
    for (uint32_t stored = 0; stored <= kWhite; ++stored) {
        const double x = static_cast<double>(stored) / kWhite;
        linear.push_back(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
    }
    return linear;
}

}  // namespace

glm::dvec4 readTexture(const scene::Bitmap& bitmap, const scene::Texture& texture,
                       const glm::dvec2& uv, Encoding encoding) {
    static const std::vector<double> linearFromSrgb = tabulateSrgb();
    const auto fetch = [&](size_t index) {
        const glm::uvec4 stored = storedTexel(bitmap, index);
        glm::dvec4 value = glm::dvec4(stored) / double{kWhite};
        if (encoding != Encoding::Linear) {
            for (int c = 0; c < 3; ++c) value[c] = linearFromSrgb[stored[c]];
        }
        return value;
    };
    const auto filter = [&](const auto& valueAt) {
        return filterTexels({bitmap.width, bitmap.height, texture.wrapU, texture.wrapV},
                            glm::dmat3x2(texture.textureFromUv) * glm::dvec3(uv, 1),
                            texture.nearest, valueAt);
    };
    if (encoding != Encoding::CutOut) return filter(fetch);
    const glm::dvec4 weighted = filter([&](size_t index) {
        const glm::dvec4 value = fetch(index);
        return glm::dvec4(value.a * glm::dvec3(value), value.a);
    });
    return weighted.a > 0 ? glm::dvec4(glm::dvec3(weighted) / weighted.a, weighted.a)
                          : filter(fetch);
}

glm::dvec4 readMap(const Image& map, const glm::dvec2& uv) {
    const auto fetch = [&](size_t index) {
        return glm::dvec4(glm::make_vec4(&map.rgba[4 * index]));
    };
    return filterTexels({map.width, map.height, Wrap::Repeat, Wrap::Clamp}, uv, false, fetch);
}

}  // namespace raypool::reference
