#include "apps/viewer/finisher.hpp"

#include <algorithm>

#include "apps/viewer/futures.hpp"
#include "raypool/outputs.hpp"
#include "render/exposure.hpp"

namespace raypool::viewer {

// Metering reads the picture back, so it is done only as often as the noise halves.
bool Finisher::meter(const Shot& shot, const Caption& now, Finish& finish) {
    if (isReady(metered_)) {
        const float stops = metered_.get();
        if (finish.autoExposure) finish.display.exposureStops = stops;
        return true;
    }
    if (!finish.autoExposure) meteredAt_ = {};
    if (!finish.autoExposure || metered_.valid() || now.showing != Showing::Light) return false;
    const bool finer = now.samples > meteredAt_.samples &&
                       now.samples >= std::min<uint64_t>(4ul * meteredAt_.samples, shot.samples);
    if (now.shot == meteredAt_.shot && !finer) return false;
    meteredAt_ = now;
    metered_ = refiner_.atRest(false, [&device = device_](Stage& stage, const Shot&) {
        return render::meterExposure(stage.tracer().image(), &device);
    });
    return false;
}

// The denoiser takes seconds and cannot be stopped, so it has a thread of its own.
bool Finisher::denoise(const Shot& shot, const Caption& now) {
    const bool isFinal = now.samples == shot.samples && now.showing == Showing::Light;
    if (isReady(denoised_)) {
        const Image picture = denoised_.get();
        if (isFinal && now.shot == denoisedShot_) display_.take(picture, now);
        return true;
    }
    if (isReady(noisy_)) {
        Image picture = noisy_.get();
        if (now.shot != denoisedShot_) return false;
        denoised_ = std::async(std::launch::async, raypool::denoise, std::move(picture));
        return true;
    }
    const bool isFree = !noisy_.valid() && !denoised_.valid();
    if (shot.denoise && isFinal && isFree && now.shot != denoisedShot_) {
        denoisedShot_ = now.shot;
        noisy_ = refiner_.atRest(true, [](Stage& s, const Shot&) { return s.tracer().image(); });
    }
    return false;
}

void Finisher::save(const std::filesystem::path& path, const Finish& finish) {
    const auto write = [&device = device_, &screen = display_, path, finish](
                           Stage& stage, const Shot& shot) -> std::filesystem::path {
        const bool isLight = shot.showing == Showing::Light;
        if (!isLight && path.extension() == ".png") {
            writeNewPicture(path, screen.paintedImage(), {.toneCurve = ToneCurve::None});
            return path;
        }
        Image picture = stage.tracer().image();
        if (isLight && shot.denoise) {
            picture = denoiseKeeping(std::move(picture), shot.settings.aovs);
        }
        DisplaySettings display = finish.display;
        if (finish.autoExposure) display.exposureStops = render::meterExposure(picture, &device);
        writeNewPicture(path, picture, display);
        return path;
    };
    saves_.push_back(refiner_.atRest(true, write));
}

std::optional<std::filesystem::path> Finisher::collectSaved() {
    if (saves_.empty() || !isReady(saves_.front())) return std::nullopt;
    std::future<std::filesystem::path> saved = std::move(saves_.front());
    saves_.pop_front();
    return saved.get();
}

}  // namespace raypool::viewer
