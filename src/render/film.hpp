#pragma once

#include <cstdint>

#include "gpu/queue.hpp"
#include "interop/film.h"
#include "raypool/image.hpp"

namespace raypool::render {

// The sums of each pixel's samples, on the device.
class Film {
public:
    explicit Film(gpu::Queue& queue);

    void clear(uint32_t width, uint32_t height);

    // Returns the submit's milliseconds.
    double accumulate(const interop::Pass& pass);

    Image image() const;

    glm::uvec2 size() const { return size_; }
    // interop::FilmPixel, in rows from the top.
    const gpu::Buffer& pixels() const { return pixels_; }

    struct Totals {
        uint64_t rays;
        uint64_t nonfiniteSamples;
    };
    Totals totals() const;

    // A pass of this many fits the smallest dispatch that Vulkan promises.
    static constexpr uint32_t kMaxPassPixels = 1u << 22;

private:
    gpu::Queue& queue_;
    gpu::Kernel kernel_;
    glm::uvec2 size_{0};
    gpu::Buffer pixels_;
    gpu::Buffer rounding_;
    gpu::Buffer totals_;
};

}  // namespace raypool::render
