#include "apps/viewer/finisher.hpp"

#include <algorithm>

#include "apps/viewer/futures.hpp"
#include "raypool/outputs.hpp"

namespace raypool::viewer {

// Metering reads the picture back, so it is done only as often as the noise halves.
bool Finisher::meter(Frame& frame, const Caption& now) {
    const bool isAutomatic = frame.job.autoExposure;
    if (isReady(metered_)) {
        const float stops = metered_.get();
        if (isAutomatic) frame.job.display.exposureStops = stops;
        return true;
    }
    if (!isAutomatic) meteredAt_ = {};
    if (!isAutomatic || metered_.valid() || now.showing != Showing::Light) return false;
    const bool finer = now.samples > meteredAt_.samples &&
                       now.samples >= std::min<uint64_t>(4ul * meteredAt_.samples, frame.samples());
    if (now.serial == meteredAt_.serial && !finer) return false;
    meteredAt_ = now;
    metered_ = refiner_.ask(When::AtRest, [](Renderer& renderer, const Frame&) {
        return renderer.meterExposure(renderer.image());
    });
    return false;
}

// The denoiser takes seconds and cannot be stopped, so it has a thread of its own.
bool Finisher::denoise(const Frame& frame, const Caption& now) {
    const bool isFinal = now.samples == frame.samples() && now.showing == Showing::Light;
    if (isReady(denoised_)) {
        const Image picture = denoised_.get();
        if (isFinal && now.serial == denoisedSerial_) canvas_.take(picture, now);
        return true;
    }
    if (isReady(noisy_)) {
        Image picture = noisy_.get();
        if (now.serial != denoisedSerial_) return false;
        denoised_ = std::async(std::launch::async, raypool::denoise, std::move(picture));
        return true;
    }
    const bool isFree = !noisy_.valid() && !denoised_.valid();
    if (frame.job.denoise && isFinal && isFree && now.serial != denoisedSerial_) {
        denoisedSerial_ = now.serial;
        noisy_ =
            refiner_.ask(When::AtFullSize, [](Renderer& r, const Frame&) { return r.image(); });
    }
    return false;
}

void Finisher::save(const std::filesystem::path& path, const Job& job) {
    const auto write = [this, path, job](Renderer& renderer, const Frame& frame) {
        const bool isLight = frame.showing == Showing::Light;
        if (!isLight && path.extension() == ".png") {
            writeNewPicture(path, canvas_.paintedImage(), {.toneCurve = ToneCurve::None});
            return path;
        }
        Image picture = renderer.image();
        if (isLight && frame.job.denoise)
            picture = denoiseKeeping(std::move(picture), job.settings.aovs);
        DisplaySettings display = job.display;
        if (job.autoExposure) display.exposureStops = renderer.meterExposure(picture);
        writeNewPicture(path, picture, display);
        return path;
    };
    saves_.push_back(refiner_.ask(When::AtFullSize, write));
}

std::optional<std::filesystem::path> Finisher::collectSaved() {
    if (saves_.empty() || !isReady(saves_.front())) return std::nullopt;
    std::future<std::filesystem::path> saved = std::move(saves_.front());
    saves_.pop_front();
    return saved.get();
}

}  // namespace raypool::viewer
