#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <optional>
#include <span>
#include <vector>

#include "denoise/steps.hpp"
#include "denoise/weights.hpp"
#include "gpu/queue.hpp"
#include "raypool/image.hpp"

namespace raypool::denoiser {

// Pictures in a device's memory.
struct Pictures {
    interop::DenoisePictures arrays;
    uint32_t views = 1;
    bool hasAlpha = false;  // it must be set if there is a transmittance
};

// Four values a pixel, as Pictures has them. An image with none passes 1 - alpha of each colour.
std::vector<float> paddedTransmittance(const Image& image);

struct Limits {
    double submitMs = 50;
    std::optional<uint32_t> tilePixels;  // by default, what suits the device's memory
};

// Runs Open Image Denoise's network in compute shaders. Neither limit changes the result.
class Denoiser {
public:
    // The two archives are as for readWeights, and must last. It only begins to read them and to
    // compile its kernels, so that a picture can render meanwhile.
    Denoiser(gpu::Queue& queue, std::span<const uint8_t> guided, std::span<const uint8_t> plain,
             const Limits& limits = {});

    // Takes now the memory that `run` will need, so that a lack of it costs no samples.
    void reserve(const glm::uvec2& size, uint32_t views);
    void release() { scratch_ = {}; }

    // Fills the clean arrays. The rest is as for StepRunner::run.
    bool run(const Pictures& pictures, const std::function<bool()>& keepGoing = {});

    // The same for a picture on the host. `guides` has an interop::AovPixel for each pixel, or is
    // empty.
    void run(Image& image, const std::vector<float>& guides);

private:
    struct Network {
        std::shared_future<Weights> weights;
        gpu::Buffer onDevice;  // from its first use on
    };

    Network& networkFor(const interop::DenoiseArguments& arguments);
    void addLayers(std::vector<Step>& steps, const interop::DenoiseTile& tile,
                   const Network& network) const;
    std::vector<Step> planSteps(const Pictures& pictures, uint32_t subject);
    uint64_t addressOf(Store store, const interop::DenoiseTile& tile) const;

    gpu::Queue& queue_;
    StepRunner runner_;
    uint32_t tilePixels_;
    gpu::Buffer scratch_;
    gpu::Buffer surveys_;
    Network guided_;
    Network plain_;
    gpu::Kernel convolve_;
    gpu::Kernel survey_;
    gpu::Kernel feed_;
    gpu::Kernel collect_;
};

}  // namespace raypool::denoiser
