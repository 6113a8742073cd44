#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <map>
#include <mutex>

#include "apps/viewer/shot.hpp"
#include "gpu/queue.hpp"
#include "raypool/image.hpp"
#include "render/film.hpp"

namespace raypool::viewer {

// What is known of a picture.
struct Caption {
    uint64_t shot = 0;  // counts the shots that were asked for; 0 before the first picture
    glm::uvec2 size{0};
    Showing showing = Showing::Light;
    uint32_t samples = 0;  // 0 for the coarse pictures that come first
    double pathsPerSecond = 0;
    float depthScale = 1;  // the depth that shows as middle grey
};

// How a picture is put on a canvas.
struct Look {
    glm::uvec2 canvasSize{1};
    DisplaySettings display;
    bool blueFirst = false;
};

// Traversal steps a path at the two ends of the cost's ramp.
constexpr uint32_t kLeastCost = 1;
constexpr uint32_t kMostCost = 256;

// Keeps the latest picture, in linear light, and paints it for the screen. Both stay on the device.
// Only one thread may use the canvas; any may call the rest.
class Display {
public:
    explicit Display(const gpu::Device& device);

    void take(const render::Film& film, render::FilmView view, const Caption& caption);
    void take(const Image& picture, const Caption& caption);

    Caption caption() const;

    // Brings the canvas up to date, and returns the caption of what it then shows.
    Caption paint(const Look& look);

    // Four bytes a pixel, in rows from the top. It is black before the first picture.
    const gpu::Buffer& canvas() const { return canvas_; }

    // The picture as it is painted, at its own size and decoded from sRGB, so that with no tone
    // curve a PNG of it has the screen's bytes.
    Image paintedImage(const DisplaySettings& display = {});

private:
    void paintOnto(gpu::Buffer& canvas, const Look& look);

    mutable std::mutex mutex_;
    gpu::Queue queue_;
    std::map<uint32_t, gpu::Kernel> kernels_;
    gpu::Buffer picture_;  // and then its transmittance, if it is tinted
    bool isTinted_ = false;
    gpu::Buffer canvas_;
    Caption caption_;
    Look look_;
    bool stale_ = true;
};

}  // namespace raypool::viewer
