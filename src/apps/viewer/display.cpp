#include "apps/viewer/display.hpp"

#include <algorithm>
#include <cmath>

#include "image/display.hpp"
#include "image/pixels.hpp"
#include "interop/display.h"

namespace raypool::viewer {
namespace {

constexpr uint32_t kDisplayCode[] = {
#include "spirv/display.inc"
};

// The smallest dispatch that Vulkan promises.
constexpr uint32_t kDispatchPixels = 65535 * interop::kDisplayWorkgroup;

static_assert(kMostCost == kLeastCost << 8, "kPaintLogHeat spans eight doublings");

struct Painting {
    uint32_t paint;
    float scale = 1;
};

Painting paintingOf(const Caption& caption) {
    switch (caption.showing) {
        case Showing::Light: break;
        case Showing::BaseColor:
        case Showing::Workgroup: return {interop::kPaintColor};
        case Showing::Normal: return {interop::kPaintNormal};
        case Showing::Depth: return {interop::kPaintDepth, caption.depthScale};
        case Showing::Id: return {interop::kPaintId};
        case Showing::Cost: return {interop::kPaintLogHeat, kMostCost};
        case Showing::LanesBusy: return {interop::kPaintHeat};
    }
    return {interop::kPaintLight};
}

bool sameLook(const Look& a, const Look& b) {
    return a.canvasSize == b.canvasSize && a.blueFirst == b.blueFirst &&
           a.display.exposureStops == b.display.exposureStops &&
           a.display.toneCurve == b.display.toneCurve &&
           a.display.background == b.display.background;
}

// A window that is being resized asks for another size on each frame, so buffers only grow.
void reserve(gpu::Buffer& buffer, const gpu::Device& device, uint64_t bytes) {
    if (buffer.bytes() < bytes) buffer = gpu::Buffer(device, bytes, "the window's picture");
}

}  // namespace

Display::Display(const gpu::Device& device) : queue_(device) {}

void Display::take(const render::Film& film, render::FilmView view, const Caption& caption) {
    const std::scoped_lock lock(mutex_);
    const uint64_t bytes = sizeof(glm::vec4) * caption.size.x * caption.size.y;
    isTinted_ = film.has(render::FilmView::Transmittance);
    reserve(picture_, queue_.device(), isTinted_ ? 2 * bytes : bytes);
    queue_.submit([&](gpu::Commands& commands) {
        const auto copy = [&](render::FilmView part, uint64_t offset) {
            const gpu::Buffer& resolved = film.resolve(commands, part);
            commands.barrier();
            commands.copy(resolved, picture_, {.dstOffset = offset, .size = bytes});
            commands.barrier();
        };
        copy(view, 0);
        if (isTinted_) copy(render::FilmView::Transmittance, bytes);
    });
    caption_ = caption;
    stale_ = true;
}

void Display::take(const Image& picture, const Caption& caption) {
    std::vector<float> values = picture.rgba;
    for (size_t i = 0; i < picture.transmittance.size(); i += 3) {
        const float* shares = &picture.transmittance[i];
        values.insert(values.end(), {shares[0], shares[1], shares[2], 0});
    }
    const std::scoped_lock lock(mutex_);
    picture_ = queue_.upload(values, "the window's picture");
    isTinted_ = !picture.transmittance.empty();
    caption_ = caption;
    stale_ = true;
}

Caption Display::caption() const {
    const std::scoped_lock lock(mutex_);
    return caption_;
}

void Display::paintOnto(gpu::Buffer& canvas, const Look& look) {
    reserve(canvas, queue_.device(), sizeof(uint32_t) * look.canvasSize.x * look.canvasSize.y);
    const Painting painting = paintingOf(caption_);
    const gpu::Kernel& kernel =
        kernels_
            .try_emplace(painting.paint, queue_.device(), kDisplayCode, std::vector{painting.paint})
            .first->second;
    const uint32_t pixels = caption_.size.x * caption_.size.y;
    interop::DisplayArguments arguments{
        .picture = picture_.address(),
        .transmittance = picture_.address() + (isTinted_ ? sizeof(glm::vec4) * pixels : 0),
        .canvas = canvas.address(),
        .pictureSize = caption_.size,
        .canvasSize = look.canvasSize,
        .mapping = image::toneMappingOf(look.display),
        .scale = painting.scale,
        .hasTransmittance = isTinted_,
        .blueFirst = look.blueFirst,
    };
    queue_.submit([&](gpu::Commands& commands) {
        if (pixels == 0) commands.clear(canvas);
        for (; arguments.firstPixel < pixels; arguments.firstPixel += kDispatchPixels) {
            const uint32_t count = std::min(pixels - arguments.firstPixel, kDispatchPixels);
            commands.dispatch(kernel, (count - 1) / interop::kDisplayWorkgroup + 1, arguments);
        }
    });
}

Caption Display::paint(const Look& look) {
    const std::scoped_lock lock(mutex_);
    if (stale_ || !sameLook(look, look_)) paintOnto(canvas_, look);
    look_ = look;
    stale_ = false;
    return caption_;
}

Image Display::paintedImage(const DisplaySettings& display) {
    const std::scoped_lock lock(mutex_);
    gpu::Buffer painted;
    paintOnto(painted, {caption_.size, display});
    Image image{caption_.size.x, caption_.size.y};
    for (const uint8_t byte : queue_.download<uint8_t>(painted)) {
        image.rgba.push_back(image::linearFromSrgb(static_cast<float>(byte) / 255));
    }
    return image;
}

}  // namespace raypool::viewer
