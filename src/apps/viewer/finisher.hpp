#pragma once

#include <filesystem>
#include <future>
#include <list>
#include <optional>

#include "apps/viewer/refiner.hpp"

namespace raypool::viewer {

// The work that needs a picture on the host: metering, denoising and saving. It all runs on other
// threads, and what they throw comes out of the calls that collect their results.
class Finisher {
public:
    Finisher(live::Canvas& canvas, Refiner& refiner) : canvas_(canvas), refiner_(refiner) {}

    // `now` is the canvas's picture, which must be of `frame`. Each returns whether the screen
    // should change.
    bool meter(Frame& frame, const Caption& now);
    bool denoise(const Frame& frame, const Caption& now);

    // Writes the picture as it is once it has its full size, with the job's display.
    void save(const std::filesystem::path& path, const Job& job);
    std::optional<std::filesystem::path> collectSaved();

    bool isSaving() const { return !saves_.empty(); }
    bool isDenoising() const { return denoised_.valid(); }

private:
    live::Canvas& canvas_;
    Refiner& refiner_;

    std::future<float> metered_;
    Caption meteredAt_;
    std::future<Image> noisy_;
    std::future<Image> denoised_;
    uint64_t denoisedSerial_ = 0;
    std::list<std::future<std::filesystem::path>> saves_;
};

}  // namespace raypool::viewer
