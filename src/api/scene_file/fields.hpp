#pragma once

#include <array>
#include <string_view>

#include "api/scene_file/placement.hpp"
#include "raypool/keys.hpp"

// The keys of those of a scene file's small tables that are not the public API's structs.
namespace raypool::api {

using raypool::forEachKey;

// The settings that an object may have for its own model.
inline constexpr auto kOptionsOfObjects = std::to_array<std::string_view>(
    {"scene", "model-up", "units", "point-size", "normalize", "variant", "animation", "at", "clay",
     "flat-shading", "light-scale", "light-radius", "sun-angle", "no-scene-lights", "confine"});

void forEachKey(const Placement&, const auto& visit) {
    visit("position", &Placement::position);
    visit("rotation", &Placement::rotation);
    visit("scale", &Placement::scale);
    visit("transform", &Placement::transform);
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
