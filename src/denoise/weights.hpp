#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "denoise/network.hpp"

namespace raypool::denoiser {

// A trained network, in the order in which convolve.comp reads it.
struct Weights {
    struct OfLayer {
        uint32_t finePlanes;
        uint32_t coarsePlanes;
        uint64_t fine;  // these three are offsets into `values`, in bytes
        uint64_t coarse;
        uint64_t biases;
    };
    std::array<OfLayer, kLayers.size()> layers;
    std::vector<float> values;
};

// `archive` is in Open Image Denoise's TZA format. Throws InvalidInput unless it holds the network
// of kLayers for so many inputs.
Weights readWeights(std::span<const uint8_t> archive, uint32_t inputs);

}  // namespace raypool::denoiser
