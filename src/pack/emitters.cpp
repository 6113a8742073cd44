#include "pack/emitters.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "pack/alias_table.hpp"

namespace raypool::pack {
namespace {

double brightness(const interop::Material& material) {
    return double{material.emission.r} + material.emission.g + material.emission.b;
}

double area(const interop::Triangle& triangle) {
    const glm::dvec3 a(triangle.a);
    return 0.5 * glm::length(glm::cross(glm::dvec3(triangle.b) - a, glm::dvec3(triangle.c) - a));
}

}  // namespace

Emitters packEmitters(std::span<const interop::Triangle> triangles,
                      std::span<interop::Material> materials) {
    Emitters emitters;
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        if (brightness(materials[triangles[i].material]) > 0) emitters.triangles.push_back(i);
    }
    if (emitters.triangles.empty()) return emitters;
    // In the scene's order, so that the tree cannot change which light a path draws.
    std::ranges::sort(emitters.triangles, {}, [&](uint32_t i) { return triangles[i].id; });

    std::vector<double> powers;
    double total = 0;
    for (const uint32_t i : emitters.triangles) {
        total +=
            powers.emplace_back(area(triangles[i]) * brightness(materials[triangles[i].material]));
    }
    emitters.table = buildAliasTable(powers);
    for (interop::Material& material : materials) {
        material.emitterPdfArea = static_cast<float>(brightness(material) / total);
    }
    return emitters;
}

}  // namespace raypool::pack
