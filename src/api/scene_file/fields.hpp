#pragma once

#include <array>
#include <string_view>

#include "api/scene_file/placement.hpp"

// The keys of a scene file's small tables, for both reading and writing. `forEachKey` calls `visit`
// with each key and its member.
namespace raypool::api {

// The settings that an object may have for its own model.
inline constexpr auto kOptionsOfObjects = std::to_array<std::string_view>(
    {"scene", "model-up", "units", "point-size", "normalize", "variant", "animation", "at", "clay",
     "flat-shading", "light-scale", "light-radius", "sun-angle", "no-scene-lights", "confine"});

constexpr std::array<std::string_view, 3> wordsOf(AlphaMode) {
    return {"opaque", "mask", "blend"};
}

constexpr std::array<std::string_view, 3> wordsOf(Wrap) {
    return {"repeat", "clamp", "mirror"};
}

constexpr std::array<std::string_view, 4> wordsOf(LightType) {
    return {"point", "spot", "sun", "area"};
}

// What softens the shadows of such a light.
constexpr std::string_view keyOfWidth(LightType type) {
    return type == LightType::Area ? "size" : type == LightType::Sun ? "angle" : "radius";
}

void forEachKey(const Placement&, const auto& visit) {
    visit("position", &Placement::position);
    visit("rotation", &Placement::rotation);
    visit("scale", &Placement::scale);
    visit("transform", &Placement::transform);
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

void forEachKey(const Normalization&, const auto& visit) {
    visit("scale", &Normalization::scale);
    visit("offset", &Normalization::offset);
}

void forEachKey(const Pose&, const auto& visit) {
    visit("animation", &Pose::animation);
    visit("at", &Pose::atSeconds);
}

struct AnyKey {
    void operator()(const char*, auto) const {}
};

template <typename Value>
concept HasKeys = requires(const Value& value) {
    api::forEachKey(value, AnyKey{});
};

}  // namespace raypool::api
