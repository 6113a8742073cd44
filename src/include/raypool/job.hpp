#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/camera.hpp"
#include "raypool/export.hpp"
#include "raypool/image.hpp"
#include "raypool/scene.hpp"
#include "raypool/settings.hpp"

namespace raypool {

// Rendering ends at whichever comes first of these two and RenderSettings::noise.
struct Budget {
    std::optional<uint32_t> samples;  // by default 256, 16,384 with noise, or no end with seconds
    std::optional<double> seconds;
};

// There are three ways to choose a camera, and they exclude each other. With none of them it is
// the scene's first camera, or else an orbit.
struct ViewOptions {
    std::optional<std::string> camera;  // the name or the index of one of the scene's

    std::optional<Vector3> eye;
    std::optional<Vector3> target;
    std::optional<Vector3> up;

    std::optional<double> azimuth;  // these three are an Orbit's
    std::optional<double> elevation;
    std::optional<double> distance;

    std::optional<double> fov;  // these four change any camera
    std::optional<double> fStop;
    std::optional<double> focus;
    std::optional<double> nearPlane;
};

struct Interval {
    double lowest = 0;
    double highest = 0;
};

enum class Spin { Camera, Object };

// Many pictures of a scene: every view at every frame in every variant.
struct CameraRig {
    // At most one of these three gives the views. With none, there is one view.
    std::optional<uint32_t> turntable;
    std::optional<uint32_t> sphere;
    std::filesystem::path poses;  // a transforms.json

    Spin spin = Spin::Camera;           // of a turntable
    std::optional<Interval> elevation;  // each view of an orbit falls somewhere in these two
    std::optional<Interval> distance;

    std::optional<Interval> frames;
    double fps = 24;
    std::vector<std::string> variants;
    bool allVariants = false;
};

enum class PictureFormat { Png, Exr, Jpeg, Webp };
enum class AovFormat { Exr, Npy, Png };

struct Shard {
    uint32_t index = 0;
    uint32_t count = 1;
};

// The files that name the objects in each picture.
struct LabelOptions {
    bool coco = false;
    bool bop = false;
    // Only objects of these are labelled, and they are numbered from 1 in this order. With none,
    // all objects are, and their categories are numbered in the order of their names.
    std::vector<std::string> categories;

    bool any() const { return coco || bop; }
};

struct BatchOptions {
    std::vector<std::filesystem::path> scenes;  // besides Job::input
    std::filesystem::path list;                 // a file that names more, one a line
    std::filesystem::path root;                 // the scenes' folders keep their paths below it
    PictureFormat format = PictureFormat::Png;
    AovFormat aovFormat = AovFormat::Exr;  // a single render takes Png too
    Shard shard;
    bool retryFailed = false;
    LabelOptions labels;
};

// What the viewer's Render button makes. A scene file keeps it, and other commands ignore it.
struct FinalPicture {
    uint32_t width = 1920;
    uint32_t height = 1080;
    uint32_t samples = 256;
    PictureFormat format = PictureFormat::Png;
};

// All that a command can be asked for. Each field is a setting of the table in options.hpp.
struct RAYPOOL_API Job {
    std::filesystem::path input;
    std::filesystem::path output;
    std::string device = "auto";
    LoadOptions load;
    ViewOptions view;
    RenderSettings settings{.width = 0, .height = 0};  // with no size, it suits the camera
    std::filesystem::path environmentFile;             // read if the settings have no environment
    Budget budget;
    DisplaySettings display;
    bool autoExposure = false;  // meters the finished picture
    TreeBuilder tree = TreeBuilder::Auto;

    std::filesystem::path checkpoint;
    double checkpointSeconds = 300;
    std::filesystem::path stats;
    std::filesystem::path trace;
    std::filesystem::path config;
    bool quiet = false;        // no notes and no hints
    uint32_t viewVersion = 2;  // 1 for a view that release 0.1 saved, which is lit as it was then

    CameraRig rig;
    BatchOptions batch;
    std::vector<std::filesystem::path> parts;  // to merge

    // The settings that were set by name. Those from a config file have their place in it, as in
    // "shot.toml:3: spp".
    std::map<std::string, std::string, std::less<>> given;

    std::optional<double> depthScale;  // as in AovPngs, for AovFormat::Png
    FinalPicture finalPicture;

    // Sets a setting from its text, as in set("size", "640x480"). Throws InvalidArgument.
    void set(std::string_view name, const std::string& text);

    // Its value as `set` takes it, or nothing if it has none. Commas part the values of a list.
    std::string text(std::string_view name) const;

    // Whether it was set by name or differs from its default. raypool chooses the light and the
    // exposure that are not given, so set("exposure", "0") is the way to insist on a default.
    bool isGiven(std::string_view name) const;
};

// Throws InvalidArgument for each fault that shows without reading a file.
RAYPOOL_API void checkJob(const Job& job);

// What a Renderer needs for the job: with the transparency that a background takes.
RAYPOOL_API RenderSettings settingsOf(const Job& job);

struct Progress {
    double share = 0;    // from 0 to 1
    uint64_t done = 0;   // samples a pixel, or a batch's pictures
    uint64_t total = 0;  // at most
    double seconds = 0;
    std::optional<double> secondsLeft;
};

// Stopped says where an interrupted picture went. A Failure is of one scene of a batch.
enum class Tone { Note, Hint, Stopped, Warning, Failure };

// How a job reports, on the thread that runs it. Messages name settings as an Error's do.
struct Listener {
    // Called several times a second. False stops the job, which keeps what it has made.
    std::function<bool(const Progress&)> keepGoing = [](const Progress&) { return true; };
    std::function<void(Tone, const std::string&)> onMessage = [](Tone, const std::string&) {};
    // From here on there is work that a stop would keep.
    std::function<void()> onStart = [] {};
};

}  // namespace raypool
