#include "reference/path.hpp"

#include <utility>

#include "reference/interaction.hpp"
#include "reference/shadow.hpp"
#include "reference/sized_light.hpp"
#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

// Roulette spares paths that still carry this much, and raises its survivors to it.
constexpr double kRouletteThroughput = 0.1;

// So many times, going through solid glass is no bounce.
constexpr uint32_t kMostFreeEvents = 127;

// After so many of them, or `bounces` if that is more, solids no longer hold a path inside.
constexpr uint32_t kLeastHeldEvents = 12;

// A path, as of its present ray. The ray may have passed panes since it left `from`.
struct Path {
    Ray ray;
    glm::dvec3 from;
    glm::dvec3 absorbedUpTo;
    Interior interior;
    Rgb throughput{1};
    double pdf = 0;  // of the last scattering, per solid angle
    uint32_t bounces = 0;
    uint32_t freeEvents = 0;
    uint32_t panes = 0;
    bool isCameraRay = true;  // it has not scattered
    bool isView = true;
    bool runsBack = false;  // into the surface at `from`
    bool isDispersed = false;
    glm::dvec3 turn{0};  // these two are as `from` and `pdf`, for the last turn of docs/light.md
    double turnPdf = 0;
    glm::dvec3 start = ray.origin;  // of the ray, before any pane
    double litUpTo = 0;             // how far from there it has taken the lights with a size

    Rgb throughputAt(const Point& point) const {
        return throughput * interior.transmittance(glm::distance(absorbedUpTo, point.position()));
    }

    void absorbUpTo(const Point& point) {
        throughput = throughputAt(point);
        absorbedUpTo = point.position();
    }
};

// The share of some light that BSDF sampling answers for; light sampling takes the rest. Under MIS
// it is the balance heuristic (Veach 1997, section 9.2.2).
double bsdfShare(Sampling sampling, double pdfBsdf, double pdfLight) {
    if (sampling == Sampling::Mis) return pdfBsdf / (pdfBsdf + pdfLight);
    return sampling == Sampling::Bsdf ? 1 : 0;
}

// The same for a light with a size: 1 − w of "Through glass" in docs/light.md.
double bsdfShareOfSized(Sampling sampling, double pdfBsdf, double pdfLight) {
    return bsdfShare(sampling, square(pdfBsdf), square(pdfLight));
}

// Whether a view that leaves glass in `direction` shows something other than the plain environment.
// The film deals with such a view, so light sampling must leave it alone.
bool showsBackground(const Stage& stage, const glm::dvec3& direction) {
    return stage.settings.transparent || (stage.groundHeight && direction.y < 0);
}

// The light of a surface that the ray meets, less the share that gatherLight took at its start.
Rgb lightMet(const Stage& stage, const Path& path, const Point& point) {
    const glm::dvec3 view = -path.ray.direction;
    const Rgb radiance = emissionAt(stage.geometry, point, view);
    if (path.isCameraRay || !stage.geometry.materialOf(point.triangle).emits()) return radiance;
    // No light sample finds the side of a face that its own point does not see.
    const double height = glm::dot(path.from - point.position(), point.side(view));
    if (path.runsBack && height <= point.triangle.slack()) return radiance;
    return radiance *
           bsdfShare(stage.settings.sampling, path.pdf, stage.emitters.pdf(point, path.from));
}

// The lights with a size that the ray passes on its way to `hit`, or out of the scene, less the
// share that gatherLight took.
Rgb sizedLightsMet(const Stage& stage, Path& path, const std::optional<Hit>& hit) {
    const glm::dvec3& direction = path.ray.direction;
    const double reach = hit ? glm::distance(path.start, hit->point.position()) : kInfinity;
    const double passed = std::exchange(path.litUpTo, reach);
    Rgb sum(0);
    for (const scene::PunctualLight& lamp : stage.geometry.world.lights) {
        if (!lamp.hasSize() || (path.isCameraRay && !lamp.visible)) continue;
        const SizedLight shape(lamp, stage.geometry.anchor, path.start);
        const std::optional<double> distance = shape.distanceAlong(direction);
        if (!distance || *distance <= passed || *distance > reach) continue;
        Rgb light = path.throughput * shape.radiance(direction);
        if (*distance < kInfinity) {
            light *= path.interior.transmittance(
                glm::distance(path.absorbedUpTo, path.start + *distance * direction));
        } else if (path.isCameraRay && showsBackground(stage, direction)) {
            continue;
        }
        if (!path.isCameraRay) {
            const bool isArea = lamp.kind == scene::LightKind::Area;
            const SizedLight sampled(lamp, stage.geometry.anchor, isArea ? path.from : path.turn);
            light *= sampled.window() * bsdfShareOfSized(stage.settings.sampling,
                                                         isArea ? path.pdf : path.turnPdf,
                                                         sampled.pdf(direction));
        }
        sum += light;
    }
    return sum;
}

// What one light sample adds at a place where the path scatters.
Rgb gatherLight(Stage& stage, const Path& path, const Interaction& at, const LightSample& light) {
    const glm::dvec3& l = light.direction;
    const bool isReflected = at.bsdf.reflects(l);
    const bool staysView = path.isView && at.goesThroughGlass(l);
    if (light.isEnvironment() && staysView && showsBackground(stage, l)) return Rgb(0);
    // The shadow ray of the path's last bounce has already brought this punctual light through the
    // glass.
    if (light.isPunctual() && !path.isView && at.inputs.isClearGlass() && at.goesThroughGlass(l))
        return Rgb(0);

    const auto shareOfBsdf = light.lamp != nullptr ? bsdfShareOfSized : bsdfShare;
    const double share =
        light.pdf ? 1 - shareOfBsdf(stage.settings.sampling, at.bsdf.pdf(l), *light.pdf) : 1;
    const Rgb unshadowed = share * at.bsdf.evaluate(l) * light.irradiance;
    if (unshadowed == Rgb(0)) return unshadowed;
    const Passes passes =
        light.isPunctual() && !staysView ? Passes::PanesAndClearGlass : Passes::Panes;
    return unshadowed * traceShadow(stage, at.originToward(stage.geometry, l),
                                    isReflected ? path.interior : at.beyond, light, passes);
}

// Chooses between passing a pane and scattering, and weights the path for that choice.
bool passPane(Stage& stage, Path& path, const Interaction& at) {
    const double passing = at.inputs.wall == Wall::Pane ? mean(at.bsdf.straightOn()) : 0;
    if (passing == 0) return false;
    const double scattering = path.bounces < stage.settings.bounces ? at.bsdf.albedo() : 0;
    const double chance = passing / (passing + scattering);
    if (stage.random.uniform() >= chance) {
        path.throughput /= 1 - chance;
        return false;
    }
    if (at.hit.passesSolidsBack) path.absorbUpTo(at.hit.point);
    path.throughput *= at.bsdf.straightOn() / chance;
    path.interior = at.beyond;
    path.ray.origin = at.hit.farSide;
    ++path.panes;
    return true;
}

bool survivesRoulette(Stage& stage, Path& path) {
    const double survival = largest(path.throughput) / kRouletteThroughput;
    if (!stage.settings.roulette || survival >= 1) return survival > 0;
    if (stage.random.uniform() >= survival) return false;
    path.throughput /= survival;
    return true;
}

// Sends the path on, or returns false if it ends here.
bool scatter(Stage& stage, Path& path, const Interaction& at) {
    const std::optional<glm::dvec3> direction = at.bsdf.sample(stage.random);
    if (!direction) return false;
    path.pdf = at.bsdf.pdf(*direction);
    if (path.pdf == 0) return false;  // rounding put it over a lobe's edge
    path.throughput *= at.bsdf.evaluate(*direction) / path.pdf;
    if (!at.bsdf.reflects(*direction)) path.interior = at.beyond;
    path.ray = {at.originToward(stage.geometry, *direction), *direction};
    path.from = at.hit.point.position();
    path.start = path.ray.origin;
    path.litUpTo = 0;
    path.runsBack = at.runsBack(*direction);
    path.panes = 0;
    path.isCameraRay = false;

    const bool goesThrough = at.goesThroughGlass(*direction);
    const bool isFree =
        goesThrough && at.inputs.wall == Wall::Solid && path.freeEvents < kMostFreeEvents;
    ++(isFree ? path.freeEvents : path.bounces);
    path.isView = path.isView && goesThrough;
    if (path.isView || !goesThrough || !at.inputs.isClearGlass()) {
        path.turn = path.from;
        path.turnPdf = path.pdf;
    }
    return survivesRoulette(stage, path);
}

// Adds the light of a surface that the path meets. Returns whether the path goes on.
bool visitSurface(Stage& stage, Path& path, const Hit& hit, Rgb& radiance) {
    const Point& point = hit.point;
    const scene::Material& material = stage.geometry.materialOf(point.triangle);
    if (path.isCameraRay && !material.unlit && point.showsBack(-path.ray.direction)) {
        path.interior = path.interior.beyond({material});  // it began inside, if that is solid
    }
    radiance += path.throughputAt(point) * lightMet(stage, path, point);

    const bool mayScatter = path.bounces < stage.settings.bounces && !material.unlit;
    if (material.isPane() ? path.panes == kMostPanes : !mayScatter) return false;
    const bool letsOut = path.freeEvents >= std::max(kLeastHeldEvents, stage.settings.bounces);
    const Interaction at(stage, hit, -path.ray.direction, path.interior, letsOut);
    if (passPane(stage, path, at)) return true;
    if (!mayScatter) return false;

    path.absorbUpTo(point);
    if (material.solid && material.dispersion > 0 && !path.isDispersed) {
        path.throughput *= path.interior.dispersedColor();
        path.isDispersed = true;
    }
    if (stage.settings.sampling != Sampling::Bsdf) {
        sampleLights(stage, point.position(), [&](const LightSample& light) {
            radiance += path.throughput * gatherLight(stage, path, at, light);
        });
    }
    return scatter(stage, path, at);
}

// A ray that has met a surface is above the ground, even if it leaves a face that lies on it.
std::optional<glm::dvec3> meetGround(const Stage& stage, const Ray& ray, bool hasMetSurface) {
    if (!stage.groundHeight || ray.direction.y >= 0) return std::nullopt;
    const double distance = (*stage.groundHeight - ray.origin.y) / ray.direction.y;
    if (distance > 0) return ray.origin + distance * ray.direction;
    return hasMetSurface ? std::optional(ray.origin) : std::nullopt;
}

}  // namespace

PathResult tracePath(Stage& stage, const Ray& cameraRay, RayKind kind) {
    Path path{cameraRay, cameraRay.origin, cameraRay.origin,
              Interior(3 * stage.random.uniform() - 1.5)};
    PathResult result{.firstHit = stage.trace(cameraRay, kind)};
    if (!stage.settings.aovs.guides) result.guides.stop();
    for (std::optional<Hit> hit = result.firstHit; hit;) {
        if (!path.isCameraRay && path.bounces >= stage.settings.bounces) result.guides.stop();
        result.guides.meet(stage.geometry, hit->point, -path.ray.direction);
        result.radiance += sizedLightsMet(stage, path, hit);
        if (!visitSurface(stage, path, *hit, result.radiance)) return result;
        hit = stage.trace(path.ray, path.isCameraRay ? kind : RayKind::Scattered);
    }
    result.radiance += sizedLightsMet(stage, path, std::nullopt);
    const glm::dvec3& direction = path.ray.direction;
    if (stage.settings.aovs.guides && stage.settings.environment->rgba.size() > 4 &&
        !(path.isView && stage.settings.transparent)) {
        result.guides.meetEnvironmentMap(stage.environment.radiance(direction));
    }
    if (path.isCameraRay || (path.isView && showsBackground(stage, direction))) {
        result.escape = {path.throughput, direction,
                         meetGround(stage, path.ray, result.firstHit.has_value())};
    } else if (!stage.environment.isBlack()) {
        result.radiance +=
            path.throughput * stage.environment.radiance(direction) *
            bsdfShare(stage.settings.sampling, path.pdf, stage.environment.pdf(direction));
    }
    return result;
}

}  // namespace raypool::reference
