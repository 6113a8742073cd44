#pragma once

#include "raypool/raypool.hpp"

// The names that Python has for the fields of the library's structs and for its enumerations.
// `describe` calls `field` with each name and its member, to read it or to write it.
namespace raypool::python {

inline std::vector<std::string_view> namesOf(AlphaMode) {
    return {"opaque", "mask", "blend"};
}

inline std::vector<std::string_view> namesOf(Wrap) {
    return {"repeat", "clamp", "mirror"};
}

inline std::vector<std::string_view> namesOf(LightType) {
    return {"point", "spot", "sun", "area"};
}

inline std::vector<std::string_view> namesOf(ToneCurve) {
    return {"neutral", "agx", "aces", "none"};
}

void describe(Intrinsics& v, const auto& field) {
    field("width", v.width);
    field("height", v.height);
    field("fx", v.fx);
    field("fy", v.fy);
    field("cx", v.cx);
    field("cy", v.cy);
    field("skew", v.skew);
}

void describe(Distortion& v, const auto& field) {
    field("k1", v.k1);
    field("k2", v.k2);
    field("p1", v.p1);
    field("p2", v.p2);
    field("k3", v.k3);
    field("k4", v.k4);
    field("k5", v.k5);
    field("k6", v.k6);
    field("fisheye", v.fisheye);
}

void describe(Camera& v, const auto& field) {
    field("eye", v.eye);
    field("target", v.target);
    field("up", v.up);
    field("fov", v.fovDegrees);
    field("orthographic_height", v.orthographicHeight);
    field("f_stop", v.fStop);
    field("focus", v.focusDistance);
    field("near", v.nearPlane);
    field("intrinsics", v.intrinsics);
    field("distortion", v.distortion);
    field("aspect_ratio", v.aspectRatio);
    field("name", v.name);
}

void describe(Orbit& v, const auto& field) {
    field("azimuth", v.azimuthDegrees);
    field("elevation", v.elevationDegrees);
    field("distance", v.distance);
    field("fov", v.fovDegrees);
}

void describe(TextureMap& v, const auto& field) {
    field("texture", v.texture);
    field("uv_set", v.uvSet);
    field("transform", v.transform);
    field("wrap_u", v.wrapU);
    field("wrap_v", v.wrapV);
    field("nearest", v.nearest);
}

void describe(Material& v, const auto& field) {
    field("name", v.name);
    field("base_color", v.baseColor);
    field("metallic", v.metallic);
    field("roughness", v.roughness);
    field("specular", v.specular);
    field("specular_color", v.specularColor);
    field("emission", v.emission);
    field("normal_scale", v.normalScale);
    field("alpha", v.alpha);
    field("alpha_mode", v.alphaMode);
    field("alpha_cutoff", v.alphaCutoff);
    field("double_sided", v.doubleSided);
    field("emits_from_back", v.emitsFromBack);
    field("unlit", v.unlit);
    field("ior", v.ior);
    field("transmission", v.transmission);
    field("solid", v.solid);
    field("absorption", v.absorption);
    field("dispersion", v.dispersion);
    field("diffuse_transmission", v.diffuseTransmission);
    field("diffuse_transmission_color", v.diffuseTransmissionColor);
    field("clearcoat", v.clearcoat);
    field("clearcoat_roughness", v.clearcoatRoughness);
    field("clearcoat_normal_scale", v.clearcoatNormalScale);
    field("sheen_color", v.sheenColor);
    field("sheen_roughness", v.sheenRoughness);
    field("anisotropy", v.anisotropy);
    field("anisotropy_rotation", v.anisotropyRotation);
    field("iridescence", v.iridescence);
    field("iridescence_ior", v.iridescenceIor);
    field("thinnest_film_nm", v.thinnestFilmNm);
    field("thickest_film_nm", v.thickestFilmNm);
    field("base_color_texture", v.baseColorTexture);
    field("metallic_roughness_texture", v.metallicRoughnessTexture);
    field("normal_texture", v.normalTexture);
    field("emission_texture", v.emissionTexture);
    field("specular_texture", v.specularTexture);
    field("specular_color_texture", v.specularColorTexture);
    field("transmission_texture", v.transmissionTexture);
    field("diffuse_transmission_texture", v.diffuseTransmissionTexture);
    field("diffuse_transmission_color_texture", v.diffuseTransmissionColorTexture);
    field("clearcoat_texture", v.clearcoatTexture);
    field("clearcoat_roughness_texture", v.clearcoatRoughnessTexture);
    field("clearcoat_normal_texture", v.clearcoatNormalTexture);
    field("sheen_color_texture", v.sheenColorTexture);
    field("sheen_roughness_texture", v.sheenRoughnessTexture);
    field("anisotropy_texture", v.anisotropyTexture);
    field("iridescence_texture", v.iridescenceTexture);
    field("film_thickness_texture", v.filmThicknessTexture);
}

void describe(Light& v, const auto& field) {
    field("type", v.type);
    field("position", v.position);
    field("target", v.target);
    field("color", v.color);
    field("intensity", v.intensity);
    field("size", v.size);
    field("up", v.up);
    field("radius", v.radius);
    field("angle", v.angleDegrees);
    field("inner_cone", v.innerConeDegrees);
    field("outer_cone", v.outerConeDegrees);
    field("range", v.range);
    field("visible", v.visible);
    field("name", v.name);
}

void describe(ObjectOptions& v, const auto& field) {
    field("transform", v.transform);
    field("name", v.name);
    field("category", v.category);
    field("parts", v.parts);
}

void describe(ObjectInfo& v, const auto& field) {
    field("id", v.id);
    field("name", v.name);
    field("category", v.category);
    field("transform", v.transform);
    field("world_transform", v.worldTransform);
    field("visible", v.visible);
    field("materials", v.materials);
}

void describe(MaterialInfo& v, const auto& field) {
    field("id", v.id);
    field("name", v.name);
    field("label", v.label);
}

void describe(LightInfo& v, const auto& field) {
    field("id", v.id);
    field("label", v.label);
}

void describe(AnimationInfo& v, const auto& field) {
    field("name", v.name);
    field("seconds", v.seconds);
}

void describe(SceneInfo& v, const auto& field) {
    field("triangles", v.triangles);
    field("emissive_triangles", v.emissiveTriangles);
    field("meshes", v.meshes);
    field("instances", v.instances);
    field("materials", v.materials);
    field("textures", v.textures);
    field("punctual_lights", v.lamps);
    field("bounds_min", v.boundsMin);
    field("bounds_max", v.boundsMax);
    field("variants", v.variants);
    field("animations", v.animations);
    field("warnings", v.warnings);
    field("ignored", v.ignored);
}

void describe(DeviceInfo& v, const auto& field) {
    field("index", v.index);
    field("name", v.name);
    field("uuid", v.uuid);
    field("type", v.type);
    field("driver", v.driver);
    field("memory_bytes", v.memoryBytes);
    field("problem", v.problem);
}

void describe(DisplaySettings& v, const auto& field) {
    field("exposure", v.exposureStops);
    field("tonemap", v.toneCurve);
    field("background", v.background);
    field("quality", v.quality);
}

void describe(RenderStats& v, const auto& field) {
    field("spp", v.samplesPerPixel);
    field("paths", v.paths);
    field("rays", v.rays);
    field("nonfinite_samples", v.nonfiniteSamples);
    field("unfinished_pixels", v.unfinishedPixels);
}

void describe(Progress& v, const auto& field) {
    field("share", v.share);
    field("seconds", v.seconds);
    field("seconds_left", v.secondsLeft);
}

}  // namespace raypool::python
