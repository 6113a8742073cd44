#include "reference/emitters.hpp"

namespace raypool::reference {

Emitters::Emitters(const Geometry& geometry) : geometry_(geometry) {
    const scene::World& world = geometry.world;
    std::vector<double> powers;
    for (uint32_t instance = 0; instance < world.instances.size(); ++instance) {
        const scene::Mesh& mesh = *world.meshes[world.instances[instance].mesh];
        const scene::Material& material = world.materials[world.instances[instance].material];
        if (!material.emits()) continue;
        for (uint32_t index = 0; index < mesh.triangles.size(); ++index) {
            const double area = glm::length(geometry.triangle(instance, index).areaVector());
            if (area == 0) continue;
            triangles_.emplace_back(instance, index);
            powers.push_back(mean(material.emission) * area);
        }
    }
    powers_ = Distribution(std::move(powers));
}

Point Emitters::sample(Random& random) const {
    const auto [instance, index] = triangles_[powers_.sample(random)];
    // Two uniform cuts split [0, 1] into three uniform barycentric weights.
    const auto [lo, hi] = std::minmax({random.uniform(), random.uniform()});
    return {geometry_.triangle(instance, index), {lo, hi - lo, 1 - hi}};
}

double Emitters::pdf(const Point& point, const glm::dvec3& viewer) const {
    const double pdfArea = mean(geometry_.materialOf(point.triangle).emission) / powers_.total();
    const glm::dvec3 offset = viewer - point.position();
    const double cosine = std::abs(glm::dot(point.front(), glm::normalize(offset)));
    return pdfArea * glm::dot(offset, offset) / cosine;
}

}  // namespace raypool::reference
