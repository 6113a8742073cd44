#include "scene/coverage.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>

#include "core/workers.hpp"

namespace raypool::scene {
namespace {

constexpr uint32_t kMostBlocks = 256;  // along a side

uint32_t storedAlpha(const Bitmap& bitmap, size_t texel) {
    if (bitmap.bytesPerChannel == 1) return bitmap.rgba[4 * texel + 3];
    uint16_t alpha = 0;
    std::memcpy(&alpha, &bitmap.rgba[8 * texel + 6], sizeof(alpha));
    return alpha;
}

// Texels from the first to the last. One that wraps around the bitmap's edge has two such runs.
using TexelRuns = std::array<glm::uvec2, 2>;

TexelRuns texelsRead(double lo, double hi, uint32_t size, Wrap wrap, bool nearest) {
    const double reach = nearest ? 0 : 0.5;
    double first = std::floor(lo * size - reach);
    double last = std::floor(hi * size + reach);
    const auto run = [size](double from, double to) {
        return glm::uvec2(glm::clamp(glm::dvec2(from, to), 0.0, size - 1.0));
    };
    if (wrap == Wrap::Clamp) return {run(first, last), run(first, last)};
    if (!(last - first < size)) return {run(0, size), run(0, size)};
    const double tile = std::floor(first / size);
    first -= tile * size;
    last -= tile * size;
    TexelRuns runs{run(first, last), last < size ? run(first, last) : run(0, last - size)};
    if (wrap == Wrap::Mirror) {
        const auto flip = [size](glm::uvec2& r) { r = size - 1 - glm::uvec2(r.y, r.x); };
        const bool isOdd = std::fmod(tile, 2) != 0;
        if (isOdd) flip(runs[0]);
        if (isOdd == (last < size)) flip(runs[1]);
    }
    return runs;
}

}  // namespace

CoverageMap::CoverageMap(const Bitmap& bitmap, float leastAlpha)
    : texels_(bitmap.width, bitmap.height),
      blockSize_((texels_ + kMostBlocks - 1u) / kMostBlocks),
      blocks_((texels_ + blockSize_ - 1u) / blockSize_),
      sums_(size_t{blocks_.x + 1} * (blocks_.y + 1)) {
    const float full = bitmap.bytesPerChannel == 1 ? 255 : 65535;
    const auto least = static_cast<uint32_t>(std::clamp(leastAlpha * full, 1.0f, full + 1));
    const size_t stride = blocks_.x + 1;
    forEachInParallel(blocks_.y, [&](size_t row) {
        const size_t end = std::min<size_t>((row + 1) * blockSize_.y, texels_.y);
        for (size_t y = row * blockSize_.y; y < end; ++y) {
            for (size_t column = 0; column < blocks_.x; ++column) {
                uint32_t& covered = sums_[(row + 1) * stride + column + 1];
                const size_t right = std::min<size_t>((column + 1) * blockSize_.x, texels_.x);
                for (size_t x = column * blockSize_.x; x < right && covered == 0; ++x) {
                    covered = storedAlpha(bitmap, y * texels_.x + x) >= least ? 1 : 0;
                }
            }
        }
    });
    for (size_t y = 1; y <= blocks_.y; ++y) {
        for (size_t i = y * stride + 1; i < (y + 1) * stride; ++i) {
            sums_[i] += sums_[i - 1] + sums_[i - stride] - sums_[i - stride - 1];
        }
    }
}

uint32_t CoverageMap::countBlocks(const glm::uvec2& first, const glm::uvec2& end) const {
    const auto sum = [&](size_t x, size_t y) { return sums_[y * (blocks_.x + 1) + x]; };
    return sum(end.x, end.y) - sum(first.x, end.y) - sum(end.x, first.y) + sum(first.x, first.y);
}

CoverageMap::Covered CoverageMap::within(const Texture& texture, const glm::dvec2& lo,
                                         const glm::dvec2& hi) const {
    uint32_t covered = 0;
    uint32_t all = 0;
    for (const glm::uvec2& u : texelsRead(lo.x, hi.x, texels_.x, texture.wrapU, texture.nearest)) {
        for (const glm::uvec2& v :
             texelsRead(lo.y, hi.y, texels_.y, texture.wrapV, texture.nearest)) {
            const glm::uvec2 first = glm::uvec2(u.x, v.x) / blockSize_;
            const glm::uvec2 end = glm::uvec2(u.y, v.y) / blockSize_ + 1u;
            covered += countBlocks(first, end);
            all += (end.x - first.x) * (end.y - first.y);
        }
    }
    if (covered == 0) return Covered::None;
    return covered == all ? Covered::All : Covered::Some;
}

}  // namespace raypool::scene
