#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "raypool/scene.hpp"

namespace raypool::cli {

// The camera's options and the picture's size, as far as they were given.
struct ViewOptions {
    std::optional<std::pair<uint32_t, uint32_t>> size;
    std::optional<std::string> camera;
    std::optional<Vector3> eye;
    std::optional<Vector3> target;
    std::optional<Vector3> up;
    std::optional<double> azimuth;
    std::optional<double> elevation;
    std::optional<double> distance;
    std::optional<double> fov;
    std::optional<double> fStop;
    std::optional<double> focus;
    std::optional<double> nearPlane;
};

struct View {
    Camera camera;
    uint32_t width = 0;
    uint32_t height = 0;
};

// Throws for the faults that need no scene to be seen, so that they need not wait for one.
void checkViewOptions(const ViewOptions& options);

// Whether chooseView frames an orbit.
bool isOrbit(const ViewOptions& options, const SceneInfo& scene);

// With the usual values for what the options leave open.
Orbit orbitOf(const ViewOptions& options);
std::pair<uint32_t, uint32_t> orbitSize(const ViewOptions& options);

// Fills in what the checked options leave open, but for the focus.
View chooseView(const ViewOptions& options, const Scene& scene);

}  // namespace raypool::cli
