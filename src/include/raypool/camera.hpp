#pragma once

#include <array>
#include <optional>
#include <string>

namespace raypool {

// A point or a direction in glTF's space: right-handed, +Y up, metres.
using Vector3 = std::array<double, 3>;

struct Camera {
    Vector3 eye{0, 0, 1};
    Vector3 target{0, 0, 0};
    Vector3 up{0, 1, 0};
    double fovDegrees = 40;                    // the full vertical angle
    std::optional<double> orthographicHeight;  // when set, rays are parallel and span this height
    std::optional<double> aspectRatio;         // width / height that the author meant; only a hint
    std::string name;
    std::optional<double> fStop;          // of a full-frame camera; without it, all is sharp
    std::optional<double> focusDistance;  // along the view axis; by default, the target's
};

// A view of the whole scene, aimed at its centre.
struct Orbit {
    double azimuthDegrees = 30;      // 0 looks from +Z, 90 from +X
    double elevationDegrees = 20;    // 90 looks from +Y
    std::optional<double> distance;  // by default, as near as crops nothing
    double fovDegrees = 40;
};

}  // namespace raypool
