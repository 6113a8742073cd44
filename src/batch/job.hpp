#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/budget.hpp"
#include "batch/description.hpp"
#include "raypool/raypool.hpp"

// What a batch was asked for, as checked plain data.
namespace raypool::batch {

using Size = std::pair<uint32_t, uint32_t>;

// One picture of a scene.
struct Shot {
    Camera camera;
    Size size;
    std::optional<std::string> variant;
    std::optional<double> seconds;  // into the animation
    double lightTurnDegrees = 0;    // of the environment and the added lights, about the target
    std::optional<std::string> animation;   // where the poses name it
    std::optional<std::string> sourceName;  // of its frame in the poses; only ever text
    std::optional<uint32_t> seed;           // without one, the job's
};

// What a transforms.json says, less what the command line overrides.
struct Poses {
    std::vector<Shot> shots;
    std::optional<std::string> animation;
    std::optional<Normalization> normalization;
    std::map<std::string, std::string> provenance;  // keys to pass on, with their values as JSON
    std::vector<Shot> asFirstRead;                  // the cameras as release 0.1 understood them
};

struct Span {
    double lowest = 0;
    double highest = 0;
};

struct Views {
    enum class Kind { Single, Turntable, Sphere, Poses };
    Kind kind = Kind::Single;
    uint32_t count = 1;
    Poses poses;
    // The single view of a posed scene, or nothing if that is an orbit.
    std::function<std::optional<Shot>(const Scene&)> placed;

    // Of orbits:
    Size size;
    Orbit orbit;  // but for what these two spans replace
    std::optional<Span> elevation;
    std::optional<Span> distance;
    bool spinObject = false;

    std::optional<double> fStop;
    std::optional<double> focus;
    std::optional<double> nearPlane;
};

struct SceneEntry {
    std::filesystem::path file;
    std::filesystem::path folder;  // below the batch's
};

struct Shard {
    uint32_t index = 0;
    uint32_t count = 1;
};

struct Job {
    std::vector<SceneEntry> scenes;             // sorted by folder, so every shard sees one order
    std::vector<std::filesystem::path> inputs;  // the other files that the command reads
    std::filesystem::path output;
    Shard shard;
    bool retryFailed = false;
    std::string device = "auto";
    TreeBuilder tree = TreeBuilder::Auto;

    // A scene's pictures are every view of every time of every variant.
    Views views;
    std::vector<double> times;  // none: as `load` says
    std::vector<std::string> variants;
    bool allVariants = false;

    LoadOptions load;
    RenderSettings settings;  // but for the size and the denoiser's guides
    api::Budget budget;
    DisplaySettings display;
    bool autoExposure = false;      // metered once a scene
    bool firstReleaseView = false;  // 0.1 saved the options, so the environment follows its rule
    bool strengthGiven = false;     // what these three leave open is chosen once a scene
    bool exposureGiven = false;
    bool toneCurveGiven = false;
    bool denoise = false;
    bool exr = false;      // else PNG
    bool npyAovs = false;  // else channels of an EXR

    Description description;               // of all that is above and decides the pictures
    Description firstReleasesDescription;  // of the same command, for folders that 0.1 began
};

}  // namespace raypool::batch
