#include "reference/glass.hpp"

#include <glm/exponential.hpp>

namespace raypool::reference {

SolidGlass::SolidGlass(const MaterialInputs& inputs, const Rgb& film, const glm::dvec3& v,
                       Random& random)
    : ggx_(Ggx::fromRoughness(inputs.roughness, inputs.anisotropy)),
      v_(v),
      e_(std::abs(inputs.relativeIor - 1) < 0.001 ? 1.001 : inputs.relativeIor),
      specular_(inputs.specular),
      specularColor_(inputs.specularColor),
      iridescence_(inputs.iridescence),
      film_(film),
      tint_(glm::sqrt(inputs.baseColor)) {
    albedo_ = ggx_.meanOverVisible(v, random, [&](const glm::dvec3& h) {
        const glm::dvec3 mirrored = glm::reflect(-v, h);
        const glm::dvec3 refracted = glm::refract(-v, h, 1 / e_);  // zero if there is none
        return glm::mix(Rgb(refracted.z < 0 ? ggx_.unshadowed(v, refracted) : 0),
                        Rgb(mirrored.z > 0 ? ggx_.unshadowed(v, mirrored) : 0),
                        fresnel(glm::dot(v, h)).withheld);
    });
}

Rgb SolidGlass::evaluate(const glm::dvec3& l) const {
    const std::optional<glm::dvec3> h = facetFor(l);
    if (!h) return Rgb(0);
    const double vh = glm::dot(v_, *h);
    const Fresnel f = fresnel(vh);
    const Rgb share = l.z > 0 ? f.reflected : tint_ * (1.0 - f.withheld);
    return share * 4.0 * ggx_.distribution(*h) * ggx_.visibility(v_, l) * vh * jacobian(*h, l) *
           std::abs(l.z) / albedo_;
}

std::optional<glm::dvec3> SolidGlass::sample(Random& random) const {
    const glm::dvec3 h = ggx_.visibleNormal(v_, {random.uniform(), random.uniform()});
    const bool reflects = random.uniform() < mean(fresnel(glm::dot(v_, h)).withheld);
    const glm::dvec3 l = reflects ? glm::reflect(-v_, h) : glm::refract(-v_, h, 1 / e_);
    return (reflects ? l.z > 0 : l.z < 0) ? std::optional(l) : std::nullopt;
}

double SolidGlass::pdf(const glm::dvec3& l) const {
    const std::optional<glm::dvec3> h = facetFor(l);
    if (!h) return 0;
    const double reflectChance = mean(fresnel(glm::dot(v_, *h)).withheld);
    return (l.z > 0 ? reflectChance : 1 - reflectChance) * ggx_.visibleDensity(v_, *h) *
           jacobian(*h, l);
}

Rgb SolidGlass::straightOn() const {
    return tint_ * (1.0 - fresnel(v_.z, std::max(e_, 1 / e_)).withheld);
}

SolidGlass::Fresnel SolidGlass::fresnel(double vh, double e) const {
    const double beyondSquared = 1 - (1 - vh * vh) / (e * e);
    if (beyondSquared <= 0) return {Rgb(1), Rgb(1)};
    const double beyond = std::sqrt(beyondSquared);
    const double exact = (square((vh - e * beyond) / (vh + e * beyond)) +
                          square((e * vh - beyond) / (e * vh + beyond))) /
                         2;
    const double headOn = square((e - 1) / (e + 1));
    const double rise = std::max(exact - headOn, 0.0) / (1 - headOn);
    const Rgb plain = specular_ * glm::mix(glm::min(headOn * specularColor_, 1.0), Rgb(1), rise);
    return {glm::mix(plain, film_, iridescence_),
            glm::mix(Rgb(largest(plain)), film_, iridescence_)};
}

std::optional<glm::dvec3> SolidGlass::facetFor(const glm::dvec3& l) const {
    if (l.z > 0) return glm::normalize(v_ + l);
    glm::dvec3 h = glm::normalize(v_ + e_ * l);
    if (h.z < 0) h = -h;
    return glm::dot(v_, h) > 0 && glm::dot(l, h) < 0 ? std::optional(h) : std::nullopt;
}

// Walter et al. 2007, Microfacet models for refraction through rough surfaces, equations 14 and 17.
double SolidGlass::jacobian(const glm::dvec3& h, const glm::dvec3& l) const {
    const double vh = glm::dot(v_, h);
    const double lh = glm::dot(l, h);
    return l.z > 0 ? 1 / (4 * vh) : e_ * e_ * std::abs(lh) / square(vh + e_ * lh);
}

}  // namespace raypool::reference
