#include "reference/normals.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "reference/surface.hpp"

namespace raypool::reference {
namespace {

constexpr glm::dvec3 kNoDirection(0);

double handedness(const glm::dmat3& m) {
    return glm::determinant(m) < 0 ? -1 : 1;
}

// One a column, in world space. Each is of unit length, or zero where there is none.
glm::dmat3 cornerNormals(const Geometry& geometry, const Triangle& triangle) {
    const auto& normals = geometry.meshOf(triangle).normals;
    glm::dmat3 corners(0.0);
    if (normals.empty()) return corners;
    // The inverse transpose times |determinant|, which a flattening transform has too.
    const glm::dmat3 m = geometry.instanceOf(triangle).worldFromObject;
    const glm::dmat3 worldFromNormal =
        handedness(m) *
        glm::dmat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    for (int i = 0; i < 3; ++i) {
        corners[i] =
            normalizeOr(worldFromNormal * glm::dvec3(normals[triangle.vertices[i]]), kNoDirection);
    }
    return corners;
}

// The columns t, b and n, before any normal map. The first two are zero where there is no tangent.
glm::dmat3 tangentFrame(const Geometry& geometry, const Point& point) {
    const glm::dvec3 n =
        normalizeOr(cornerNormals(geometry, point.triangle) * point.weights, point.front());
    const auto& tangents = geometry.meshOf(point.triangle).tangents;
    if (tangents.empty()) return {kNoDirection, kNoDirection, n};

    const glm::dmat3 m = geometry.instanceOf(point.triangle).worldFromObject;
    const glm::dvec4 tangent = point.interpolate([&](uint32_t vertex) {
        return glm::dvec4(normalizeOr(m * glm::dvec3(tangents[vertex]), kNoDirection),
                          tangents[vertex].w);
    });
    const glm::dvec3 t =
        normalizeOr(glm::cross(glm::cross(n, glm::dvec3(tangent)), n), kNoDirection);
    return {t, handedness(m) * glm::sign(tangent.w) * glm::cross(n, t), n};
}

glm::dvec3 applyNormalMap(const Geometry& geometry, const Point& point, const glm::dmat3& frame,
                          const std::optional<scene::Texture>& map, double scale) {
    if (!map || frame[0] == kNoDirection) return frame[2];
    const glm::dvec3 bump = 2.0 * textureAt(geometry, point, map, Encoding::Linear) - 1.0;
    return normalizeOr(frame * (bump * glm::dvec3(scale, scale, 1)), frame[2]);
}

// Steps 4 and 5.
glm::dvec3 faceViewer(glm::dvec3 n, const glm::dvec3& g, const glm::dvec3& view) {
    if (glm::dot(n, g) < 0) n = -n;
    const glm::dvec3 mirror = glm::reflect(-view, n);
    const double shortfall = std::min(0.9 * glm::dot(view, g), 0.01) - glm::dot(mirror, g);
    if (shortfall <= 0) return n;
    return normalizeOr(view + normalizeOr(mirror + shortfall * g, g), g);
}

double grainAngle(const Geometry& geometry, const Point& point) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    if (!material.anisotropyTexture) return material.anisotropyRotation;
    const glm::dvec4 texel =
        textureAt(geometry, point, material.anisotropyTexture, Encoding::Linear);
    return material.anisotropyRotation + std::atan2(2 * texel.g - 1, 2 * texel.r - 1);
}

}  // namespace

glm::dvec3 mappedNormalAt(const Geometry& geometry, const Point& point) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    return applyNormalMap(geometry, point, tangentFrame(geometry, point), material.normalTexture,
                          material.normalScale);
}

Orientation orientationAt(const Geometry& geometry, const Point& point, const glm::dvec3& view) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    const glm::dmat3 frame = tangentFrame(geometry, point);
    const glm::dvec3 g = point.side(view);
    const auto normalBy = [&](const std::optional<scene::Texture>& map, double scale) {
        return faceViewer(applyNormalMap(geometry, point, frame, map, scale), g, view);
    };
    const double angle = grainAngle(geometry, point);
    return {.normal = normalBy(material.normalTexture, material.normalScale),
            .coatNormal = normalBy(material.clearcoatNormalTexture, material.clearcoatNormalScale),
            .grain = std::cos(angle) * frame[0] + std::sin(angle) * frame[1]};
}

glm::dvec3 bulgeAt(const Geometry& geometry, const Point& point, const glm::dvec3& view) {
    const glm::dmat3 normals = cornerNormals(geometry, point.triangle);
    glm::dvec3 bulge(0);
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 n = glm::dot(normals[i], point.side(view)) < 0 ? -normals[i] : normals[i];
        const double height = glm::dot(point.position() - point.triangle.corners[i], n);
        bulge -= point.weights[i] * std::min(height, 0.0) * n;
    }
    return bulge;
}

}  // namespace raypool::reference
