#pragma once

#include <array>
#include <string_view>

#include "raypool/camera.hpp"
#include "raypool/image.hpp"
#include "raypool/material.hpp"
#include "raypool/objects.hpp"

// What scene files and other languages call the structs' fields and the enumerations' values.
// `forEachKey` calls `visit` with each key and a pointer to its member.
namespace raypool {

constexpr std::array<std::string_view, 3> wordsOf(AlphaMode) {
    return {"opaque", "mask", "blend"};
}

constexpr std::array<std::string_view, 3> wordsOf(Wrap) {
    return {"repeat", "clamp", "mirror"};
}

constexpr std::array<std::string_view, 4> wordsOf(LightType) {
    return {"point", "spot", "sun", "area"};
}

constexpr std::array<std::string_view, 4> wordsOf(ToneCurve) {
    return {"neutral", "agx", "aces", "none"};
}

void forEachKey(const Material&, const auto& visit) {
    using M = Material;
    visit("name", &M::name);
    visit("base-color", &M::baseColor);
    visit("metallic", &M::metallic);
    visit("roughness", &M::roughness);
    visit("specular", &M::specular);
    visit("specular-color", &M::specularColor);
    visit("emission", &M::emission);
    visit("normal-scale", &M::normalScale);
    visit("alpha", &M::alpha);
    visit("alpha-mode", &M::alphaMode);
    visit("alpha-cutoff", &M::alphaCutoff);
    visit("double-sided", &M::doubleSided);
    visit("emits-from-back", &M::emitsFromBack);
    visit("unlit", &M::unlit);
    visit("ior", &M::ior);
    visit("transmission", &M::transmission);
    visit("solid", &M::solid);
    visit("absorption", &M::absorption);
    visit("dispersion", &M::dispersion);
    visit("diffuse-transmission", &M::diffuseTransmission);
    visit("diffuse-transmission-color", &M::diffuseTransmissionColor);
    visit("clearcoat", &M::clearcoat);
    visit("clearcoat-roughness", &M::clearcoatRoughness);
    visit("clearcoat-normal-scale", &M::clearcoatNormalScale);
    visit("sheen-color", &M::sheenColor);
    visit("sheen-roughness", &M::sheenRoughness);
    visit("anisotropy", &M::anisotropy);
    visit("anisotropy-rotation", &M::anisotropyRotation);
    visit("iridescence", &M::iridescence);
    visit("iridescence-ior", &M::iridescenceIor);
    visit("thinnest-film-nm", &M::thinnestFilmNm);
    visit("thickest-film-nm", &M::thickestFilmNm);
    visit("base-color-texture", &M::baseColorTexture);
    visit("metallic-roughness-texture", &M::metallicRoughnessTexture);
    visit("normal-texture", &M::normalTexture);
    visit("emission-texture", &M::emissionTexture);
    visit("specular-texture", &M::specularTexture);
    visit("specular-color-texture", &M::specularColorTexture);
    visit("transmission-texture", &M::transmissionTexture);
    visit("diffuse-transmission-texture", &M::diffuseTransmissionTexture);
    visit("diffuse-transmission-color-texture", &M::diffuseTransmissionColorTexture);
    visit("clearcoat-texture", &M::clearcoatTexture);
    visit("clearcoat-roughness-texture", &M::clearcoatRoughnessTexture);
    visit("clearcoat-normal-texture", &M::clearcoatNormalTexture);
    visit("sheen-color-texture", &M::sheenColorTexture);
    visit("sheen-roughness-texture", &M::sheenRoughnessTexture);
    visit("anisotropy-texture", &M::anisotropyTexture);
    visit("iridescence-texture", &M::iridescenceTexture);
    visit("film-thickness-texture", &M::filmThicknessTexture);
}

// All but its image.
void forEachKey(const TextureMap&, const auto& visit) {
    visit("uv-set", &TextureMap::uvSet);
    visit("transform", &TextureMap::transform);
    visit("wrap-u", &TextureMap::wrapU);
    visit("wrap-v", &TextureMap::wrapV);
    visit("nearest", &TextureMap::nearest);
}

void forEachKey(const Light&, const auto& visit) {
    visit("name", &Light::name);
    visit("type", &Light::type);
    visit("position", &Light::position);
    visit("target", &Light::target);
    visit("up", &Light::up);
    visit("color", &Light::color);
    visit("intensity", &Light::intensity);
    visit("size", &Light::size);
    visit("radius", &Light::radius);
    visit("angle", &Light::angleDegrees);
    visit("inner-cone", &Light::innerConeDegrees);
    visit("outer-cone", &Light::outerConeDegrees);
    visit("range", &Light::range);
    visit("visible", &Light::visible);
}

// The others do nothing for that type.
constexpr bool hasKey(LightType type, std::string_view key) {
    using enum LightType;
    if (key == "target") return type != Point;
    if (key == "size" || key == "up") return type == Area;
    if (key == "angle") return type == Sun;
    if (key == "radius" || key == "range") return type == Point || type == Spot;
    return type == Spot || !key.ends_with("-cone");
}

void forEachKey(const Intrinsics&, const auto& visit) {
    visit("width", &Intrinsics::width);
    visit("height", &Intrinsics::height);
    visit("fx", &Intrinsics::fx);
    visit("fy", &Intrinsics::fy);
    visit("cx", &Intrinsics::cx);
    visit("cy", &Intrinsics::cy);
    visit("skew", &Intrinsics::skew);
}

void forEachKey(const Distortion&, const auto& visit) {
    visit("k1", &Distortion::k1);
    visit("k2", &Distortion::k2);
    visit("p1", &Distortion::p1);
    visit("p2", &Distortion::p2);
    visit("k3", &Distortion::k3);
    visit("k4", &Distortion::k4);
    visit("k5", &Distortion::k5);
    visit("k6", &Distortion::k6);
    visit("fisheye", &Distortion::fisheye);
}

void forEachKey(const Camera&, const auto& visit) {
    visit("name", &Camera::name);
    visit("eye", &Camera::eye);
    visit("target", &Camera::target);
    visit("up", &Camera::up);
    visit("fov", &Camera::fovDegrees);
    visit("ortho", &Camera::orthographicHeight);
    visit("aspect-ratio", &Camera::aspectRatio);
    visit("f-stop", &Camera::fStop);
    visit("focus", &Camera::focusDistance);
    visit("near", &Camera::nearPlane);
    visit("intrinsics", &Camera::intrinsics);
    visit("distortion", &Camera::distortion);
}

}  // namespace raypool
