#include "reference/lobe.hpp"

#include "reference/sheen.hpp"

namespace raypool::reference {

std::optional<glm::dvec3> DiffuseLobe::sample(Random& random) const {
    const double z = std::sqrt(1 - random.uniform());
    return onSphere(z, random.uniform());
}

Rgb SpecularLobe::evaluate(const glm::dvec3& l) const {
    if (l.z <= 0) return Rgb(0);
    const glm::dvec3 h = glm::normalize(v + l);
    return glm::mix(headOn, grazing, schlickWeight(glm::dot(v, h))) * ggx.distribution(h) *
           ggx.visibility(v, l) * l.z;
}

std::optional<glm::dvec3> SpecularLobe::sample(Random& random) const {
    const glm::dvec3 l =
        glm::reflect(-v, ggx.visibleNormal(v, {random.uniform(), random.uniform()}));
    return l.z > 0 ? std::optional(l) : std::nullopt;
}

double SpecularLobe::pdf(const glm::dvec3& l) const {
    if (l.z <= 0) return 0;
    const glm::dvec3 h = glm::normalize(v + l);
    return ggx.visibleDensity(v, h) / (4 * glm::dot(v, h));
}

Rgb SheenLobe::evaluate(const glm::dvec3& l) const {
    return Rgb(l.z > 0 ? sheenLobe(roughness, v, l) * l.z : 0);
}

std::optional<glm::dvec3> SheenLobe::sample(Random& random) const {
    const double z = 1 - random.uniform();
    return onSphere(z, random.uniform());
}

}  // namespace raypool::reference
