// Scenes that need no file, for the report on a device.
#pragma once

#include <string>
#include <vector>

#include "raypool/scene.hpp"

namespace raypool::bench {

constexpr uint32_t kLawBounces = 32;

// A view in which every pixel expects the same grey, under a white sky and with kLawBounces.
struct Law {
    std::string name;
    Camera camera;
    double expected = 0;
    double slack = 0;  // the error allowed besides chance
};

// All stand far apart in one scene, so that a driver compiles one set of kernels.
struct Laboratory {
    Scene scene;
    std::vector<Law> laws;
    Camera room;  // sees a lit room full of the laws' materials
};

Laboratory makeLaboratory();

// So many balls in the open that they share one BLAS, under a TLAS.
Scene makeCrowd();

}  // namespace raypool::bench
