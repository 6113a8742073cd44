#include "render/film.hpp"

#include <algorithm>
#include <bit>

namespace raypool::render {
namespace {

constexpr uint32_t kAccumulate[] = {
#include "spirv/accumulate.inc"
};

static_assert(Film::kMaxPassPixels / interop::kAccumulateWorkgroup <= 65535);

}  // namespace

Film::Film(gpu::Queue& queue)
    : queue_(queue),
      kernel_(queue.device(), kAccumulate),
      totals_(queue.device(), sizeof(interop::FilmTotals), "the picture's totals") {}

void Film::clear(uint32_t width, uint32_t height) {
    if (size_ != glm::uvec2(width, height)) {
        size_ = glm::uvec2(0);
        const uint64_t count = uint64_t{width} * height;
        pixels_ = gpu::Buffer(queue_.device(), count * sizeof(interop::FilmPixel), "the picture");
        rounding_ = gpu::Buffer(queue_.device(), count * sizeof(glm::vec3), "the picture");
        size_ = {width, height};
    }
    const interop::AccumulateArguments nothing{};
    queue_.submit([&](gpu::Commands& commands) {
        for (const gpu::Buffer* buffer : {&pixels_, &rounding_, &totals_}) commands.clear(*buffer);
        commands.barrier();
        // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
        commands.dispatch(kernel_, 1, nothing);
    });
}

double Film::accumulate(const interop::Pass& pass) {
    const interop::AccumulateArguments arguments{pass, pixels_.address(), rounding_.address(),
                                                 totals_.address(), size_};
    const uint32_t workgroups = (pass.pixelCount - 1) / interop::kAccumulateWorkgroup + 1;
    return queue_.submit(
        [&](gpu::Commands& commands) { commands.dispatch(kernel_, workgroups, arguments); });
}

Image Film::image() const {
    Image image{size_.x, size_.y, std::vector<float>(size_t{4} * size_.x * size_.y)};
    queue_.read(pixels_, 0, std::as_writable_bytes(std::span(image.rgba)));
    // Each FilmPixel becomes its mean where it lies.
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        const double samples = std::max(std::bit_cast<uint32_t>(image.rgba[i + 3]), 1u);
        for (size_t c = i; c < i + 3; ++c)
            image.rgba[c] = static_cast<float>(image.rgba[c] / samples);
        image.rgba[i + 3] = 1;
    }
    return image;
}

Film::Totals Film::totals() const {
    const auto join = [](const glm::uvec2& words) { return uint64_t{words.y} << 32 | words.x; };
    const interop::FilmTotals totals = queue_.download<interop::FilmTotals>(totals_)[0];
    return {join(totals.rays), join(totals.nonfiniteSamples)};
}

}  // namespace raypool::render
