#include "reference/surface.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "reference/texture.hpp"

namespace raypool::reference {
namespace {

constexpr glm::dvec3 kNoDirection(0);

// Blends `valueAt(vertex)` over the triangle's corners.
auto interpolate(const Geometry& geometry, const Point& point, const auto& valueAt) {
    const glm::uvec3 vertices = geometry.triangles[point.triangle].vertices;
    return point.weights.x * valueAt(vertices.x) + point.weights.y * valueAt(vertices.y) +
           point.weights.z * valueAt(vertices.z);
}

// White where there is no texture.
glm::dvec4 textureAt(const Geometry& geometry, const Point& point,
                     const std::optional<scene::Texture>& texture, Encoding encoding) {
    if (!texture) return glm::dvec4(1);
    const auto& uvs = geometry.meshOf(point.triangle).uvs[texture->uvSet];
    const glm::dvec2 uv = interpolate(geometry, point, [&](uint32_t vertex) {
        return uvs.empty() ? glm::dvec2(0) : glm::dvec2(uvs[vertex]);
    });
    return readTexture(geometry.world.bitmaps[texture->bitmap], *texture, uv, encoding);
}

glm::dvec4 baseColorAt(const Geometry& geometry, const Point& point) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    const auto& colors = geometry.meshOf(point.triangle).colors;
    glm::dvec4 color = glm::dvec4(material.baseColor) *
                       textureAt(geometry, point, material.baseColorTexture, Encoding::Srgb);
    if (!colors.empty()) {
        color *= interpolate(geometry, point, [&](uint32_t i) { return glm::dvec4(colors[i]); });
    }
    return color;
}

glm::dmat3 linearPartAt(const Geometry& geometry, const Point& point) {
    return geometry.world.instances[geometry.triangles[point.triangle].instance].worldFromObject;
}

double handedness(const glm::dmat3& m) {
    return glm::determinant(m) < 0 ? -1 : 1;
}

glm::dvec3 interpolatedNormal(const Geometry& geometry, const Point& point) {
    const glm::dvec3 front = glm::normalize(geometry.triangles[point.triangle].areaVector());
    const auto& normals = geometry.meshOf(point.triangle).normals;
    if (normals.empty()) return front;
    // The inverse transpose times |determinant|, which a flattening transform has too.
    const glm::dmat3 m = linearPartAt(geometry, point);
    const glm::dmat3 worldFromNormal =
        handedness(m) *
        glm::dmat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    const glm::dvec3 sum = interpolate(geometry, point, [&](uint32_t vertex) {
        return normalizeOr(worldFromNormal * glm::dvec3(normals[vertex]), kNoDirection);
    });
    return normalizeOr(sum, front);
}

glm::dvec3 applyNormalMap(const Geometry& geometry, const Point& point, const glm::dvec3& n) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    const auto& tangents = geometry.meshOf(point.triangle).tangents;
    if (!material.normalTexture || tangents.empty()) return n;

    const glm::dmat3 m = linearPartAt(geometry, point);
    const glm::dvec4 tangent = interpolate(geometry, point, [&](uint32_t vertex) {
        return glm::dvec4(normalizeOr(m * glm::dvec3(tangents[vertex]), kNoDirection),
                          handedness(m) * tangents[vertex].w);
    });
    const glm::dvec3 t =
        normalizeOr(glm::cross(glm::cross(n, glm::dvec3(tangent)), n), kNoDirection);
    if (t == kNoDirection) return n;
    const glm::dvec3 b = glm::sign(tangent.w) * glm::cross(n, t);

    const glm::dvec4 bump =
        2.0 * textureAt(geometry, point, material.normalTexture, Encoding::Linear) - 1.0;
    return normalizeOr(double{material.normalScale} * (bump.x * t + bump.y * b) + bump.z * n, n);
}

}  // namespace

double coverageAt(const Geometry& geometry, const Point& point) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    if (material.alphaMode == scene::AlphaMode::Opaque) return 1;
    const double alpha = baseColorAt(geometry, point).a;
    if (material.alphaMode == scene::AlphaMode::Blend) return alpha;
    // The cutoff is a float, and interpolating an alpha that equals it must not fall short of it.
    return static_cast<float>(alpha) >= material.alphaCutoff ? 1 : 0;
}

Rgb emissionAt(const Geometry& geometry, const Point& point, const glm::dvec3& view) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    const bool seesFront = glm::dot(geometry.triangles[point.triangle].areaVector(), view) > 0;
    if (!seesFront && !material.emitsFromBack) return Rgb(0);
    return Rgb(material.emission) *
           Rgb(textureAt(geometry, point, material.emissionTexture, Encoding::Srgb));
}

glm::dvec3 sideAt(const Geometry& geometry, const Point& point, const glm::dvec3& view) {
    const glm::dvec3 front = glm::normalize(geometry.triangles[point.triangle].areaVector());
    return glm::dot(front, view) < 0 ? -front : front;
}

glm::dvec3 shadingNormalAt(const Geometry& geometry, const Point& point, const glm::dvec3& view) {
    const glm::dvec3 g = sideAt(geometry, point, view);
    glm::dvec3 n = applyNormalMap(geometry, point, interpolatedNormal(geometry, point));
    if (glm::dot(n, g) < 0) n = -n;

    const glm::dvec3 mirror = glm::reflect(-view, n);
    const double shortfall = std::min(0.9 * glm::dot(view, g), 0.01) - glm::dot(mirror, g);
    if (shortfall <= 0) return n;
    return normalizeOr(view + normalizeOr(mirror + shortfall * g, g), g);
}

Finish finishAt(const Geometry& geometry, const Point& point) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    const glm::dvec4 texel =
        textureAt(geometry, point, material.metallicRoughnessTexture, Encoding::Linear);
    return {.baseColor = baseColorAt(geometry, point),
            .metallic = material.metallic * texel.b,
            .roughness = material.roughness * texel.g,
            .specular = material.specular,
            .specularColor = material.specularColor};
}

}  // namespace raypool::reference
