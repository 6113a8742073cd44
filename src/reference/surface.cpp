#include "reference/surface.hpp"

#include "reference/microfacet.hpp"

namespace raypool::reference {

glm::dvec4 textureAt(const Geometry& geometry, const Point& point,
                     const std::optional<scene::Texture>& texture, Encoding encoding) {
    if (!texture) return glm::dvec4(1);
    const auto& uvs = geometry.meshOf(point.triangle).uvs[texture->uvSet];
    const glm::dvec2 uv = point.interpolate(
        [&](uint32_t vertex) { return uvs.empty() ? glm::dvec2(0) : glm::dvec2(uvs[vertex]); });
    return readTexture(*geometry.world.bitmaps[texture->bitmap], *texture, uv, encoding);
}

glm::dvec4 baseColorAt(const Geometry& geometry, const Point& point) {
    const scene::Material& material = geometry.materialOf(point.triangle);
    const auto& colors = geometry.meshOf(point.triangle).colors;
    const Encoding encoding =
        material.alphaMode == scene::AlphaMode::Opaque ? Encoding::Srgb : Encoding::CutOut;
    glm::dvec4 color = glm::dvec4(material.baseColor) *
                       textureAt(geometry, point, material.baseColorTexture, encoding);
    if (!colors.empty()) {
        color *= point.interpolate([&](uint32_t vertex) { return glm::dvec4(colors[vertex]); });
    }
    return color;
}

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
    if (material.unlit) return baseColorAt(geometry, point);
    if (!material.emits() || (point.showsBack(view) && !material.emitsFromBack)) return Rgb(0);
    const double coat = material.clearcoat *
                        textureAt(geometry, point, material.clearcoatTexture, Encoding::Linear).r;
    const double coatFresnel =
        std::lerp(0.04, 1.0, schlickWeight(glm::dot(point.side(view), view)));
    return (1 - coat * coatFresnel) * Rgb(material.emission) *
           Rgb(textureAt(geometry, point, material.emissionTexture, Encoding::Srgb));
}

MaterialInputs inputsAt(const Geometry& geometry, const Point& point) {
    const scene::Material& m = geometry.materialOf(point.triangle);
    const auto data = [&](const std::optional<scene::Texture>& texture) {
        return textureAt(geometry, point, texture, Encoding::Linear);
    };
    const auto color = [&](const glm::vec3& factor, const std::optional<scene::Texture>& texture) {
        return Rgb(factor) * Rgb(textureAt(geometry, point, texture, Encoding::Srgb));
    };
    const glm::dvec4 metallicRoughness = data(m.metallicRoughnessTexture);
    const Wall unlessSolid = m.isPane() ? Wall::Pane : Wall::Thin;
    return {
        .baseColor = baseColorAt(geometry, point),
        .metallic = m.metallic * metallicRoughness.b,
        .roughness = m.roughness * metallicRoughness.g,
        .specular = m.specular * data(m.specularTexture).a,
        .specularColor = color(m.specularColor, m.specularColorTexture),
        .ior = m.ior,
        .transmission = m.transmission * data(m.transmissionTexture).r,
        .wall = m.solid ? Wall::Solid : unlessSolid,
        .diffuseTransmission = m.diffuseTransmission * data(m.diffuseTransmissionTexture).a,
        .diffuseTransmissionColor =
            color(m.diffuseTransmissionColor, m.diffuseTransmissionColorTexture),
        .clearcoat = m.clearcoat * data(m.clearcoatTexture).r,
        .clearcoatRoughness = m.clearcoatRoughness * data(m.clearcoatRoughnessTexture).g,
        .sheenColor = color(m.sheenColor, m.sheenColorTexture),
        .sheenRoughness = m.sheenRoughness * data(m.sheenRoughnessTexture).a,
        .anisotropy = m.anisotropy * data(m.anisotropyTexture).b,
        .iridescence = m.iridescence * data(m.iridescenceTexture).r,
        .filmIor = m.iridescenceIor,
        .filmNm = std::lerp(m.thinnestFilmNm, m.thickestFilmNm, data(m.filmThicknessTexture).g),
    };
}

}  // namespace raypool::reference
