#pragma once

#include <algorithm>
#include <type_traits>

#include "raypool/raypool.hpp"

// The names that Python has for the fields of the library's structs.
// `describe` calls `field` with each name and its member, to read it or to write it.
namespace raypool::python {

// Those that scene files have too.
void describeByKeys(auto& v, const auto& field) {
    forEachKey(v, [&](std::string_view key, auto member) {
        std::string name(key == "ortho" ? "orthographic_height" : key);
        std::ranges::replace(name, '-', '_');
        field(name.c_str(), v.*member);
    });
}

template <typename Value, typename... Others>
concept OneOf = (std::is_same_v<Value, Others> || ...);

void describe(OneOf<Intrinsics, Distortion, Camera, Material, Light> auto& v, const auto& field) {
    describeByKeys(v, field);
}

void describe(Orbit& v, const auto& field) {
    field("azimuth", v.azimuthDegrees);
    field("elevation", v.elevationDegrees);
    field("distance", v.distance);
    field("fov", v.fovDegrees);
}

void describe(TextureMap& v, const auto& field) {
    field("texture", v.texture);
    describeByKeys(v, field);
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
    field("transform", v.worldTransform);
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
