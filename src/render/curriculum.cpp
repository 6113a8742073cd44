#include "render/curriculum.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace raypool::render {
namespace {

// A pilot costs the same at any size of picture, so smaller ones wait longer for it. But unguided
// samples stay in the mean with all their noise, so a large picture, which is seldom a preview or
// one view of many, takes only a few.
uint32_t firstGuidedSample(uint64_t pixels) {
    if (pixels < 1u << 15) return UINT32_MAX;
    if (pixels > 1u << 19) return 8;
    return std::max(static_cast<uint32_t>(std::bit_floor((1u << 24) / pixels)), 64u);
}

}  // namespace

Curriculum curriculumAt(uint32_t sample, const RenderSettings& settings, const Tuning& tuning) {
    const bool mayLearn = settings.roulette && settings.sampling == Sampling::Mis &&
                          settings.bounces > 0 && tuning.overlay == interop::kOverlayNone;
    if (!mayLearn) return {};
    const uint32_t first = tuning.firstGuidedSample.value_or(
        firstGuidedSample(uint64_t{settings.width} * settings.height));
    // Longer renders repay more learning.
    constexpr std::pair<uint64_t, uint32_t> kFlightsFrom[] = {{1, 3}, {4, 6}, {64, 12}, {256, 24}};
    Curriculum curriculum;
    for (const auto& [multiple, flights] : kFlightsFrom) {
        if (sample < multiple * first) {
            curriculum.endSample =
                static_cast<uint32_t>(std::min<uint64_t>(multiple * first, UINT32_MAX));
            break;
        }
        curriculum.flights = flights;
    }
    return curriculum;
}

}  // namespace raypool::render
