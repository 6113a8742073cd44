#include "apps/viewer/finisher.hpp"

#include <algorithm>

#include "apps/viewer/futures.hpp"
#include "raypool/outputs.hpp"
#include "raypool/shots.hpp"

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

void Finisher::judge(const Frame& frame, const Caption& now,
                     const std::shared_ptr<const Scene>& measured) {
    constexpr uint32_t kEnoughSamples = 8;  // with fewer, a dim room is mostly black
    const std::pair at(now.serial, frame.job.display.exposureStops);
    if (hint_.valid() || at == judgedAt_ || now.samples < std::min(kEnoughSamples, frame.samples()))
        return;
    judgedAt_ = at;
    hint_ = refiner_.ask(When::AtFullSize,
                         [job = frame.job, measured](Renderer& renderer, const Frame& traced) {
                             if (traced.showing != Showing::Light) return std::string();
                             return brightnessHint(renderer.image(), job, measured->info());
                         });
}

std::optional<std::string> Finisher::collectHint() {
    return isReady(hint_) ? std::optional(hint_.get()) : std::nullopt;
}

void Finisher::save(const std::filesystem::path& path, const Job& job) {
    const auto write = [this, path, job](Renderer& renderer, const Frame& frame) {
        const bool isLight = frame.showing == Showing::Light;
        if (!isLight && path.extension() != ".exr") {
            writeNewPicture(path, canvas_.paintedImage(), {.toneCurve = ToneCurve::None});
            return path;
        }
        const Image picture = renderer.image();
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
