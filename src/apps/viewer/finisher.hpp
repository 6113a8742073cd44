#pragma once

#include <filesystem>
#include <future>
#include <list>
#include <optional>

#include "apps/viewer/refiner.hpp"
#include "apps/viewer/viewer.hpp"

namespace raypool::viewer {

// The work that needs a picture on the host: metering, denoising and saving. It all runs on other
// threads, and what they throw comes out of the calls that collect their results.
class Finisher {
public:
    Finisher(const gpu::Device& device, Display& display, Refiner& refiner)
        : device_(device), display_(display), refiner_(refiner) {}

    // `now` is the display's picture, which must be of `shot`. Each returns whether the screen
    // should change.
    bool meter(const Shot& shot, const Caption& now, Finish& finish);
    bool denoise(const Shot& shot, const Caption& now);

    // Writes the picture as it is once it has its full size.
    void save(const std::filesystem::path& path, const Finish& finish);
    std::optional<std::filesystem::path> collectSaved();

    bool isSaving() const { return !saves_.empty(); }
    bool isDenoising() const { return denoised_.valid(); }

private:
    const gpu::Device& device_;
    Display& display_;
    Refiner& refiner_;

    std::future<float> metered_;
    Caption meteredAt_;
    std::future<Image> noisy_;
    std::future<Image> denoised_;
    uint64_t denoisedShot_ = 0;
    std::list<std::future<std::filesystem::path>> saves_;
};

}  // namespace raypool::viewer
