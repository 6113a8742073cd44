#include "apps/cli/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "api/checks.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {
namespace {

constexpr double kLongerSide = 1280;
constexpr double kUsualAspectRatio = 16.0 / 9;

Camera lookAt(const ViewOptions& options) {
    return {*options.eye, *options.target, options.up.value_or(Camera().up)};
}

const Camera& findCamera(const std::vector<Camera>& cameras, const std::string& wanted) {
    const auto named = std::ranges::find(cameras, wanted, &Camera::name);
    if (named != cameras.end()) return *named;
    std::string known;
    for (size_t i = 0; i < cameras.size(); ++i) {
        if (std::to_string(i) == wanted) return cameras[i];
        constexpr size_t kMostListed = 8;
        if (i < kMostListed) known += fmt::format("{} {} '{}'", i ? "," : "", i, cameras[i].name);
        if (i == kMostListed) known += " and more, which 'raypool info' lists";
    }
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("--camera: there is no camera '{}'; the scene has{}", wanted,
                            cameras.empty() ? " none" : known));
}

// Nothing for an orbit, which cannot be framed until the picture's size is known.
std::optional<Camera> fixedCamera(const ViewOptions& options, const std::vector<Camera>& cameras) {
    if (options.eye) return lookAt(options);
    if (options.camera) return findCamera(cameras, *options.camera);
    if (options.azimuth || options.elevation || options.distance || cameras.empty()) return {};
    return cameras[0];
}

std::pair<uint32_t, uint32_t> defaultSize(const std::optional<Camera>& camera) {
    const double hint = camera ? camera->aspectRatio.value_or(0) : 0;
    const double ratio = hint > 0 ? hint : kUsualAspectRatio;
    const auto side = [](double share) {
        return static_cast<uint32_t>(std::clamp(std::round(kLongerSide * share), 1.0, kLongerSide));
    };
    return {side(ratio), side(1 / ratio)};
}

}  // namespace

void checkViewOptions(const ViewOptions& options) {
    if (!options.eye && !options.target && !options.up) return;
    if (!options.eye || !options.target) {
        throw Error(ErrorCode::InvalidArgument,
                    options.up ? "--up needs both --eye and --target"
                               : "placing a camera takes both --eye and --target");
    }
    try {
        api::checkCamera(lookAt(options));
    } catch (const Error& cause) {
        throw Error(cause.code(), fmt::format("--eye, --target and --up: {}", cause.what()));
    }
}

bool isOrbit(const ViewOptions& options, const SceneInfo& scene) {
    return !fixedCamera(options, scene.cameras);
}

Orbit orbitOf(const ViewOptions& options) {
    const Orbit usual;
    return {
        .azimuthDegrees = options.azimuth.value_or(usual.azimuthDegrees),
        .elevationDegrees = options.elevation.value_or(usual.elevationDegrees),
        .distance = options.distance,
        .fovDegrees = options.fov.value_or(usual.fovDegrees),
    };
}

std::pair<uint32_t, uint32_t> orbitSize(const ViewOptions& options) {
    return options.size.value_or(defaultSize(std::nullopt));
}

View chooseView(const ViewOptions& options, const Scene& scene) {
    std::optional<Camera> camera = fixedCamera(options, scene.info().cameras);
    const auto [width, height] = options.size.value_or(defaultSize(camera));
    if (!camera) camera = scene.frame(orbitOf(options), 1.0 * width / height);
    if (options.fov) {
        camera->fovDegrees = *options.fov;
        camera->orthographicHeight.reset();
        camera->intrinsics.reset();
    }
    camera->nearPlane = options.nearPlane.value_or(camera->nearPlane);
    if (options.fStop && camera->orthographicHeight) {
        throw Error(ErrorCode::InvalidArgument,
                    "--f-stop: an orthographic camera has no lens; --fov gives it one");
    }
    camera->fStop = options.fStop;
    camera->focusDistance = options.focus;
    return {*camera, width, height};
}

}  // namespace raypool::cli
