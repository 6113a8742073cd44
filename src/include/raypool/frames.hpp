#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/run.hpp"

// Pictures as whole arrays, in the host's memory or in CUDA's, for programs that compute with them.
namespace raypool {

// One quantity of all the pictures: one picture after another, each in rows from the top.
struct Layer {
    // "color" has the RGBA of an EXR. The AOVs are "basecolor", "normal", "depth", "object_id",
    // "material_id", "guide_albedo", "guide_normal", "position", "roughness", "metallic" and
    // "flow". "foreground" and "transmittance" are there only where pictureOf needs them.
    std::string name;
    uint32_t components = 1;  // of a pixel
    bool isWhole = false;     // they are uint32_t, and else float
    std::shared_ptr<void> values;
};

// They own their memory, and may outlive the renderer.
struct Frames {
    uint32_t count = 0;
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Layer> layers;
    std::optional<int> cudaDevice;  // if set, the values are that device's, in its primary context
    std::vector<View> views;        // as they were rendered
    RenderStats stats;              // of all, with the fewest samples that any picture has
    // The exposure and the tone curve as given or chosen. Choosing takes milliseconds, so it waits
    // for this call, and the function keeps a copy of the scene for it.
    std::function<DisplaySettings(const Listener&)> display;
    // The scene as a picture shows it, for labelPicture. It is set if the ids were rendered.
    std::function<Scene(uint32_t picture)> sceneOf;
};

struct FrameOptions {
    bool toCuda = false;
    // As in BuildSettings, which gives the very bytes of runRender or runBatch. Else the next call
    // may bring an edit of the scene at little cost.
    bool flatten = false;
    // Asked after each of the device's submits, and so far more often than Listener::keepGoing.
    // The denoiser's threads may ask it too.
    std::function<bool()> isCancelled;
};

// Renders any number of views of a scene, in groups that fill the device. With no views it takes
// the job's rig, or else its one camera; a rig needs the scene to have been loaded with `job.load`.
// A time in the budget is for all views together. It returns nothing if it was stopped.
RAYPOOL_API std::optional<Frames> renderFrames(Renderer& renderer, const Scene& scene,
                                               std::span<const View> views, const Job& job,
                                               const FrameOptions& options = {},
                                               const Listener& listener = {});

// The pictures of runRender or renderViews. They have no views.
RAYPOOL_API Frames framesOf(const Rendered& rendered);

// One picture of frames that are in the host's memory, as writePicture takes it.
RAYPOOL_API Image pictureOf(const Frames& frames, uint32_t index);

// Waits for all of that device's work, and copies some of its values to the host.
RAYPOOL_API void copyFromCuda(int cudaDevice, const void* from, std::span<std::byte> to);

// The values of a PNG of the picture: sRGB with straight alpha, four bytes a pixel.
RAYPOOL_API std::vector<uint8_t> displayBytesOf(const Image& picture,
                                                const DisplaySettings& display);

// The PNG file of such values.
RAYPOOL_API std::vector<uint8_t> pngOf(std::span<const uint8_t> rgba, uint32_t width,
                                       uint32_t height);

}  // namespace raypool
