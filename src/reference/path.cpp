#include "reference/path.hpp"

#include "reference/bsdf.hpp"
#include "reference/interior.hpp"
#include "reference/lights.hpp"
#include "reference/normals.hpp"
#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

// Roulette spares paths that still carry this much, and raises its survivors to it.
constexpr double kRouletteThroughput = 0.1;

// A path, as of its present ray. The ray may have passed panes since it left `from`.
struct Path {
    Ray ray;
    glm::dvec3 from;
    Interior interior;
    Rgb throughput{1};  // without the absorption since `from`
    double pdf = 0;     // of the last bounce, per solid angle
    uint32_t bounces = 0;
    uint32_t panes = 0;
    bool isDispersed = false;
};

// A place where a path scatters.
struct Vertex {
    Point point;
    glm::dvec3 view;
    Bsdf bsdf;
    Interior beyond;
};

// The share of some light that BSDF sampling answers for; light sampling takes the rest. Under MIS
// it is the balance heuristic (Veach 1997, section 9.2.2).
double bsdfShare(Sampling sampling, double pdfBsdf, double pdfLight) {
    if (sampling == Sampling::Mis) return pdfBsdf / (pdfBsdf + pdfLight);
    return sampling == Sampling::Bsdf ? 1 : 0;
}

// The light of a surface that the ray meets, less the share that gatherLight took at its start.
Rgb lightMet(const Stage& stage, const Path& path, const Point& hit) {
    const Rgb radiance = emissionAt(stage.geometry, hit, -path.ray.direction);
    if (path.bounces == 0 || !stage.geometry.materialOf(hit.triangle).emits()) return radiance;
    return radiance *
           bsdfShare(stage.settings.sampling, path.pdf, stage.emitters.pdf(hit, path.from));
}

Rgb gatherLight(Stage& stage, const Vertex& vertex, const Interior& before) {
    Rgb sum(0);
    if (stage.settings.sampling == Sampling::Bsdf) return sum;
    const Point& point = vertex.point;
    sampleLights(stage, point.position(), [&](const LightSample& light) {
        const glm::dvec3& l = light.direction;
        const double share =
            light.pdf ? 1 - bsdfShare(stage.settings.sampling, vertex.bsdf.pdf(l), *light.pdf) : 1;
        const double distance = light.source ? glm::distance(*light.source, point.position()) : 0;
        const auto gather = [&](const Rgb& scattered, const glm::dvec3& origin,
                                const Interior& interior) {
            if (scattered == Rgb(0)) return;
            sum += share * scattered * light.irradiance * interior.transmittance(distance) *
                   traceShadow(stage, origin, light);
        };
        const glm::dvec3 above = point.liftedToward(vertex.view);
        if (glm::dot(l, point.side(vertex.view)) > 0) {
            gather(vertex.bsdf.reflected(l), above, before);
            return;
        }
        gather(vertex.bsdf.transmitted(l), point.liftedToward(-vertex.view), vertex.beyond);
        if (!light.pdf) {
            gather(vertex.bsdf.reflected(l), above + bulgeAt(stage.geometry, point, vertex.view),
                   before);
        }
    });
    return sum;
}

Vertex vertexAt(Stage& stage, const Path& path, const Point& hit) {
    const scene::Material& material = stage.geometry.materialOf(hit.triangle);
    const glm::dvec3 view = -path.ray.direction;
    Finish finish = finishAt(stage.geometry, hit);
    if (material.solid)
        finish.relativeIor = path.interior.relativeIor(material, hit.showsBack(view));
    return {hit, view, Bsdf(finish, orientationAt(stage.geometry, hit, view), view, stage.random),
            path.interior.beyond(material, hit.showsBack(view))};
}

// Chooses between passing a pane and scattering, and weights the path for that choice.
bool passPane(Stage& stage, Path& path, const Vertex& vertex) {
    const double passing = mean(vertex.bsdf.passed());
    if (passing == 0) return false;
    const double scattering = path.bounces < stage.settings.bounces ? vertex.bsdf.albedo() : 0;
    const double chance = passing / (passing + scattering);
    if (stage.random.uniform() >= chance) {
        path.throughput /= 1 - chance;
        return false;
    }
    path.throughput *= vertex.bsdf.passed() / chance;
    path.ray.origin = vertex.point.liftedToward(path.ray.direction);
    ++path.panes;
    return true;
}

// Sends the path on from a vertex, or returns false if it ends there.
bool bounce(Stage& stage, Path& path, const Vertex& vertex) {
    const std::optional<glm::dvec3> direction = vertex.bsdf.sample(stage.random);
    if (!direction) return false;
    path.pdf = vertex.bsdf.pdf(*direction);
    if (path.pdf == 0) return false;  // rounding put it over a lobe's edge
    path.throughput *= vertex.bsdf.evaluate(*direction) / path.pdf;
    if (glm::dot(*direction, vertex.point.side(vertex.view)) < 0) path.interior = vertex.beyond;
    path.ray = {vertex.point.liftedToward(*direction), *direction};
    path.from = vertex.point.position();
    path.panes = 0;
    ++path.bounces;

    const double survival = largest(path.throughput) / kRouletteThroughput;
    if (!stage.settings.roulette || survival >= 1) return survival > 0;
    if (stage.random.uniform() >= survival) return false;
    path.throughput /= survival;
    return true;
}

// Adds the light of a surface that the path meets. Returns whether the path goes on.
bool visitSurface(Stage& stage, Path& path, const Point& hit, Rgb& radiance) {
    const scene::Material& material = stage.geometry.materialOf(hit.triangle);
    if (path.bounces == 0 && !material.unlit && hit.showsBack(-path.ray.direction)) {
        path.interior = path.interior.beyond(material, false);  // it began inside, if that is solid
    }
    const Rgb unabsorbed = path.interior.transmittance(glm::distance(path.from, hit.position()));
    radiance += path.throughput * unabsorbed * lightMet(stage, path, hit);

    const bool mayScatter = path.bounces < stage.settings.bounces && !material.unlit;
    if (material.isPane() ? path.panes == kMostPanes : !mayScatter) return false;
    const Vertex vertex = vertexAt(stage, path, hit);
    if (passPane(stage, path, vertex)) return true;
    if (!mayScatter) return false;

    path.throughput *= unabsorbed;
    if (material.solid && material.dispersion > 0 && !path.isDispersed) {
        path.throughput *= path.interior.dispersedColor();
        path.isDispersed = true;
    }
    radiance += path.throughput * gatherLight(stage, vertex, path.interior);
    return bounce(stage, path, vertex);
}

}  // namespace

PathResult tracePath(Stage& stage, const Ray& cameraRay) {
    Path path{cameraRay, cameraRay.origin, Interior(3 * stage.random.uniform() - 1.5)};
    PathResult result{.firstHit = stage.trace(cameraRay, RayKind::Camera)};
    for (std::optional<Point> hit = result.firstHit; hit;) {
        if (!visitSurface(stage, path, *hit, result.radiance)) return result;
        hit = stage.trace(path.ray, path.bounces == 0 ? RayKind::Camera : RayKind::Scattered);
    }
    if (path.bounces == 0) {
        result.escaped = path.throughput;
    } else if (!stage.sky.isBlack()) {
        const glm::dvec3& direction = path.ray.direction;
        result.radiance += path.throughput * stage.sky.radiance(direction) *
                           bsdfShare(stage.settings.sampling, path.pdf, stage.sky.pdf(direction));
    }
    return result;
}

}  // namespace raypool::reference
