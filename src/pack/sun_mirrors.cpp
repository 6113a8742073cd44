#include "pack/sun_mirrors.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <map>
#include <numbers>
#include <vector>

namespace raypool::pack {
namespace {

// An edit looks again, so these keep the search within a millisecond.
constexpr size_t kMostMirrorTriangles = 1u << 10;
constexpr size_t kMostSearchedTriangles = 1u << 13;

// Beyond it the sun's image is wide enough for bounces to find.
constexpr float kRoughestMirror = 0.15f;

glm::dvec3 directionOfTexel(const Image& map, size_t x, size_t y) {
    const double azimuth =
        2 * std::numbers::pi * ((static_cast<double>(x) + 0.5) / map.width - 0.5);
    const double polar = std::numbers::pi * (static_cast<double>(y) + 0.5) / map.height;
    return {std::sin(polar) * std::cos(azimuth), std::cos(polar),
            std::sin(polar) * std::sin(azimuth)};
}

// The triangles of one plane and one material.
struct Facet {
    glm::dvec3 normal;  // on the sun's side
    glm::dvec3 edge;
    float roughness = 0;
    double power = 0;
    std::vector<glm::dvec3> corners;
};

std::vector<Facet> facetsOf(const scene::World& world, const glm::dvec3& centre, const Sun& sun) {
    std::map<std::array<double, 5>, Facet> planes;
    size_t searched = 0;
    for (const scene::Instance& instance : world.instances) {
        const scene::Material& material = world.materials[instance.material];
        const scene::Mesh& mesh = *world.meshes[instance.mesh];
        const double reflectance = std::max(material.metallic, 0.1f * material.specular);
        if (material.roughness > kRoughestMirror || material.unlit || reflectance == 0 ||
            mesh.triangles.size() >
                std::min(kMostMirrorTriangles, kMostSearchedTriangles - searched))
            continue;
        searched += mesh.triangles.size();
        for (const glm::uvec3& triangle : mesh.triangles) {
            std::array<glm::dvec3, 3> corners{};
            for (int i = 0; i < 3; ++i) {
                const glm::dvec4 position(mesh.positions[triangle[i]], 1);
                corners[i] = glm::dvec3(instance.worldFromObject * position) - centre;
            }
            std::array edges{corners[1] - corners[0], corners[2] - corners[1],
                             corners[0] - corners[2]};
            const glm::dvec3 area = glm::cross(edges[0], edges[1]);
            const double lit = glm::dot(area, sun.direction);
            if (!(std::abs(lit) > 0.02 * glm::length(area))) continue;
            const glm::dvec3 normal = glm::normalize(lit < 0 ? -area : area);
            const glm::dvec4 plane =
                glm::round(glm::dvec4(normal, 0.1 * glm::dot(normal, corners[0])) * 1e3);
            // A rectangle's sides are its triangles' shorter edges.
            const glm::dvec3 edge =
                std::ranges::min(edges, {}, [](const glm::dvec3& e) { return glm::dot(e, e); });
            Facet& facet =
                planes
                    .try_emplace({plane.x, plane.y, plane.z, plane.w, 1.0 * instance.material},
                                 Facet{normal, edge, material.roughness})
                    .first->second;
            facet.power += reflectance * std::abs(lit);
            facet.corners.insert(facet.corners.end(), corners.begin(), corners.end());
        }
    }
    std::vector<Facet> facets;
    facets.reserve(planes.size());
    for (auto& [plane, facet] : planes) facets.push_back(std::move(facet));
    return facets;
}

// The plane equation that takes the corners to [-1, 1] along `axis`.
glm::vec4 slabAbout(const std::vector<glm::dvec3>& corners, const glm::dvec3& axis) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const glm::dvec3& corner : corners) {
        low = std::min(low, glm::dot(corner, axis));
        high = std::max(high, glm::dot(corner, axis));
    }
    return glm::dvec4(2.0 * axis, -(low + high)) / std::max(high - low, 1e-20);
}

interop::SunMirror mirrorOf(const Facet& facet, const Sun& sun) {
    const glm::dvec3 toImage = glm::reflect(sun.direction, facet.normal);
    const glm::dvec3 otherEdge = glm::cross(facet.normal, facet.edge);
    const glm::dvec3 height = facet.normal / glm::dot(facet.normal, sun.direction);
    // GGX turns nine tenths of its light by less than six times its width.
    const double blur = 6 * std::max(1.0 * facet.roughness * facet.roughness, 1e-4);
    return {slabAbout(facet.corners, glm::normalize(glm::cross(toImage, facet.edge))),
            slabAbout(facet.corners, glm::normalize(glm::cross(toImage, otherEdge))),
            glm::dvec4(height, -glm::dot(height, facet.corners.front())), toImage,
            static_cast<float>(sun.radius + blur)};
}

}  // namespace

std::optional<Sun> sunOf(const Image& map) {
    constexpr double kWidest = 0.05;
    const auto lightAt = [&](size_t x, size_t y) {
        const float* rgb = &map.rgba[4 * (y * map.width + x)];
        return 1.0 * rgb[0] + rgb[1] + rgb[2];
    };
    const double texelSize = std::numbers::pi / map.height;
    double whole = 0;
    double peak = 0;
    std::array<size_t, 2> brightest{};
    for (size_t y = 0; y < map.height; ++y) {
        double row = 0;
        for (size_t x = 0; x < map.width; ++x) {
            row += lightAt(x, y);
            if (lightAt(x, y) <= peak) continue;
            peak = lightAt(x, y);
            brightest = {x, y};
        }
        whole += row * std::sin((static_cast<double>(y) + 0.5) * texelSize);
    }
    Sun sun{directionOfTexel(map, brightest[0], brightest[1])};
    double power = 0;
    const auto rows = static_cast<size_t>(kWidest / texelSize);
    for (size_t y = std::max(brightest[1], rows) - rows; y <= brightest[1] + rows && y < map.height;
         ++y) {
        for (size_t x = 0; x < map.width; ++x) {
            if (lightAt(x, y) < peak / 100) continue;
            const double distance = glm::distance(directionOfTexel(map, x, y), sun.direction);
            if (distance > kWidest) continue;
            power += lightAt(x, y) * std::sin((static_cast<double>(y) + 0.5) * texelSize);
            sun.radius = std::max(sun.radius, distance);
        }
    }
    // The bilinear filter spreads each texel over its neighbours.
    sun.radius += std::hypot(texelSize, 2 * std::numbers::pi / map.width);
    if (power <= 0.05 * whole || sun.radius > 2 * kWidest) return std::nullopt;
    return sun;
}

Sun rotated(Sun sun, double turns) {
    const glm::dvec2 turn(std::cos(2 * std::numbers::pi * turns),
                          -std::sin(2 * std::numbers::pi * turns));
    const glm::dvec3 d = sun.direction;
    return {{d.x * turn.x - d.z * turn.y, d.y, d.x * turn.y + d.z * turn.x}, sun.radius};
}

std::optional<Sun> sunOf(const scene::World& world) {
    std::optional<Sun> sun;
    float brightest = 0;
    for (const scene::PunctualLight& light : world.lights) {
        const float lux = light.intensity.r + light.intensity.g + light.intensity.b;
        if (light.kind != scene::LightKind::Directional || lux <= brightest) continue;
        brightest = lux;
        sun = Sun{-glm::normalize(glm::dvec3(light.direction)), 0.5 * light.angleRadians};
    }
    return sun;
}

interop::SunMirrors findSunMirrors(const scene::World& world, const glm::dvec3& centre,
                                   const Sun& sun) {
    std::vector<Facet> facets = facetsOf(world, centre, sun);
    std::ranges::stable_sort(facets, std::greater(), &Facet::power);
    interop::SunMirrors mirrors{};
    mirrors.count = static_cast<uint32_t>(std::min<size_t>(facets.size(), interop::kMaxSunMirrors));
    for (uint32_t i = 0; i < mirrors.count; ++i) mirrors.largest[i] = mirrorOf(facets[i], sun);
    return mirrors;
}

}  // namespace raypool::pack
