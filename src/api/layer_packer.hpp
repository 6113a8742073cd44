#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "api/layers.hpp"
#include "gpu/queue.hpp"
#include "render/film.hpp"

namespace raypool::api {

// Turns a film into layers without leaving the device.
class LayerPacker {
public:
    explicit LayerPacker(const gpu::Device& device);

    // Where each layer begins, and lastly where they end.
    static std::vector<uint64_t> offsetsOf(const render::Film& film,
                                           std::span<const LayerKind* const> kinds);

    // Fills `packed` at those offsets.
    void record(gpu::Commands& commands, const render::Film& film,
                std::span<const LayerKind* const> kinds, const Background& background,
                const gpu::Buffer& packed) const;

private:
    gpu::Kernel gather_;
};

}  // namespace raypool::api
