#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "image/layers.hpp"
#include "raypool/frames.hpp"

// How pictures get into the layers of Frames.
namespace raypool::api {

using Background = std::optional<std::array<float, 3>>;

using image::LayerKind;

inline size_t bytesPerPicture(const Frames& frames, uint32_t components) {
    return sizeof(float) * components * frames.width * frames.height;
}

const Layer* findLayer(const Frames& frames, std::string_view name);

// Makes the renderer's pictures those of `frames` from `first` on, and adds the layers that it
// still lacks.
void storeOnHost(Frames& frames, uint32_t first, Renderer& renderer, const Aovs& aovs,
                 const Background& background);

// The same, but they go from the renderer's device to `frames.cudaDevice`.
void storeInCuda(Frames& frames, uint32_t first, Renderer& renderer, const Aovs& aovs,
                 const Background& background);

// After a restart, says that storeInCuda will follow with these arguments.
void expectStoreInCuda(Renderer& renderer, const Aovs& aovs, const Background& background);

// CUDA's number for the renderer's device. Throws Device, with the reason, if it has none.
int cudaDeviceOf(Renderer& renderer);

}  // namespace raypool::api
