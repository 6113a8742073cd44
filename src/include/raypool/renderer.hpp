#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "raypool/camera.hpp"
#include "raypool/device.hpp"
#include "raypool/export.hpp"
#include "raypool/image.hpp"
#include "raypool/scene.hpp"
#include "raypool/settings.hpp"
#include "raypool/stats.hpp"

namespace raypool {

// Where the AOV `flow` leads.
struct NextFrame {
    Camera camera;
    std::optional<Scene> scene;  // a pose or an edit of the rendered one; by default, that itself
};

// One of several pictures that are rendered together.
struct View {
    Camera camera;
    uint32_t seed = 0;              // in place of the settings' own
    std::optional<NextFrame> next;  // without one, nothing moves
};

// Renders one scene on one device. The caller owns the loop, so it can report progress or stop
// between calls of addSamples. How samples are split among the calls does not change the picture.
class RAYPOOL_API Renderer {
public:
    // `device` is "auto", "gpu", "reference", or a device's index, UUID or part of its name.
    explicit Renderer(const Scene& scene, const std::string& device = "auto",
                      const BuildSettings& build = {});
    // Only opens the device, which can be done on one thread while another loads the scene.
    explicit Renderer(const std::string& device);
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    // For the CPU reference, the name is "reference" and the type is "cpu".
    const DeviceInfo& device() const;

    // Takes another scene, and sends the device only what differs from the last one. The picture
    // is gone. After a failure there is no scene until this succeeds.
    void setScene(const Scene& scene, const BuildSettings& build = {});

    // Starts a picture with no samples. It must precede the calls below. The first restart that
    // names no environment gets chooseLook's, and later ones keep it while the file is the same.
    void restart(const Camera& camera, const RenderSettings& settings);

    // Starts a picture for each view. They share the device's passes, so small ones are done
    // sooner, and each gets the bytes that it would alone. image() is then the first of them.
    void restartViews(std::span<const View> views, const RenderSettings& settings);

    // Adds `count` samples to every pixel, and returns when they are done.
    void addSamples(uint32_t count);

    // The mean of the samples so far, denoised if the settings ask; black before the first.
    Image image() const;
    // The same, but returns once the device has done its share, so the next picture can begin.
    // Any thread may get the result, even after the renderer is gone.
    std::future<Image> startImage();

    // The same for all views, in their order.
    std::vector<Image> images() const;
    std::vector<std::future<Image>> startImages();

    RenderStats stats() const;

    // The samples so far, for this version of raypool only. After a restart with the same scene,
    // camera and settings, loading them lets the picture go on exactly. The reference does neither.
    std::vector<std::byte> saveFilm() const;
    void loadFilm(std::span<const std::byte> bytes);

    // The exposureStops that show `picture` well. Black, transparent and non-finite pixels do not
    // count, and small lamps hardly do.
    float meterExposure(const Image& picture) const;

    // From the next restart on, records which of the device's lanes took which paths, and when.
    void startTrace();
    // That record's beginning, as JSON that Perfetto opens.
    std::string traceJson() const;

    // For the library's own use. These two are not part of the API.
    struct State;
    State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

}  // namespace raypool
