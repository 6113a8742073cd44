#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "raypool/image.hpp"

namespace raypool {

// Light from infinitely far, as a latitude-longitude map with +Y in its top row.
using Environment = std::shared_ptr<const Image>;

Environment loadEnvironment(const std::filesystem::path& path);
Environment uniformEnvironment(float red, float green, float blue);
Environment studioEnvironment();

// How paths find light. All three converge to the same picture.
enum class Sampling { Mis, Light, Bsdf };

enum class PixelFilter { Box, Gaussian };

// How the device's lanes get their paths. It does not change the picture.
enum class Scheduler { Pool, Grid, Global, Manager };

struct RenderSettings {
    uint32_t width = 1280;
    uint32_t height = 720;
    uint32_t bounces = 12;  // scattering events: 0 shows emitters, 1 is direct light
    uint32_t seed = 0;
    uint32_t firstSample = 0;
    Sampling sampling = Sampling::Mis;
    bool roulette = true;
    PixelFilter filter = PixelFilter::Gaussian;
    Scheduler scheduler = Scheduler::Pool;
    Environment environment;  // when null: black if the scene has a light, else the studio
    float environmentStrength = 1;
    float environmentRotationDegrees = 0;  // about +Y, counter-clockwise seen from above
};

}  // namespace raypool
