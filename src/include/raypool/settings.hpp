#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "raypool/export.hpp"
#include "raypool/image.hpp"

namespace raypool {

// Light from infinitely far, as a latitude-longitude map with +Y in its top row.
using Environment = std::shared_ptr<const Image>;

RAYPOOL_API Environment loadEnvironment(const std::filesystem::path& path);
RAYPOOL_API Environment uniformEnvironment(float red, float green, float blue);
RAYPOOL_API Environment studioEnvironment();

// A clear sky that follows the scene's first sun, which its air dims and reddens. A scene with no
// sun is given one, which the environment's strength and rotation then scale and turn too.
RAYPOOL_API Environment skyEnvironment();

// The built-in environments: the studios, and "sky". An unknown name throws InvalidArgument.
RAYPOOL_API std::span<const std::string_view> environmentNames();
RAYPOOL_API Environment namedEnvironment(std::string_view name);
// Empty unless it is one of those.
RAYPOOL_API std::string_view environmentName(const Environment& environment);

// How paths find light. All three converge to the same picture.
enum class Sampling { Mis, Light, Bsdf };

enum class PixelFilter { Box, Gaussian };

// What walks rays through the scene: raypool's own compute shaders, or the Vulkan driver, which
// uses ray-tracing cores. Auto takes the driver on a GPU that has ray queries. The pictures differ
// by rounding only.
enum class Traversal { Compute, Driver, Auto };

// How the device's lanes get their paths. It does not change the picture. Auto is Pool on a GPU.
enum class Scheduler { Pool, Grid, Global, Manager, Auto };

// Where the BVH of boxes around the triangles is built. It does not change the picture. The device
// builds far sooner, and rays go through the host's BVH a little faster.
enum class TreeBuilder { Auto, Host, Device };

enum class NormalSpace { World, Camera };

// Further channels of the picture. All are 0 where nothing is hit.
struct Aovs {
    bool baseColor = false;  // basecolor.R, .G and .B
    bool normal = false;     // normal.X, .Y and .Z
    bool depth = false;      // depth.Z
    bool id = false;         // id.object and id.material
    NormalSpace normalSpace = NormalSpace::World;
    // The albedo guides.R, .G and .B and the normal guides.X, .Y and .Z, for denoising later. They
    // follow mirrors and clear glass, and the albedo shows an environment map too.
    bool guides = false;
    bool position = false;   // position.X, .Y and .Z, in the world
    bool roughness = false;  // roughness.Y
    bool metallic = false;   // metallic.Y
    bool flow = false;       // flow.X and .Y: pixels right and down, to View::next
};

struct RenderSettings {
    uint32_t width = 1280;
    uint32_t height = 720;
    uint32_t bounces = 12;  // scattering events: 0 shows emitters, 1 is direct light
    uint32_t seed = 0;
    uint32_t firstSample = 0;
    Sampling sampling = Sampling::Mis;
    bool roulette = true;
    PixelFilter filter = PixelFilter::Gaussian;
    Scheduler scheduler = Scheduler::Auto;
    Environment environment;  // when null: black if the scene lights itself, else the studio
    float environmentStrength = 1;
    float environmentRotationDegrees = 0;  // about +Y, counter-clockwise seen from above
    std::optional<float> clamp;  // no sample is brighter; it trades fireflies for lost light
    bool transparent = false;    // the environment lights the scene but is not seen behind it
    bool ground = false;         // a floor under the scene that shows only its shadows
    Aovs aovs;
    // A pixel gets no more samples once the root of its estimated relative MSE is below this.
    std::optional<float> noise;
    Traversal traversal = Traversal::Auto;
    // The renderer gives its pictures denoised. The samples and the AOVs stay as they are.
    bool denoise = false;
    // The base colour of a real, endless floor. It takes the place of the ground.
    std::optional<std::array<float, 3>> floor;
    float floorRoughness = 0.2f;  // it also blurs the ground's reflection
    float floorMetallic = 0;
    std::optional<double> floorHeight;  // the ground's too; by default the scene's lowest point
    // The share of the scene's mirror image that the ground shows. Any above 0 turns the ground on.
    float groundReflection = 0;
};

// How a renderer prepares its scene. The reference renderer ignores it.
struct BuildSettings {
    TreeBuilder tree = TreeBuilder::Auto;
    // Pixels times samples, over all pictures of the scene; 0 if unknown. The more there are, the
    // longer a build is worth waiting for.
    uint64_t expectedPaths = 0;
    // Those of the first picture, if they are known. Its shaders are then compiled while the BVH
    // is built, and the BVH is that of their traversal. A restart may use others.
    std::optional<RenderSettings> expectedSettings;
    // Puts all objects into one BVH, in place of one each. Rays are faster, but moving anything
    // builds it anew. It changes the picture by rounding, unless the scene is one file at rest.
    bool flatten = false;
    // Of the first picture; 0 if unknown. Later samples are guided, by shaders of their own.
    uint32_t expectedSamples = 0;
};

}  // namespace raypool
