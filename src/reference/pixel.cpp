#include "reference/pixel.hpp"

#include <glm/vector_relational.hpp>
#include <limits>

#include "reference/normals.hpp"
#include "reference/path.hpp"
#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

// The picture is in floats, so light beyond their range counts as infinite.
bool fitsFloat(const Rgb& radiance) {
    return glm::all(glm::lessThanEqual(glm::abs(radiance), Rgb(std::numeric_limits<float>::max())));
}

}  // namespace

void Pixel::addSample(Stage& stage, const CameraRays& camera, const glm::dvec2& centre) {
    const RenderSettings& settings = stage.settings;
    const glm::dvec2 place = centre + sampleFilter(settings.filter, stage.random);
    const std::optional<Ray> ray = camera.through(place, sampleDisc(stage.random));
    if (!ray) {
        ++finiteSamples_;
        if (settings.transparent) plain_.background += 1.0;
        return;
    }
    const PathResult path = tracePath(stage, *ray);
    const Escape escape = path.escape.value_or(Escape{Rgb(0), ray->direction});
    const GroundLight ground =
        escape.ground ? estimateGroundLight(stage, *escape.ground) : GroundLight();
    rays_ += stage.rays;

    const bool showsEnvironment = path.escape && !settings.transparent;
    const Rgb environment =
        showsEnvironment ? escape.weight * stage.environment.radiance(escape.direction) : Rgb(0);
    if (!fitsFloat(path.radiance + environment) || !fitsFloat(escape.weight)) return;
    const double peak = largest(path.radiance + environment);
    const double scale = settings.clamp && peak > *settings.clamp ? *settings.clamp / peak : 1;

    ++finiteSamples_;
    plain_.light += scale * path.radiance;
    Sums& background = escape.ground ? onGround_ : plain_;
    background.light += scale * environment;
    if (settings.transparent) background.background += escape.weight;
    groundLight_.received += ground.received;
    groundLight_.unshadowed += ground.unshadowed;

    if (!path.firstHit) return;
    const Point& point = path.firstHit->point;
    if (settings.aovs.baseColor) baseColor_ += Rgb(baseColorAt(stage.geometry, point));
    if (settings.aovs.normal) {
        normal_ +=
            (point.showsBack(-ray->direction) ? -1.0 : 1.0) * mappedNormalAt(stage.geometry, point);
    }
}

glm::dvec4 Pixel::color() const {
    return {(plain_.light + groundLit() * onGround_.light) / divisor(),
            std::max(1 - mean(transmittance()), 0.0)};
}

Rgb Pixel::transmittance() const {
    const Rgb shares = (plain_.background + groundLit() * onGround_.background) / divisor();
    return shares / std::max(mean(shares), 1.0);  // noise must not make alpha negative
}

double Pixel::groundLit() const {
    return groundLight_.unshadowed > 0 ? groundLight_.received / groundLight_.unshadowed : 1;
}

Label traceLabel(Stage& stage, const CameraRays& camera, const glm::dvec2& centre) {
    const std::optional<Ray> ray = camera.through(centre);
    if (!ray) return {};
    std::optional<Hit> hit = stage.trace(*ray, RayKind::Label);
    if (!hit) hit = stage.trace(*ray, RayKind::FaintLabel);
    if (!hit) return {};
    return {.depth = camera.depthOf(hit->point.position()),
            .object = 1 + stage.geometry.instanceOf(hit->point.triangle).object,
            .material = 1 + stage.geometry.instanceOf(hit->point.triangle).material};
}

}  // namespace raypool::reference
