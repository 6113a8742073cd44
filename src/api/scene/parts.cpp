#include "api/scene/parts.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/limits.hpp"
#include "scene/validate.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace {

template <typename Value>
void copyFactor(const Value& from, Value& to) {
    to = from;
}

void copyFactor(const Color& from, glm::vec3& to) {
    to = glm::make_vec3(from.data());
}

void copyFactor(const glm::vec3& from, Color& to) {
    to = {from.r, from.g, from.b};
}

// Between the two forms of a material, either way: all but the base colour and the textures.
void copyFactors(const auto& from, auto& to) {
    copyFactor(from.name, to.name);
    copyFactor(from.metallic, to.metallic);
    copyFactor(from.roughness, to.roughness);
    copyFactor(from.specular, to.specular);
    copyFactor(from.specularColor, to.specularColor);
    copyFactor(from.emission, to.emission);
    copyFactor(from.normalScale, to.normalScale);
    copyFactor(from.alphaMode, to.alphaMode);
    copyFactor(from.alphaCutoff, to.alphaCutoff);
    copyFactor(from.doubleSided, to.doubleSided);
    copyFactor(from.emitsFromBack, to.emitsFromBack);
    copyFactor(from.unlit, to.unlit);
    copyFactor(from.ior, to.ior);
    copyFactor(from.transmission, to.transmission);
    copyFactor(from.solid, to.solid);
    copyFactor(from.absorption, to.absorption);
    copyFactor(from.dispersion, to.dispersion);
    copyFactor(from.diffuseTransmission, to.diffuseTransmission);
    copyFactor(from.diffuseTransmissionColor, to.diffuseTransmissionColor);
    copyFactor(from.clearcoat, to.clearcoat);
    copyFactor(from.clearcoatRoughness, to.clearcoatRoughness);
    copyFactor(from.clearcoatNormalScale, to.clearcoatNormalScale);
    copyFactor(from.sheenColor, to.sheenColor);
    copyFactor(from.sheenRoughness, to.sheenRoughness);
    copyFactor(from.anisotropy, to.anisotropy);
    copyFactor(from.anisotropyRotation, to.anisotropyRotation);
    copyFactor(from.iridescence, to.iridescence);
    copyFactor(from.iridescenceIor, to.iridescenceIor);
    copyFactor(from.thinnestFilmNm, to.thinnestFilmNm);
    copyFactor(from.thickestFilmNm, to.thickestFilmNm);
}

// In the order of scene::kTextureSlots.
constexpr std::array<std::optional<TextureMap> Material::*, scene::kTextureSlots.size()>
    kPublicSlots{
        &Material::baseColorTexture,
        &Material::metallicRoughnessTexture,
        &Material::normalTexture,
        &Material::emissionTexture,
        &Material::specularTexture,
        &Material::specularColorTexture,
        &Material::transmissionTexture,
        &Material::diffuseTransmissionTexture,
        &Material::diffuseTransmissionColorTexture,
        &Material::clearcoatTexture,
        &Material::clearcoatRoughnessTexture,
        &Material::clearcoatNormalTexture,
        &Material::sheenColorTexture,
        &Material::sheenRoughnessTexture,
        &Material::anisotropyTexture,
        &Material::iridescenceTexture,
        &Material::filmThicknessTexture,
    };

glm::dmat4 uncheckedMatrix(const Transform& transform) {
    glm::dmat4 columns;
    for (int row = 0; row < 4; ++row) columns[row] = glm::make_vec4(transform.rows[row].data());
    return glm::transpose(columns);
}

}  // namespace

Transform transformOf(const Vector3& position, const Vector3& rotationDegrees,
                      const Vector3& scale) {
    glm::dmat4 matrix = glm::translate(glm::dmat4(1.0), scene::fromVector3(position));
    for (const int axis : {2, 1, 0}) {
        if (rotationDegrees[axis] == 0) continue;
        matrix = glm::rotate(matrix, glm::radians(rotationDegrees[axis]), glm::dmat3(1.0)[axis]);
    }
    return api::publicTransform(glm::scale(matrix, scene::fromVector3(scale)));
}

Transform operator*(const Transform& left, const Transform& right) {
    return api::publicTransform(uncheckedMatrix(left) * uncheckedMatrix(right));
}

glm::dmat4 api::matrixOf(const Transform& transform) {
    for (const auto& row : transform.rows) {
        if (std::ranges::all_of(row, [](double x) { return std::isfinite(x); })) continue;
        throw Error(ErrorCode::InvalidArgument, "transform has a number that is not finite");
    }
    if (transform.rows[3] != Transform().rows[3]) {
        throw Error(ErrorCode::InvalidArgument,
                    "transform's last row must be 0, 0, 0, 1; it may be transposed");
    }
    return uncheckedMatrix(transform);
}

Transform api::publicTransform(const glm::dmat4& matrix) {
    Transform transform;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column)
            transform.rows[row][column] = matrix[column][row];
    }
    return transform;
}

scene::World api::worldOfMaterial(const Material& material) {
    scene::World world;
    scene::Material& own = world.materials.emplace_back();
    copyFactors(material, own);
    own.baseColor = {glm::make_vec3(material.baseColor.data()), material.alpha};
    for (size_t i = 0; i < kPublicSlots.size(); ++i) {
        const std::optional<TextureMap>& map = material.*kPublicSlots[i];
        if (!map) continue;
        const auto& [u, v] = map->transform;
        own.*scene::kTextureSlots[i] = {static_cast<uint32_t>(world.bitmaps.size()),
                                        map->uvSet,
                                        glm::mat3x2(u[0], v[0], u[1], v[1], u[2], v[2]),
                                        map->wrapU,
                                        map->wrapV,
                                        map->nearest};
        world.bitmaps.push_back(map->texture.data().bitmap);
    }
    checkAsArgument([&] { scene::validateMaterial(own, world.bitmaps.size()); });
    own.absorption = glm::min(own.absorption, static_cast<float>(limits::kAbsorption));
    return world;
}

Material api::publicMaterial(const MaterialSlot& slot) {
    const scene::Material& own = slot.material();
    Material material{.alpha = own.baseColor.a};
    copyFactors(own, material);
    copyFactor(glm::vec3(own.baseColor), material.baseColor);
    for (size_t i = 0; i < kPublicSlots.size(); ++i) {
        const std::optional<scene::Texture>& use = own.*scene::kTextureSlots[i];
        if (!use) continue;
        const glm::mat3x2& m = use->textureFromUv;
        material.*kPublicSlots[i] =
            TextureMap{Texture(std::make_shared<const Texture::Data>(
                           Texture::Data{slot.from->bitmaps[use->bitmap]})),
                       use->uvSet,
                       {{{m[0].x, m[1].x, m[2].x}, {m[0].y, m[1].y, m[2].y}}},
                       use->wrapU,
                       use->wrapV,
                       use->nearest};
    }
    // The patch's textures know their files.
    return slot.patch ? slot.patch->appliedTo(std::move(material)) : material;
}

}  // namespace raypool
