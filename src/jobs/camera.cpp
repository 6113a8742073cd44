#include "jobs/camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "jobs/messages.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace {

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
                fmt::format("‹camera›: there is no camera '{}'; the scene has{}", wanted,
                            cameras.empty() ? " none" : known));
}

bool asksForOrbit(const ViewOptions& view) {
    return view.azimuth || view.elevation || view.distance;
}

// Nothing for an orbit, which cannot be framed until the picture's size is known.
std::optional<Camera> fixedCamera(const ViewOptions& view, const Scene& scene) {
    if (view.eye && view.target)
        return Camera{*view.eye, *view.target, view.up.value_or(Camera().up)};
    if (view.camera) return findCamera(scene.cameras(), *view.camera);
    if (jobs::isOrbit(view, scene)) return std::nullopt;
    return scene.cameras()[0];
}

double depthOf(const Vector3& point, const Camera& camera) {
    const glm::dvec3 eye = scene::fromVector3(camera.eye);
    return dot(scene::fromVector3(point) - eye, normalize(scene::fromVector3(camera.target) - eye));
}

}  // namespace

Shot chooseShot(const Job& job, const Scene& scene) {
    const ViewOptions& view = job.view;
    const std::optional<Camera> fixed = fixedCamera(view, scene);
    const auto [width, height] = jobs::sizeOf(job, fixed ? fixed->aspectRatio : std::nullopt);
    const Camera camera = fixed ? *fixed : scene.frame(jobs::orbitOf(view), 1.0 * width / height);
    return {jobs::withLens(camera, view), {width, height}};
}

ViewOptions viewOptionsOf(const Camera& camera) {
    ViewOptions view{.eye = camera.eye,
                     .target = camera.target,
                     .up = camera.up,
                     .fov = camera.fovDegrees,
                     .fStop = camera.fStop};
    if (camera.fStop) view.focus = camera.focusDistance;
    if (camera.nearPlane > 0) view.nearPlane = camera.nearPlane;
    return view;
}

void focusOnCentre(std::span<View> views, Renderer& renderer, const Scene& scene,
                   const RenderSettings& settings) {
    jobs::focusViews(views, renderer, settings, [&] { return jobs::centreOf(scene.info()); });
}

namespace jobs {

Camera withLens(Camera camera, const ViewOptions& view) {
    if (view.fov) {
        camera.fovDegrees = *view.fov;
        camera.orthographicHeight.reset();
        camera.intrinsics.reset();
    }
    refuseIf(view.fStop && camera.orthographicHeight,
             "‹f-stop›: an orthographic camera has no lens; ‹fov› gives it one");
    camera.nearPlane = view.nearPlane.value_or(camera.nearPlane);
    if (view.fStop) camera.fStop = view.fStop;
    if (view.focus) camera.focusDistance = view.focus;
    return camera;
}

bool isOrbit(const ViewOptions& view, const Scene& scene) {
    return !view.eye && !view.camera && (asksForOrbit(view) || scene.cameras().empty());
}

Orbit orbitOf(const ViewOptions& view) {
    const Orbit usual;
    return {view.azimuth.value_or(usual.azimuthDegrees),
            view.elevation.value_or(usual.elevationDegrees), view.distance,
            view.fov.value_or(usual.fovDegrees)};
}

PictureSize sizeOf(const Job& job, std::optional<double> aspectRatio) {
    if (job.settings.width > 0) return {job.settings.width, job.settings.height};
    constexpr double kLongerSide = 1280;
    const double ratio = aspectRatio.value_or(0) > 0 ? *aspectRatio : 16.0 / 9;
    const auto side = [](double share) {
        return static_cast<uint32_t>(
            std::clamp(std::round(kLongerSide * share), 1.0, 1.0 * kLongerSide));
    };
    return {side(ratio), side(1 / ratio)};
}

Vector3 centreOf(const SceneInfo& scene) {
    return scene::toVector3(
        0.5 * (scene::fromVector3(scene.boundsMin) + scene::fromVector3(scene.boundsMax)));
}

void focusViews(std::span<View> views, Renderer& renderer, RenderSettings settings,
                const std::function<Vector3()>& centre) {
    const auto isOpen = [](const View& v) { return v.camera.fStop && !v.camera.focusDistance; };
    if (std::ranges::none_of(views, isOpen)) return;
    settings.width = settings.height = 1;
    settings.aovs = {.depth = true};
    settings.noise.reset();
    settings.denoise = false;
    renderer.restartViews(views, settings);
    renderer.addSamples(1);
    const std::vector<Image> probes = renderer.images();
    for (size_t i = 0; i < views.size(); ++i) {
        const double seen = probes[i].channels.at(0).values.at(0);
        if (!isOpen(views[i])) continue;
        const double depth = seen > 0 ? seen : depthOf(centre(), views[i].camera);
        if (depth > 0) views[i].camera.focusDistance = depth;
    }
}

}  // namespace jobs
}  // namespace raypool
