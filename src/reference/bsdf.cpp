#include "reference/bsdf.hpp"

#include <glm/common.hpp>

#include "reference/microfacet.hpp"

namespace raypool::reference {
namespace {

// A direction with the density D (n·h) (Walter et al. 2007, Microfacet models for refraction
// through rough surfaces, equations 35 and 36).
glm::dvec3 sampleGgx(const glm::dvec3& n, double alpha, Random& random) {
    const double u = random.uniform();
    const double tanTheta = alpha * std::sqrt(u / (1 - u));
    const double phi = 2 * pi * random.uniform();
    const glm::dvec3 axis = std::abs(n.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 t = glm::normalize(glm::cross(n, axis));
    return glm::normalize(n + tanTheta * (std::cos(phi) * t + std::sin(phi) * glm::cross(n, t)));
}

}  // namespace

Bsdf::Bsdf(const Finish& finish, const glm::dvec3& normal, const glm::dvec3& view)
    : normal_(normal),
      view_(view),
      nv_(std::clamp(glm::dot(normal, view), 0.0, 1.0)),
      alpha_(std::max(finish.roughness * finish.roughness, kLeastAlpha)),
      diffuse_(finish.baseColor) {
    if (finish.metallic == 0 && finish.specular == 0) return;

    const LobeAlbedo lobe = lobeAlbedo(nv_, alpha_);
    // Adds `share` of layer(F₀, F₉₀) to f, and returns albedo(F₀, F₉₀).
    const auto addLayer = [&](double share, const Rgb& f0, double f90) {
        const Rgb k = 1.0 + f0 * (1 / (lobe.a + lobe.b) - 1);
        headOn_ += share * f0 * k;
        grazing_ += share * f90 * k;
        return (f0 * lobe.a + f90 * lobe.b) * k;
    };
    addLayer(finish.metallic, finish.baseColor, 1);
    const Rgb coatF0 = finish.specular * glm::min(0.04 * finish.specularColor, 1.0);
    const Rgb coatAlbedo = addLayer(1 - finish.metallic, coatF0, finish.specular);
    diffuse_ *= (1 - finish.metallic) * std::max(1 - largest(coatAlbedo), 0.0);

    const double specular = mean(headOn_ * lobe.a + grazing_ * lobe.b);
    if (specular > 0) specularChance_ = specular / (specular + mean(diffuse_));
}

Rgb Bsdf::evaluate(const glm::dvec3& light) const {
    const double nl = glm::dot(normal_, light);
    if (nl <= 0) return Rgb(0);
    const glm::dvec3 half = glm::normalize(view_ + light);
    const Rgb fresnel = glm::mix(headOn_, grazing_, schlickWeight(glm::dot(view_, half)));
    const double lobe =
        ggxDistribution(glm::dot(normal_, half), alpha_) * smithVisibility(nv_, nl, alpha_);
    return (fresnel * lobe + diffuse_ / pi) * nl;
}

std::optional<glm::dvec3> Bsdf::sample(Random& random) const {
    // At alpha = 1, D is constant, so D (n·h) is the cosine lobe.
    const glm::dvec3 light = random.uniform() < specularChance_
                                 ? glm::reflect(-view_, sampleGgx(normal_, alpha_, random))
                                 : sampleGgx(normal_, 1, random);
    if (glm::dot(normal_, light) <= 0) return std::nullopt;
    // A narrow lobe magnifies any error in length, which would grow from bounce to bounce.
    return glm::normalize(light);
}

double Bsdf::pdf(const glm::dvec3& light) const {
    const double nl = glm::dot(normal_, light);
    if (nl <= 0) return 0;
    const glm::dvec3 half = glm::normalize(view_ + light);
    const double nh = glm::dot(normal_, half);
    return std::lerp(nl / pi, ggxDistribution(nh, alpha_) * nh / (4 * glm::dot(view_, half)),
                     specularChance_);
}

}  // namespace raypool::reference
