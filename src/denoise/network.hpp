// Open Image Denoise's U-Net. Four layers each halve the picture and four double it again, and each
// of those also reads what the way down had at its size. Every layer is a 3 × 3 convolution.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "interop/denoise.h"

namespace raypool::denoiser {

// Where a tensor is kept. The last two take turns at what only the next layer reads.
enum class Store : uint8_t { Input, Half, Quarter, Eighth, Ping, Pong };
constexpr size_t kStores = 6;

struct Layer {
    std::string_view name;  // in the weights' file
    uint32_t level;         // it works at the picture's size, halved so many times
    Store fine;             // its input of that size
    Store result;
    uint32_t channels;  // of the result
    uint32_t store = interop::kStoreTensor;
    bool upsamples = false;  // whether the last layer's result comes before `fine` in its input
};

constexpr std::array<Layer, 16> kLayers = [] {
    using enum Store;
    using namespace interop;
    return std::array<Layer, 16>{{
        {"enc_conv0", 0, Input, Ping, 32},
        {"enc_conv1", 0, Ping, Half, 32, kStorePooled},
        {"enc_conv2", 1, Half, Quarter, 48, kStorePooled},
        {"enc_conv3", 2, Quarter, Eighth, 64, kStorePooled},
        {"enc_conv4", 3, Eighth, Pong, 80, kStorePooled},
        {"enc_conv5a", 4, Pong, Ping, 96},
        {"enc_conv5b", 4, Ping, Pong, 96},
        {"dec_conv4a", 3, Eighth, Ping, 112, kStoreTensor, true},
        {"dec_conv4b", 3, Ping, Pong, 112},
        {"dec_conv3a", 2, Quarter, Ping, 96, kStoreTensor, true},
        {"dec_conv3b", 2, Ping, Pong, 96},
        {"dec_conv2a", 1, Half, Ping, 64, kStoreTensor, true},
        {"dec_conv2b", 1, Ping, Pong, 64},
        {"dec_conv1a", 0, Input, Ping, 64, kStoreTensor, true},
        {"dec_conv1b", 0, Ping, Pong, 32},
        {"dec_conv0", 0, Pong, Ping, 3, kStoreColors},
    }};
}();

// The colour alone, and with an albedo and a normal.
constexpr uint32_t kPlainInputs = 3;
constexpr uint32_t kGuidedInputs = 9;

// The most that each store holds for a pixel of the picture, at two bytes a channel.
constexpr std::array<uint32_t, kStores> kStoreBytes = [] {
    std::array<uint32_t, kStores> bytes{2 * (kGuidedInputs + 1)};
    for (const Layer& layer : kLayers) {
        const uint32_t level = layer.level + (layer.store == interop::kStorePooled ? 1 : 0);
        uint32_t& most = bytes.at(static_cast<size_t>(layer.result));
        most = std::max(most, ((2 * layer.channels - 1) >> 2 * level) + 1);
    }
    return bytes;
}();

// A tile must begin and end on whole pixels of the lowest level.
constexpr uint32_t kTileAlignment = 16;
// No result depends on an input further away than this.
constexpr uint32_t kTileOverlap = 96;

constexpr uint32_t divideUp(uint32_t count, uint32_t each) {
    return (count + each - 1) / each;
}

}  // namespace raypool::denoiser
