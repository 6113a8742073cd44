// What a program with a window needs beyond the public API: a Vulkan device that it shares with
// its renderers, tracing that it can stop, pictures of the work, and a canvas on that device.
// Also the triangles of what is selected, where a lens shows them, and a place for the list of
// recent files.
#pragma once

#include <cstdint>
#include <functional>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "api/daylight.hpp"      // IWYU pragma: export
#include "api/flattener.hpp"     // IWYU pragma: export
#include "api/lens.hpp"          // IWYU pragma: export
#include "core/bounds.hpp"       // IWYU pragma: export
#include "core/files.hpp"        // IWYU pragma: export
#include "core/stopwatch.hpp"    // IWYU pragma: export
#include "gpu/instance.hpp"      // IWYU pragma: export
#include "gpu/queue.hpp"         // IWYU pragma: export
#include "platform/folders.hpp"  // IWYU pragma: export
#include "raypool/renderer.hpp"

namespace raypool::live {

using api::Corner;
using api::Flattener;
using api::kDefaultSunLux;
using api::Lens;

// What a picture's colours mean: light, an AOV, or the work itself.
enum class Showing { Light, BaseColor, Normal, Depth, Id, Workgroup, Cost, LanesBusy };

// Traversal steps a path at the two ends of the cost's ramp.
constexpr uint32_t kLeastCost = 1;
constexpr uint32_t kMostCost = 256;

// It has no scene yet. Its submits are short, so that a window can draw between them. The device
// must outlive it.
Renderer openRenderer(const gpu::Device& device);

// Renderer::restart, with the AOV or the overlay that `showing` needs.
void restart(Renderer& renderer, const Camera& camera, RenderSettings settings, Showing showing);

// Renderer::addSamples, but it asks `keepGoing` after each submit. If that says no, it returns
// false, and the picture needs a restart.
bool addSamples(Renderer& renderer, uint32_t count, const std::function<bool()>& keepGoing);

// Starts to compile what so many more samples need, and returns whether they would not wait.
bool compileFor(Renderer& renderer, uint32_t count);

// With RenderSettings::denoise, denoises the samples so far for a canvas to take. Any thread may
// ask `keepGoing`, and if that says no, it returns false. A draft is denoised only if a GPU does
// it.
bool denoise(Renderer& renderer, bool isDraft, const std::function<bool()>& keepGoing);

// A mesh where it stands in a scene.
struct Surface {
    std::shared_ptr<const void> owner;  // of the two arrays
    std::span<const glm::vec3> positions;
    std::span<const glm::uvec3> triangles;
    Bounds box;  // of the positions
    glm::dmat4 worldFromMesh;
};

// Those of an object, or of one node of it, whether or not they are hidden. A skinned mesh is posed
// on the host for this.
std::vector<Surface> surfacesOf(const Scene& scene, ObjectId object, std::optional<uint32_t> node);

// What a canvas knows of its picture.
struct Caption {
    glm::uvec2 size{0};
    Showing showing = Showing::Light;
    float depthScale = 1;  // the depth that shows as middle grey

    glm::uvec2 shape{0};  // if set, the picture keeps these proportions between black bars

    // The canvas only keeps these with the picture, for the thread that draws it.
    uint64_t serial = 0;
    uint32_t samples = 0;
    double pathsPerSecond = 0;
};

// Keeps the latest picture in linear light, and paints it for a screen. Both stay on the device.
// Only one thread may paint and use the result; any may call the rest.
class Canvas {
public:
    explicit Canvas(const gpu::Device& device) : queue_(device) {}

    // The renderer must be idle, and have been restarted for the caption's size and showing. If
    // it has another device, the picture comes by way of the host.
    void take(const Renderer& renderer, const Caption& caption);
    void take(const Image& picture, const Caption& caption);

    Caption caption() const;

    // Stretches the picture over `size` pixels, and returns its caption.
    Caption paint(const glm::uvec2& size, const DisplaySettings& display, bool blueFirst = false);

    // Four bytes of sRGB a pixel, in rows from the top. It is black before the first picture.
    const gpu::Buffer& painted() const { return painted_; }

    // The picture as it is painted, at its own size and decoded from sRGB, so that with no tone
    // curve a PNG of it has the screen's bytes.
    Image paintedImage(const DisplaySettings& display = {});

private:
    using Request =
        std::tuple<glm::uvec2, float, ToneCurve, decltype(DisplaySettings::background), bool>;

    void takeValues(const std::vector<float>& values, bool isTinted, const Caption& caption);
    void paintOnto(gpu::Buffer& target, const glm::uvec2& size, const DisplaySettings& display,
                   bool blueFirst);

    mutable std::mutex mutex_;
    gpu::Queue queue_;
    std::map<uint32_t, gpu::Kernel> kernels_;
    gpu::Buffer picture_;  // and then its transmittance, if it is tinted
    bool isTinted_ = false;
    Caption caption_;
    gpu::Buffer painted_;
    std::optional<Request> lastPainted_;  // a frame that changes only the panel paints nothing
};

}  // namespace raypool::live
