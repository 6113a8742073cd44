#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "apps/viewer/shot.hpp"
#include "raypool/image.hpp"
#include "raypool/look.hpp"

// What the command line sees of the viewer.
namespace raypool::viewer {

// How a picture is shown and saved. A change to it keeps the samples.
struct Finish {
    DisplaySettings display;
    bool autoExposure = false;  // display.exposureStops then follows the picture
};

// All that `render` needs to make the picture on screen.
struct SavedView {
    Source source;
    Shot shot;  // its camera's focus is set if its f-stop is
    Finish finish;
    std::optional<std::string> fileCamera;  // as for --camera, if the view is exactly one of those
};

enum class Tone { News, Warning, Failure };

// What is left to chooseLook.
struct OpenChoices {
    bool environment = false;
    bool strength = false;
    bool exposure = false;
    bool toneCurve = false;
};

struct Setup {
    std::string device = "auto";
    Source source;  // may name no scene
    Shot shot;      // but for the camera
    Finish finish;
    bool sizeIsExact = false;  // else the window grows on a dense screen

    // Saved files are named PREFIX-001.png and on. By default, the prefix is the scene's stem.
    std::filesystem::path savePrefix;

    OpenChoices open;

    // Any thread may call this.
    std::function<Camera(const Scene&, uint32_t width, uint32_t height)> firstCamera;

    // These are called on the caller's thread.
    std::function<void(const std::filesystem::path&, const SavedView&)> writeView;
    std::function<void(Tone, const std::string&)> report = [](Tone, const std::string&) {};
    // What to say of a new scene's look, if anything.
    std::function<std::string(const SceneInfo&, const raypool::Look&, const OpenChoices&)>
        describeLook;
    std::function<bool()> shouldStop = [] { return false; };
};

// Returns when the window is closed. Throws if it cannot be opened, or the files in `setup` read.
void runWindow(const Setup& setup);

struct OrbitTimings {
    std::string device;
    uint32_t frames = 0;
    double seconds = 0;
    double longestFrameMs = 0;
    double longestSubmitMs = 0;
};

// Runs the window's frame loop with no window for `seconds`, orbiting a degree a frame at the full
// size and one sample a frame.
OrbitTimings timeOrbit(const Setup& setup, double seconds);

}  // namespace raypool::viewer
