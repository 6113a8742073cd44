#include "reference/path.hpp"

#include <limits>
#include <optional>

#include "reference/bsdf.hpp"
#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

// Roulette spares paths that still carry this much, and raises its survivors to it.
constexpr double kRouletteThroughput = 0.1;

// A place where a path scatters.
struct Vertex {
    glm::dvec3 position;
    glm::dvec3 side;    // the geometric normal, toward the arriving ray
    glm::dvec3 origin;  // of the rays that leave
    Bsdf bsdf;
};

// How a path came to its present ray.
struct Bounce {
    glm::dvec3 from;
    double pdf;  // per solid angle
};

// Light that would reach a vertex if nothing were in the way.
struct LightSample {
    glm::dvec3 direction;
    Rgb radiance;
    double pdf;  // per solid angle
    Ray shadowRay;
    double distance;
};

Vertex vertexAt(const Geometry& geometry, const Point& point, const glm::dvec3& view) {
    const glm::dvec3 side = sideAt(geometry, point, view);
    return {geometry.position(point), side, geometry.liftedPosition(point, side),
            Bsdf(finishAt(geometry, point), shadingNormalAt(geometry, point, view), view)};
}

// The share of some light that BSDF sampling answers for; light sampling takes the rest. Under MIS
// it is the balance heuristic (Veach 1997, section 9.2.2).
double bsdfShare(Sampling sampling, double pdfBsdf, double pdfLight) {
    if (sampling == Sampling::Mis) return pdfBsdf / (pdfBsdf + pdfLight);
    return sampling == Sampling::Bsdf ? 1 : 0;
}

LightSample sampleSky(const Stage& stage, const Vertex& vertex, Random& random) {
    const glm::dvec3 direction = stage.sky.sample(random);
    return {.direction = direction,
            .radiance = stage.sky.radiance(direction),
            .pdf = stage.sky.pdf(direction),
            .shadowRay = {vertex.origin, direction},
            .distance = std::numeric_limits<double>::infinity()};
}

LightSample sampleEmitters(const Stage& stage, const Vertex& vertex, Random& random) {
    const Geometry& geometry = stage.geometry;
    const Point point = stage.emitters.sample(random);
    const glm::dvec3 view = glm::normalize(vertex.position - geometry.position(point));
    const glm::dvec3 gap =
        geometry.liftedPosition(point, sideAt(geometry, point, view)) - vertex.origin;
    return {.direction = -view,
            .radiance = coverageAt(geometry, point) * emissionAt(geometry, point, view),
            .pdf = stage.emitters.pdf(point, vertex.position),
            .shadowRay = {vertex.origin, glm::normalize(gap)},
            .distance = glm::length(gap)};
}

// Takes one sample of the sky and one of the emitters, which spares choosing between them.
Rgb gatherLight(const Stage& stage, const Vertex& vertex, Random& random, uint32_t& rays) {
    Rgb sum(0);
    const auto gather = [&](const LightSample& light) {
        if (!(glm::dot(light.direction, vertex.side) > 0 && light.pdf > 0)) return;
        const double share =
            1 - bsdfShare(stage.settings.sampling, vertex.bsdf.pdf(light.direction), light.pdf);
        const Rgb scattered =
            share * vertex.bsdf.evaluate(light.direction) * light.radiance / light.pdf;
        if (scattered == Rgb(0)) return;
        ++rays;
        if (!stage.intersector.isBlocked(light.shadowRay, light.distance, random)) sum += scattered;
    };
    if (stage.settings.sampling == Sampling::Bsdf) return sum;
    if (!stage.sky.isBlack()) gather(sampleSky(stage, vertex, random));
    if (!stage.emitters.empty()) gather(sampleEmitters(stage, vertex, random));
    return sum;
}

// The light at the end of a ray, less the share that gatherLight took at its start.
Rgb lightMet(const Stage& stage, const Ray& ray, const std::optional<Point>& hit,
             const std::optional<Bounce>& bounce) {
    const Rgb radiance =
        hit ? emissionAt(stage.geometry, *hit, -ray.direction) : stage.sky.radiance(ray.direction);
    if (!bounce || radiance == Rgb(0)) return radiance;
    const double pdfLight =
        hit ? stage.emitters.pdf(*hit, bounce->from) : stage.sky.pdf(ray.direction);
    return radiance * bsdfShare(stage.settings.sampling, bounce->pdf, pdfLight);
}

}  // namespace

PathResult tracePath(const Stage& stage, Ray ray, Random& random) {
    PathResult result;
    Rgb throughput(1);
    std::optional<Bounce> bounce;
    for (uint32_t bounces = 0;; ++bounces) {
        ++result.rays;
        const std::optional<Point> hit =
            stage.intersector.firstHit(ray, bounce ? RayKind::Scattered : RayKind::Camera, random);
        result.radiance += throughput * lightMet(stage, ray, hit, bounce);
        if (!hit || bounces == stage.settings.bounces) break;

        const Vertex vertex = vertexAt(stage.geometry, *hit, -ray.direction);
        result.radiance += throughput * gatherLight(stage, vertex, random, result.rays);

        const std::optional<glm::dvec3> direction = vertex.bsdf.sample(random);
        if (!direction || glm::dot(*direction, vertex.side) <= 0) break;
        ray = {vertex.origin, *direction};
        bounce = {vertex.position, vertex.bsdf.pdf(*direction)};
        throughput *= vertex.bsdf.evaluate(*direction) / bounce->pdf;
        if (throughput == Rgb(0)) break;

        if (stage.settings.roulette && largest(throughput) < kRouletteThroughput) {
            const double survival = largest(throughput) / kRouletteThroughput;
            if (random.uniform() >= survival) break;
            throughput /= survival;
        }
    }
    return result;
}

}  // namespace raypool::reference
