#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/job.hpp"
#include "raypool/renderer.hpp"

// The cameras and the light of a job's pictures.
namespace raypool {

using PictureSize = std::pair<uint32_t, uint32_t>;

// One picture of a scene.
struct Shot {
    Camera camera;
    PictureSize size;
    std::optional<std::string> variant;
    std::optional<double> seconds;  // into the animation
    double lightTurnDegrees = 0;    // of the environment and the added lights, about the target

    std::optional<std::string> animation;        // where the poses name it
    std::optional<std::string> sourceName;       // of its frame in the poses; only ever text
    std::optional<uint32_t> seed;                // without one, the job's
    std::optional<Normalization> normalization;  // where the poses give one
    bool hasAddedLights = false;  // its scene has, and so changes with lightTurnDegrees
};

// The camera and the size that `job.view` and `job.settings` ask for. It is not yet focused.
RAYPOOL_API Shot chooseShot(const Job& job, const Scene& scene);

// The options that give this camera again, unless it is orthographic or calibrated.
RAYPOOL_API ViewOptions viewOptionsOf(const Camera& camera);

// Every picture of `job.rig`, as a batch numbers them, for a scene that was loaded with `job.load`.
RAYPOOL_API std::vector<Shot> planShots(const Job& job, const Scene& scene);

// That scene, and the job's settings, as they are in one shot.
RAYPOOL_API Scene sceneOfShot(const Job& job, const Scene& scene, const Shot& shot);
RAYPOOL_API RenderSettings settingsOfShot(const Job& job, const Shot& shot);

// Focuses each camera that has an f-stop but no distance of focus: on the surface at the picture's
// centre, or else on the scene's centre. `renderer` must have the scene, and then needs a restart.
RAYPOOL_API void focusOnCentre(std::span<View> views, Renderer& renderer, const Scene& scene,
                               const RenderSettings& settings);

struct LookReport {
    std::vector<std::string> chosen;  // the names of the settings that were not given
    std::string note;                 // what was chosen and why; empty for the plain studio
    std::string warning;              // as a Look's
};

// Reads the job's environment, and chooses the light and the exposure that it leaves open. They
// then count as given, so a second call costs nothing. The job needs a size.
RAYPOOL_API LookReport settleLook(Job& job, const Scene& scene, std::span<const Camera> cameras);

// What `render` says of a picture that shows as nearly all black or all white: the likely cause,
// and what to try. Empty for any other.
RAYPOOL_API std::string brightnessHint(const Image& picture, const Job& job,
                                       const SceneInfo& scene);

}  // namespace raypool
