#pragma once

#include <filesystem>
#include <future>
#include <list>
#include <optional>

#include "apps/viewer/refiner.hpp"

namespace raypool::viewer {

// The work that needs a picture on the host: metering, hints and saving. It runs on the tracing
// thread, and what that throws comes out of the calls that collect its results.
class Finisher {
public:
    Finisher(live::Canvas& canvas, Refiner& refiner) : canvas_(canvas), refiner_(refiner) {}

    // `now` is the canvas's picture, which must be of `frame`. Returns whether the screen
    // should change.
    bool meter(Frame& frame, const Caption& now);

    // Asks for `render`'s hint, once for each frame and exposure. `measured` is for its info().
    void judge(const Frame& frame, const Caption& now,
               const std::shared_ptr<const Scene>& measured);
    std::optional<std::string> collectHint();

    // Writes the picture as it is once it has its full size, with the job's display.
    void save(const std::filesystem::path& path, const Job& job);
    std::optional<std::filesystem::path> collectSaved();

    bool isSaving() const { return !saves_.empty(); }

private:
    live::Canvas& canvas_;
    Refiner& refiner_;

    std::future<float> metered_;
    Caption meteredAt_;
    std::future<std::string> hint_;
    std::pair<uint64_t, float> judgedAt_;  // a serial and an exposure
    std::list<std::future<std::filesystem::path>> saves_;
};

}  // namespace raypool::viewer
