#include "apps/viewer/unsaved.hpp"

#include "apps/viewer/navigation.hpp"

namespace raypool::viewer {
namespace {

bool isSameCamera(const Camera& a, const Camera& b) {
    return sameView(a, b) && a.fStop == b.fStop && (!a.fStop || a.focusDistance == b.focusDistance);
}

bool isSamePose(const LoadOptions& a, const LoadOptions& b) {
    return a.variant == b.variant && a.animation == b.animation && a.atSeconds == b.atSeconds;
}

bool isSameLight(const SavedView& a, const SavedView& b) {
    const RenderSettings& one = a.shot.settings;
    const RenderSettings& other = b.shot.settings;
    // A file that is read again gives a new map.
    return a.source.environment == b.source.environment &&
           (!a.source.environment.empty() || one.environment == other.environment) &&
           one.environmentStrength == other.environmentStrength &&
           one.environmentRotationDegrees == other.environmentRotationDegrees &&
           one.bounces == other.bounces;
}

bool isSameFinish(const Finish& a, const Finish& b) {
    return a.autoExposure == b.autoExposure && a.display.toneCurve == b.display.toneCurve &&
           (a.autoExposure || a.display.exposureStops == b.display.exposureStops);
}

}  // namespace

bool isSameWork(const SavedView& saved, const SavedView& now) {
    return isSameCamera(saved.shot.camera, now.shot.camera) &&
           isSamePose(saved.source.load, now.source.load) && isSameLight(saved, now) &&
           isSameFinish(saved.finish, now.finish) && saved.shot.denoise == now.shot.denoise;
}

}  // namespace raypool::viewer
