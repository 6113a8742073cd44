#include "render/pixel_list.hpp"

#include <algorithm>
#include <bit>

namespace raypool::render {
namespace {

constexpr uint32_t kDeviation[] = {
#include "spirv/deviation.inc"
};
constexpr uint32_t kSelectPixels[] = {
#include "spirv/select_pixels.inc"
};

constexpr uint32_t kLeastStep = 8;

}  // namespace

PixelList::PixelList(gpu::Queue& queue)
    : queue_(queue),
      deviations_(queue, kDeviation),
      select_(queue.device(), kSelectPixels),
      sizeOnDevice_(queue.device(), sizeof(uint32_t), "the unfinished pixels") {}

void PixelList::restart(const Film& film, float noise) {
    noise_ = noise;
    const uint64_t bytes = sizeof(uint32_t) * film.pixelsPerView() * film.viewCount();
    if (list_.bytes() != bytes)
        list_ = gpu::Buffer(queue_.device(), bytes, "the unfinished pixels");
    select(film, {});
}

// Whoever asks for less noise also minds rarer light.
uint32_t PixelList::fewestSamples() const {
    return std::bit_floor(static_cast<uint32_t>(std::clamp(1 / noise_, 16.0f, 1024.0f)));
}

// Steps are powers of two, which are the Sobol sequence's best, and at most an eighth of the count.
uint32_t PixelList::nextJudgement(uint32_t samples) const {
    const uint32_t step = std::max(std::bit_floor(samples) / 8, kLeastStep);
    return std::max((samples / step + 1) * step, fewestSamples());
}

void PixelList::judge(const Film& film) {
    std::vector<float> typical;
    for (uint32_t view = 0; view < film.viewCount(); ++view) {
        // A plain background, which is done at once, says nothing of the pixels that remain.
        const interop::DeviationArguments arguments{film.arrays(view), noise_};
        const pool::Summary noisy = deviations_.reduce(film.pixelsPerView(), arguments);
        typical.push_back(noisy.count == 0 ? 0 : noisy.sum / static_cast<float>(noisy.count));
    }
    select(film, typical);
}

void PixelList::select(const Film& film, std::span<const float> typicalDeviations) {
    const bool judges = !typicalDeviations.empty();
    const uint32_t pixels = film.pixelsPerView();
    for (uint32_t view = 0; view < film.viewCount(); ++view) {
        for (uint32_t first = 0; first < pixels; first += Film::kMaxPassPixels) {
            const interop::SelectArguments arguments{film.arrays(view),
                                                     list_.address(),
                                                     sizeOnDevice_.address(),
                                                     noise_,
                                                     judges ? typicalDeviations[view] : 0,
                                                     judges,
                                                     first,
                                                     view * pixels};
            const uint32_t count = std::min(pixels - first, Film::kMaxPassPixels);
            queue_.submit([&](gpu::Commands& commands) {
                if (view == 0 && first == 0) commands.clear(sizeOnDevice_);
                commands.barrier();
                commands.dispatch(select_, (count - 1) / interop::kFilmWorkgroup + 1, arguments);
            });
        }
    }
    size_ = queue_.download<uint32_t>(sizeOnDevice_)[0];
}

}  // namespace raypool::render
