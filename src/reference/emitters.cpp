#include "reference/emitters.hpp"

#include <utility>

namespace raypool::reference {

Emitters::Emitters(const Geometry& geometry) : geometry_(geometry) {
    std::vector<double> powers;
    for (uint32_t index = 0; index < geometry.triangles.size(); ++index) {
        const scene::Material& material = geometry.materialOf(index);
        if (!material.emits()) continue;
        triangles_.push_back(index);
        powers.push_back(mean(material.emission) *
                         glm::length(geometry.triangles[index].areaVector()));
    }
    powers_ = Distribution(std::move(powers));
}

Point Emitters::sample(Random& random) const {
    const uint32_t triangle = triangles_[powers_.sample(random)];
    // Two uniform cuts split [0, 1] into three uniform barycentric weights.
    const auto [lo, hi] = std::minmax({random.uniform(), random.uniform()});
    return {triangle, {lo, hi - lo, 1 - hi}};
}

double Emitters::pdf(const Point& point, const glm::dvec3& viewer) const {
    const double pdfArea = mean(geometry_.materialOf(point.triangle).emission) / powers_.total();
    const glm::dvec3 offset = viewer - geometry_.position(point);
    const glm::dvec3 normal = glm::normalize(geometry_.triangles[point.triangle].areaVector());
    const double cosine = std::abs(glm::dot(normal, glm::normalize(offset)));
    return pdfArea * glm::dot(offset, offset) / cosine;
}

}  // namespace raypool::reference
