#include "pack/brightness_table.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>

namespace raypool::pack {
namespace {

constexpr uint32_t kMostCellsAcross = 1024;
constexpr double kWhiteTexel = 3.0 * 65536;

// Squaring is near enough to sRGB's curve for steering samples. Only black gives 0.
uint64_t brightnessOf(const scene::Bitmap& bitmap, size_t texel) {
    uint64_t sum = 0;
    for (size_t channel = 4 * texel; channel < 4 * texel + 3; ++channel) {
        uint16_t value = bitmap.rgba[channel] * 257;
        if (bitmap.bytesPerChannel == 2)
            std::memcpy(&value, &bitmap.rgba[2 * channel], sizeof(value));
        sum += (uint64_t{value} * value + 65535) >> 16;
    }
    return sum;
}

// Texels or cells [first, end) along one axis.
struct Run {
    uint32_t first = 0;
    uint32_t end = 0;
};

// The texels that are read from `lo` to `hi`. They are two runs where they wrap round.
std::array<Run, 2> texelsRead(double lo, double hi, uint32_t size, scene::Wrap wrap, bool nearest) {
    const double n = size;
    const double spread = nearest ? 0 : 0.5;
    double first = std::floor(lo * n - spread);
    double last = std::max(std::ceil(hi * n + spread) - 1, first);
    const auto run = [n](double a, double b) {
        return Run{static_cast<uint32_t>(std::clamp(a, 0.0, n - 1)),
                   static_cast<uint32_t>(std::clamp(b, 0.0, n - 1)) + 1};
    };
    if (wrap == scene::Wrap::Clamp && first <= last) return {run(first, last)};
    if (!(last - first < n - 1)) return {run(0, n)};  // or the coordinates are not finite

    const double turns = std::floor(first / n);
    first -= turns * n;
    last -= turns * n;
    if (wrap == scene::Wrap::Repeat) return {run(first, last), last < n ? Run{} : run(0, last - n)};
    first = std::min(first, 2 * n - 1 - last);
    return {std::fmod(turns, 2) == 0 ? run(first, last) : run(n - 1 - last, n - 1 - first)};
}

}  // namespace

BrightnessTable::BrightnessTable(const scene::Bitmap& bitmap)
    : texels_(bitmap.width, bitmap.height),
      texelsPerCell_((texels_ + kMostCellsAcross - 1u) / kMostCellsAcross),
      cells_((texels_ + texelsPerCell_ - 1u) / texelsPerCell_),
      sums_(size_t{cells_.x + 1} * (cells_.y + 1)) {
    const size_t stride = cells_.x + 1;
    tbb::parallel_for(0u, cells_.y, [&](uint32_t row) {
        Sums* sums = &sums_[(row + 1) * stride];
        const uint32_t end = std::min((row + 1) * texelsPerCell_.y, texels_.y);
        for (size_t y = size_t{row} * texelsPerCell_.y; y < end; ++y) {
            for (uint32_t x = 0; x < texels_.x; ++x)
                sums[x / texelsPerCell_.x + 1].values += brightnessOf(bitmap, y * texels_.x + x);
        }
        for (size_t x = 1; x < stride; ++x) {
            const auto value = static_cast<double>(sums[x].values);
            sums[x] = {sums[x - 1].values + sums[x].values, sums[x - 1].squares + value * value};
        }
    });
    for (size_t i = stride; i < sums_.size(); ++i) {
        sums_[i].values += sums_[i - stride].values;
        sums_[i].squares += sums_[i - stride].squares;
    }
}

BrightnessTable::Region BrightnessTable::over(const scene::Texture& texture, const glm::dvec2& lo,
                                              const glm::dvec2& hi) const {
    const auto cellsRead = [&](int axis, scene::Wrap wrap) {
        std::array runs = texelsRead(lo[axis], hi[axis], texels_[axis], wrap, texture.nearest);
        const uint32_t size = texelsPerCell_[axis];
        for (Run& run : runs) run = {run.first / size, (run.end + size - 1) / size};
        return runs;
    };
    const auto at = [&](size_t x, size_t y) { return sums_[y * (cells_.x + 1) + x]; };
    Sums sum;
    double count = 0;
    const std::array columns = cellsRead(0, texture.wrapU);
    for (const Run& y : cellsRead(1, texture.wrapV)) {
        for (const Run& x : columns) {
            const std::array corners{at(x.end, y.end), at(x.first, y.end), at(x.end, y.first),
                                     at(x.first, y.first)};
            sum.values +=
                corners[0].values - corners[1].values - corners[2].values + corners[3].values;
            sum.squares +=
                corners[0].squares - corners[1].squares - corners[2].squares + corners[3].squares;
            count += static_cast<double>(x.end - x.first) * (y.end - y.first);
        }
    }
    if (sum.values == 0) return {};
    const double mean = static_cast<double>(sum.values) / count;
    const glm::dvec2 span = (hi - lo) * glm::dvec2(cells_);
    return {.mean = mean / (kWhiteTexel * texelsPerCell_.x * texelsPerCell_.y),
            .contrast = sum.squares / count / (mean * mean),
            .cells = std::max(span.x, span.y)};
}

}  // namespace raypool::pack
