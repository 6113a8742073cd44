#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace raypool {

// A point or a direction in glTF's space: right-handed, +Y up, metres.
using Vector3 = std::array<double, 3>;

// OpenCV's camera matrix, in pixels of the calibrated picture. As in OpenCV, x runs right, y runs
// down, and the centre of the top left pixel is (0, 0). A picture of another size is that picture
// scaled to its height, and cropped or widened about its middle.
struct Intrinsics {
    uint32_t width = 0;
    uint32_t height = 0;
    double fx = 0;
    double fy = 0;
    double cx = 0;
    double cy = 0;
    double skew = 0;

    bool operator==(const Intrinsics&) const = default;
};

// OpenCV's coefficients, in its order. With `fisheye`, k1 to k4 are those of cv::fisheye.
struct Distortion {
    double k1 = 0;
    double k2 = 0;
    double p1 = 0;
    double p2 = 0;
    double k3 = 0;
    double k4 = 0;
    double k5 = 0;
    double k6 = 0;
    bool fisheye = false;

    bool operator==(const Distortion&) const = default;
};

struct Camera {
    Vector3 eye{0, 0, 1};
    Vector3 target{0, 0, 0};
    Vector3 up{0, 1, 0};
    double fovDegrees = 40;                    // the full vertical angle
    std::optional<double> orthographicHeight;  // when set, rays are parallel and span this height
    std::optional<double> aspectRatio;         // width / height that the author meant; only a hint
    std::string name;
    std::optional<double> fStop;           // of a full-frame camera; without it, all is sharp
    std::optional<double> focusDistance;   // along the view axis; by default, the target's
    std::optional<Intrinsics> intrinsics;  // when set, they replace fovDegrees
    Distortion distortion;                 // an orthographic camera has neither
    double nearPlane = 0;  // along the view axis; nearer surfaces are unseen, but cast shadows
};

// A view of the whole scene, aimed at its centre.
struct Orbit {
    double azimuthDegrees = 30;      // 0 looks from +Z, 90 from +X
    double elevationDegrees = 20;    // 90 looks from +Y
    std::optional<double> distance;  // by default, as near as crops nothing
    double fovDegrees = 40;
};

}  // namespace raypool
