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

void Pixel::addSample(Stage& stage, const CameraRays& camera, const glm::dvec2& centre,
                      std::optional<double> groundHeight) {
    const RenderSettings& settings = stage.settings;
    const glm::dvec2 place = centre + sampleFilter(settings.filter, stage.random);
    const std::optional<Ray> cameraRay = camera.through(place, sampleDisc(stage.random));
    if (!cameraRay) {
        ++finiteSamples_;
        if (settings.transparent) light_.a += 1;
        return;
    }
    const Ray& ray = *cameraRay;
    const PathResult path = tracePath(stage, ray);

    const bool escapes = path.escaped != Rgb(0);
    const bool meetsGround =
        escapes && groundHeight && ray.origin.y > *groundHeight && ray.direction.y < 0;
    GroundLight ground;
    if (meetsGround) {
        const double distance = (*groundHeight - ray.origin.y) / ray.direction.y;
        ground = estimateGroundLight(stage, ray.origin + distance * ray.direction);
    }
    rays_ += stage.rays;

    const bool showsSky = escapes && !settings.transparent;
    const Rgb sky = showsSky ? path.escaped * stage.sky.radiance(ray.direction) : Rgb(0);
    if (!fitsFloat(path.radiance + sky)) return;
    const double peak = largest(path.radiance + sky);
    const double scale = settings.clamp && peak > *settings.clamp ? *settings.clamp / peak : 1;

    ++finiteSamples_;
    light_ += glm::dvec4(scale * path.radiance, 0);
    (meetsGround ? lightOnGround_ : light_) +=
        glm::dvec4(scale * sky, settings.transparent ? mean(path.escaped) : 0);
    groundLight_.received += ground.received;
    groundLight_.unshadowed += ground.unshadowed;

    if (!path.firstHit) return;
    const Point& hit = *path.firstHit;
    if (settings.aovs.baseColor) baseColor_ += Rgb(baseColorAt(stage.geometry, hit));
    if (settings.aovs.normal) {
        normal_ +=
            (hit.showsBack(-ray.direction) ? -1.0 : 1.0) * mappedNormalAt(stage.geometry, hit);
    }
}

glm::dvec4 Pixel::color() const {
    const auto [received, unshadowed] = groundLight_;
    const double lit = unshadowed > 0 ? received / unshadowed : 1;
    const glm::dvec4 value = (light_ + lit * lightOnGround_) / divisor();
    return {Rgb(value), 1 - value.a};
}

Label traceLabel(Stage& stage, const CameraRays& camera, const glm::dvec2& centre) {
    const std::optional<Ray> ray = camera.through(centre);
    const std::optional<Point> hit = ray ? stage.trace(*ray, RayKind::Label) : std::nullopt;
    if (!hit) return {};
    return {.depth = camera.depthOf(hit->position()),
            .object = 1 + stage.geometry.instanceOf(hit->triangle).object,
            .material = 1 + stage.geometry.meshOf(hit->triangle).material};
}

}  // namespace raypool::reference
