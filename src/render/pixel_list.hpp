#pragma once

#include <cstdint>
#include <span>

#include "gpu/queue.hpp"
#include "pool/reducer.hpp"
#include "render/film.hpp"

namespace raypool::render {

// The pixels that adaptive sampling has yet to finish. They are judged at fixed sample counts, so
// that how samples are split among calls cannot change the picture.
class PixelList {
public:
    explicit PixelList(gpu::Queue& queue);

    // Lists the pixels that the film holds as unfinished.
    void restart(const Film& film, float noise);

    // The least count above `samples` at which `judge` is due.
    uint32_t nextJudgement(uint32_t samples) const;
    void judge(const Film& film);

    uint32_t size() const { return size_; }
    uint64_t address() const { return list_.address(); }

private:
    uint32_t fewestSamples() const;
    // It judges the pixels if it is given each view's typical deviation.
    void select(const Film& film, std::span<const float> typicalDeviations);

    gpu::Queue& queue_;
    pool::Reducer deviations_;
    gpu::Kernel select_;
    gpu::Buffer list_;
    gpu::Buffer sizeOnDevice_;
    uint32_t size_ = 0;
    float noise_ = 0;
};

}  // namespace raypool::render
