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

// What the ground's reflection shows in place of its share of a background.
struct MirrorImage {
    double share = 0;
    Rgb light{0};
    Rgb background{0};  // that shows through it
};

MirrorImage traceMirrorImage(Stage& stage, const Escape& view) {
    const RenderSettings& settings = stage.settings;
    if (!view.ground || settings.groundReflection == 0) return {};
    const Ray ray{*view.ground,
                  reflectOffGround(view.direction, settings.floorRoughness, stage.random)};
    const PathResult path = tracePath(stage, ray, RayKind::Scattered);
    if (!path.firstHit) return {};
    const Rgb weight = double{settings.groundReflection} * view.weight;
    MirrorImage image{settings.groundReflection, weight * path.radiance};
    if (!path.escape) return image;
    const Rgb passed = weight * path.escape->weight;
    if (settings.transparent) {
        image.background = passed;
    } else {
        image.light += passed * stage.environment.radiance(path.escape->direction);
    }
    return image;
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
    PathResult path = tracePath(stage, *ray);
    Escape escape = path.escape.value_or(Escape{Rgb(0), ray->direction});
    const GroundLight ground =
        escape.ground ? estimateGroundLight(stage, *escape.ground) : GroundLight();
    const MirrorImage mirrored = traceMirrorImage(stage, escape);
    path.radiance += mirrored.light;
    escape.weight *= 1 - mirrored.share;
    rays_ += stage.rays;

    const bool showsEnvironment = path.escape && !settings.transparent;
    const Rgb environment =
        showsEnvironment ? escape.weight * stage.environment.radiance(escape.direction) : Rgb(0);
    if (!fitsFloat(path.radiance + environment) || !fitsFloat(escape.weight)) return;
    const double peak = largest(path.radiance + environment);
    const double scale = settings.clamp && peak > *settings.clamp ? *settings.clamp / peak : 1;

    ++finiteSamples_;
    plain_.light += scale * path.radiance;
    plain_.background += mirrored.background;
    Sums& background = escape.ground ? onGround_ : plain_;
    background.light += scale * environment;
    if (settings.transparent) background.background += escape.weight;
    groundLight_.received += ground.received;
    groundLight_.unshadowed += ground.unshadowed;

    guideAlbedo_ += path.guides.albedo();
    guideNormal_ += path.guides.normal();
    if (!path.firstHit) return;
    const Point& point = path.firstHit->point;
    if (settings.aovs.baseColor) baseColor_ += Rgb(baseColorAt(stage.geometry, point));
    if (settings.aovs.roughness || settings.aovs.metallic) {
        const MaterialInputs inputs = inputsAt(stage.geometry, point);
        roughness_ += inputs.roughness;
        metallic_ += inputs.metallic;
    }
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
    if (!hit || hit->point.triangle.instance == kFloorInstance)
        hit = stage.trace(*ray, RayKind::FaintLabel);
    if (!hit) return {};
    return {.depth = camera.depthOf(hit->point.position()),
            .object = 1 + stage.geometry.instanceOf(hit->point.triangle).object,
            .material = 1 + stage.geometry.instanceOf(hit->point.triangle).material,
            .point = {stage.geometry.anchor + hit->point.position(), hit->point.triangle.instance,
                      hit->point.triangle.index}};
}

}  // namespace raypool::reference
