#include "scene/light_units.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>
#include <vector>

namespace raypool::scene {
namespace {

// Blender's exporter multiplies punctual lights by this in its default mode, but not in its two
// others. The file does not say which it was, and emission is never multiplied.
constexpr double kLumensPerWatt = 683;
// An author's punctual lights show white at a radiance of about 0.05 to 5, and so at 34 or more if
// multiplied.
constexpr double kBrightestAuthored = 12;

constexpr size_t kMostInstances = 256;
constexpr size_t kMostPairs = size_t{1} << 20;  // of a punctual light and a point

// Before version 3.4 it wrote Blender's own numbers.
bool mayMultiplyPunctualLights(std::string_view generator) {
    constexpr std::string_view kName = "Khronos glTF Blender I/O";
    const size_t name = generator.find(kName);
    if (name == std::string_view::npos) return false;
    generator.remove_prefix(name + kName.size());
    if (!generator.starts_with(" v")) return true;
    std::pair version(0, 0);
    const char* end = generator.data() + generator.size();
    const char* dot = std::from_chars(generator.substr(2).begin(), end, version.first).ptr;
    if (dot != end) std::from_chars(dot + 1, end, version.second);
    return version >= std::pair(3, 4);
}

// The radiance of a white surface there, on whichever side is lit, if nothing cast a shadow.
double unshadowedLight(const PunctualLight& lamp, const glm::dvec3& point,
                       const glm::dvec3& normal) {
    double irradiance = std::max({lamp.intensity.r, lamp.intensity.g, lamp.intensity.b});
    glm::dvec3 travel(lamp.direction);
    if (lamp.kind != LightKind::Directional) {
        const double distance = glm::distance(point, lamp.position);
        if (distance == 0 || (lamp.range && distance > *lamp.range)) return 0;
        travel = (point - lamp.position) / distance;
        irradiance /= distance * distance;
    }
    const double alongAxis = glm::dot(travel, glm::dvec3(lamp.direction));
    if (lamp.kind == LightKind::Spot && alongAxis < std::cos(lamp.outerConeRadians)) return 0;
    return irradiance * std::abs(glm::dot(travel, normal)) / std::numbers::pi;
}

struct LitPatch {
    double light;
    double weight;
};

// `count` points of the instance, each weighed by the area that it stands for.
std::vector<LitPatch> litPatches(const World& world, const Instance& instance, size_t count) {
    const Mesh& mesh = *world.meshes[instance.mesh];
    std::vector<LitPatch> patches;
    for (size_t i = 0; i < count && !mesh.triangles.empty(); ++i) {
        const glm::uvec3& triangle = mesh.triangles[i * mesh.triangles.size() / count];
        glm::dmat3 corners;
        for (int c = 0; c < 3; ++c) {
            corners[c] = instance.worldFromObject * glm::dvec4(mesh.positions[triangle[c]], 1.0);
        }
        const glm::dvec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (across == glm::dvec3(0.0)) continue;
        // Two cuts of [0, 1], from a Kronecker sequence, give evenly spread barycentric weights.
        const glm::dvec2 cuts =
            glm::fract(0.5 + static_cast<double>(i) * glm::dvec2(0.754877666, 0.569840291));
        const auto [lo, hi] = std::minmax(cuts.x, cuts.y);
        const glm::dvec3 point = corners * glm::dvec3(lo, hi - lo, 1 - hi);
        double light = 0;
        for (const PunctualLight& lamp : world.lights)
            light += unshadowedLight(lamp, point, glm::normalize(across));
        if (light > 0)
            patches.push_back(
                {light, glm::length(across) * static_cast<double>(mesh.triangles.size())});
    }
    return patches;
}

// The light that this share of the patches' weight stays within.
double lightAtQuantile(std::vector<LitPatch> patches, double share) {
    std::ranges::sort(patches, {}, &LitPatch::light);
    double left = 0;
    for (const LitPatch& patch : patches) left += share * patch.weight;
    for (const LitPatch& patch : patches) {
        left -= patch.weight;
        if (left <= 0) return patch.light;
    }
    return 0;
}

// The light on the subject. A wide floor must not hide that, so it is the larger of the light on
// the brightest hundredth of the area and on the brightest third of the objects.
double keyLight(const World& world) {
    const size_t instances = std::min(world.instances.size(), kMostInstances);
    std::vector<LitPatch> byArea;
    std::vector<LitPatch> byObject;
    for (size_t i = 0; i < instances; ++i) {
        const size_t points = std::clamp<size_t>(
            kMostPairs / (instances * std::max<size_t>(world.lights.size(), 32)), 1, 1024);
        const std::vector<LitPatch> patches =
            litPatches(world, world.instances[i * world.instances.size() / instances], points);
        if (patches.empty()) continue;
        byArea.insert(byArea.end(), patches.begin(), patches.end());
        byObject.push_back({lightAtQuantile(patches, 0.75), 1});
    }
    return std::max(lightAtQuantile(byArea, 0.99), lightAtQuantile(byObject, 2.0 / 3));
}

}  // namespace

float chooseLightScale(const World& world, std::string_view generator) {
    const bool isMultiplied = !world.lights.empty() && mayMultiplyPunctualLights(generator) &&
                              keyLight(world) > kBrightestAuthored;
    return isMultiplied ? static_cast<float>(1 / kLumensPerWatt) : 1;
}

}  // namespace raypool::scene
