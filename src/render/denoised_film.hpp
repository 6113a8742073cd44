#pragma once

#include <functional>
#include <optional>
#include <span>

#include "denoise/denoiser.hpp"
#include "raypool/image.hpp"

namespace raypool::render {

// A film's pictures without their noise, and the denoiser that makes them. Both stay on the device.
class DenoisedFilm {
public:
    explicit DenoisedFilm(gpu::Queue& queue) : queue_(queue) {}

    // As for denoiser::Denoiser. Without this, the pictures must come from `adopt`.
    void startDenoiser(std::span<const uint8_t> guided, std::span<const uint8_t> plain,
                       const denoiser::Limits& limits);
    bool hasDenoiser() const { return denoiser_.has_value(); }

    // Makes room for so many pictures, which may be none.
    void fit(const glm::uvec2& size, uint32_t views, bool hasTransmittance);
    // The film has changed.
    void discard() { isCurrent_ = false; }

    bool isCurrent() const { return isCurrent_; }
    bool isDue() const { return picture_.bytes() > 0 && !isCurrent_; }

    // The caller fills in the noisy picture and its guides, and has put any transmittance into
    // noisyTransmittance(). The rest is as for denoiser::Denoiser::run.
    bool denoise(denoiser::Pictures pictures, const std::function<bool()>& keepGoing);
    // Takes pictures that the host has denoised.
    void adopt(std::span<const Image> images);

    const gpu::Buffer& picture() const { return picture_; }
    const gpu::Buffer& transmittance() const { return transmittance_; }
    const gpu::Buffer& noisyTransmittance() const { return noisyTransmittance_; }
    double seconds() const { return seconds_; }  // of the latest `denoise`

private:
    gpu::Queue& queue_;
    std::optional<denoiser::Denoiser> denoiser_;
    gpu::Buffer picture_;
    gpu::Buffer transmittance_;
    gpu::Buffer noisyTransmittance_;
    bool isCurrent_ = false;
    double seconds_ = 0;
};

}  // namespace raypool::render
