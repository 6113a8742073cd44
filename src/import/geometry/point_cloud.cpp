#include "import/geometry/point_cloud.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <map>
#include <numbers>
#include <utility>

#include "import/geometry/origin.hpp"
#include "import/geometry/spacing.hpp"
#include "import/vertices.hpp"

namespace raypool::importer {
namespace {

// Cuts each triangle of a unit sphere into four.
void subdivide(scene::Mesh& sphere) {
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> middles;
    const auto middleOf = [&](uint32_t a, uint32_t b) {
        const auto [entry, isNew] = middles.try_emplace(std::minmax(a, b), sphere.positions.size());
        if (isNew)
            sphere.positions.push_back(glm::normalize(sphere.positions[a] + sphere.positions[b]));
        return entry->second;
    };
    for (const glm::uvec3& t : std::exchange(sphere.triangles, {})) {
        const glm::uvec3 m{middleOf(t.x, t.y), middleOf(t.y, t.z), middleOf(t.z, t.x)};
        sphere.triangles.insert(sphere.triangles.end(),
                                {{t.x, m.x, m.z}, {t.y, m.y, m.x}, {t.z, m.z, m.y}, m});
    }
}

// A convex body's mean outline is a quarter of its surface (Cauchy), so a coarse shape with the
// round one's area covers as much of a picture.
scene::Mesh withArea(scene::Mesh shape, double wanted) {
    double area = 0;
    const std::vector<glm::vec3>& p = shape.positions;
    for (const glm::uvec3& t : shape.triangles)
        area += glm::length(glm::cross(p[t.y] - p[t.x], p[t.z] - p[t.x])) / 2;
    for (glm::vec3& position : shape.positions)
        position *= static_cast<float>(std::sqrt(wanted / area));
    return shape;
}

// Of radius 1: 128 triangles for a small cloud, then 32, 8 and 4.
scene::Mesh sphereFor(size_t points) {
    constexpr double kArea = 4 * std::numbers::pi;
    if (points > size_t{1} << 20) {
        return withArea({.triangles = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}},
                         .positions = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}},
                        kArea);
    }
    scene::Mesh sphere{
        .triangles = {{0, 2, 4},
                      {2, 1, 4},
                      {1, 3, 4},
                      {3, 0, 4},
                      {2, 0, 5},
                      {1, 2, 5},
                      {3, 1, 5},
                      {0, 3, 5}},
        .positions = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    if (points <= size_t{1} << 16) subdivide(sphere);
    if (points <= size_t{1} << 13) subdivide(sphere);
    sphere.normals = sphere.positions;
    return withArea(sphere, kArea);
}

// Of radius 1, and facing +Z.
scene::Mesh discFor(size_t points) {
    const uint32_t sides = points <= size_t{1} << 16 ? 16 : points <= size_t{1} << 20 ? 6 : 4;
    scene::Mesh disc;
    for (uint32_t i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        disc.positions.emplace_back(std::cos(angle), std::sin(angle), 0);
        if (i >= 2) disc.triangles.emplace_back(0, i - 1, i);
    }
    return withArea(disc, std::numbers::pi);
}

glm::dvec3 facingOf(const PolygonMesh& cloud, uint32_t point) {
    return cloud.normals.empty() ? glm::vec3(0.0f) : unitOrZero(cloud.normals[point]);
}

// Turns +Z to a unit vector, and nothing if that is zero.
glm::dmat3 turnTowards(const glm::dvec3& facing) {
    if (facing == glm::dvec3(0.0)) return glm::dmat3(1.0);
    const glm::dvec3 other = std::abs(facing.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 across = glm::normalize(glm::cross(other, facing));
    return {across, glm::cross(facing, across), facing};
}

scene::Mesh repeatAtPoints(const scene::Mesh& shape, double radius, const PolygonMesh& cloud,
                           std::span<const uint32_t> points, const glm::dvec3& origin) {
    scene::Mesh mesh;
    mesh.triangles.reserve(points.size() * shape.triangles.size());
    mesh.positions.reserve(points.size() * shape.positions.size());
    mesh.normals.reserve(points.size() * shape.normals.size());
    if (!cloud.colors.empty()) mesh.colors.reserve(points.size() * shape.positions.size());
    for (const uint32_t point : points) {
        const auto first = static_cast<uint32_t>(mesh.positions.size());
        for (const glm::uvec3& triangle : shape.triangles)
            mesh.triangles.push_back(triangle + first);
        const glm::dmat3 axes = radius * turnTowards(facingOf(cloud, point));
        const glm::dvec3 centre = cloud.positions[point] - origin;
        for (const glm::vec3& corner : shape.positions)
            mesh.positions.emplace_back(centre + axes * glm::dvec3(corner));
        mesh.normals.insert(mesh.normals.end(), shape.normals.begin(), shape.normals.end());
        if (!cloud.colors.empty()) mesh.colors.resize(mesh.positions.size(), cloud.colors[point]);
    }
    return mesh;
}

// On a square grid, the sixth neighbour lies across a cell, so circles this wide just close it.
double chooseWidth(std::vector<glm::dvec3> points) {
    constexpr double kOfLonePoint = 0.01;
    constexpr double kLargestShare = 1.0 / 32;  // of the diagonal, so that a few points stay points
    glm::dvec3 lo = points.front();
    glm::dvec3 hi = lo;
    for (const glm::dvec3& p : points) {
        lo = glm::min(lo, p);
        hi = glm::max(hi, p);
    }
    const double spacing = measureSpacing(std::move(points));
    return spacing > 0 ? std::min(spacing, kLargestShare * glm::distance(lo, hi)) : kOfLonePoint;
}

}  // namespace

void checkPointCount(uint64_t points) {
    if (points <= limits::kPoints) return;
    refuse("the point cloud has {} points; the limit is {}", points, limits::kPoints);
}

PointMeshes meshesOfPoints(const PolygonMesh& cloud, std::optional<double> width, Report& report) {
    checkPointCount(cloud.positions.size());
    std::vector<uint32_t> discs;
    std::vector<uint32_t> spheres;
    std::vector<glm::dvec3> places;
    for (uint32_t point = 0; point < cloud.positions.size(); ++point) {
        if (!allFinite(glm::vec3(cloud.positions[point]))) continue;
        (facingOf(cloud, point) == glm::dvec3(0.0) ? spheres : discs).push_back(point);
        places.push_back(cloud.positions[point]);
    }
    const size_t count = places.size();
    if (count < cloud.positions.size()) {
        report.warnings.add("{} of the points are NaN or infinite, and are left out",
                            cloud.positions.size() - count);
    }
    if (count == 0) return {};

    const double radius = (width ? *width : chooseWidth(places)) / 2;
    // Points that lie at random leave gaps, and a sphere hides more of them than a disc does.
    const double discRadius = width ? radius : 1.4 * radius;
    PointMeshes made{chooseOrigin(count, [&](size_t i) { return places[i] + radius; })};
    made.meshes.push_back(repeatAtPoints(sphereFor(count), radius, cloud, spheres, made.origin));
    made.meshes.push_back(repeatAtPoints(discFor(count), discRadius, cloud, discs, made.origin));
    return made;
}

}  // namespace raypool::importer
