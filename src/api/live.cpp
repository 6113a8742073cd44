#include "api/live.hpp"

#include <algorithm>
#include <array>

#include "api/denoising.hpp"
#include "api/renderer_state.hpp"
#include "api/scene/contents.hpp"
#include "api/scene_data.hpp"
#include "image/display.hpp"
#include "image/pixels.hpp"
#include "interop/display.h"

namespace raypool::live {
namespace {

using render::FilmView;

constexpr uint32_t kDisplayCode[] = {
#include "spirv/display.inc"
};

// A window's own drawing waits behind one submit, and a frame at 60 Hz lasts 16.7 ms.
constexpr double kSubmitMs = 8;
// Adding a pass to the film is one submit, which a CPU must finish as soon.
constexpr uint32_t kSoftwarePassPaths = 1u << 16;
// The smallest dispatch that Vulkan promises.
constexpr uint32_t kDispatchPixels = 65535 * interop::kDisplayWorkgroup;

static_assert(kMostCost == kLeastCost << 8, "kPaintLogHeat spans eight doublings");

struct Recipe {
    FilmView view;
    uint32_t paint;
    uint32_t overlay = interop::kOverlayNone;
    float scale = 1;
};

const Recipe& recipeOf(Showing showing) {
    static constexpr std::array<Recipe, 8> kRecipes{{
        {FilmView::Picture, interop::kPaintLight},
        {FilmView::BaseColor, interop::kPaintColor},
        {FilmView::Normal, interop::kPaintNormal},
        {FilmView::Labels, interop::kPaintDepth},
        {FilmView::Labels, interop::kPaintId},
        {FilmView::Picture, interop::kPaintColor, interop::kOverlayWorkgroup},
        {FilmView::Picture, interop::kPaintLogHeat, interop::kOverlayCost, kMostCost},
        {FilmView::Picture, interop::kPaintHeat, interop::kOverlayLanesBusy},
    }};
    return kRecipes.at(static_cast<size_t>(showing));
}

// A window that is being resized asks for another size on each frame, so buffers only grow.
void grow(gpu::Buffer& buffer, const gpu::Device& device, uint64_t bytes) {
    if (buffer.bytes() < bytes) buffer = gpu::Buffer(device, bytes, "the window's picture");
}

// The largest picture of that shape in `room`.
glm::uvec2 fitted(const glm::uvec2& shape, const glm::uvec2& room) {
    return glm::min(room, glm::uvec2(room.y * shape.x / shape.y, room.x * shape.y / shape.x));
}

}  // namespace

Renderer openRenderer(const gpu::Device& device) {
    Renderer renderer("reference");  // which opens no device of its own
    Renderer::State& state = renderer.state();
    state.device = &device;
    state.tuning.adjustShape = [](pool::Shape& shape) { shape.targetMs = kSubmitMs; };
    if (device.adapter().isSoftware()) state.tuning.maxPassPaths = kSoftwarePassPaths;
    return renderer;
}

void restart(Renderer& renderer, const Camera& camera, RenderSettings settings, Showing showing) {
    settings.aovs.baseColor |= showing == Showing::BaseColor;
    settings.aovs.normal |= showing == Showing::Normal;
    settings.aovs.depth |= showing == Showing::Depth;
    settings.aovs.id |= showing == Showing::Id;
    settings.denoise &= showing == Showing::Light;
    const uint32_t overlay = renderer.state().tuning.overlay = recipeOf(showing).overlay;
    if (overlay != interop::kOverlayNone) {
        // These are rules for light, and would falsify a count of steps.
        settings.clamp.reset();
        settings.noise.reset();
    }
    renderer.restart(camera, settings);
}

bool addSamples(Renderer& renderer, uint32_t count, const std::function<bool()>& keepGoing) {
    return renderer.state().addSamples(count, keepGoing);
}

bool compileFor(Renderer& renderer, uint32_t count) {
    return renderer.state().tracerOfFilm().compileFor(count);
}

bool denoise(Renderer& renderer, bool isDraft, const std::function<bool()>& keepGoing) {
    render::Film& film = renderer.state().tracerOfFilm().film();
    const bool isQuick =
        film.denoised().hasDenoiser() && !film.queue().device().adapter().isSoftware();
    return (isDraft && !isQuick) || api::finishDenoising(film, keepGoing);
}

std::vector<Surface> surfacesOf(const Scene& scene, ObjectId object, std::optional<uint32_t> node) {
    const api::Address at = scene.data().contents->find(object);
    const api::Group& group = *scene.data().contents->groups[at.group];
    const api::Model& model = *group.model;
    const glm::dmat4 worldFromScene = scene.data().contents->worldFromScene();
    std::vector<Surface> surfaces;
    const auto add = [&](const scene::Instance& own) {
        const api::NodeEdit& edit = group.editOf(own.object);
        if (edit.removed) return;
        const scene::Deformation* deformation = model.deformationOf(own.mesh);
        const auto mesh = std::make_shared<const scene::Shared<scene::Mesh>>(
            deformation != nullptr ? model.baked(*deformation) : model.world->meshes[own.mesh]);
        surfaces.push_back({mesh, (*mesh)->positions, (*mesh)->triangles, scene::boundsOf(*mesh),
                            worldFromScene * group.worldFromBody(own, edit) *
                                api::Group::bodyFromObject(own, edit)});
    };
    if (at.node) node = at.node;
    if (node) {
        for (const uint32_t index : model.instancesOf(*node)) add(model.world->instances[index]);
    } else {
        for (const scene::Instance& own : model.world->instances) add(own);
    }
    return surfaces;
}

void Canvas::take(const Renderer& renderer, const Caption& caption) {
    const render::Film& film = renderer.state().tracerOfFilm().film();
    const uint64_t bytes = sizeof(glm::vec4) * caption.size.x * caption.size.y;
    const bool isTinted = film.has(FilmView::Transmittance);
    if (&film.queue().device() != &queue_.device()) {
        std::vector<float> values((isTinted ? 2 : 1) * bytes / sizeof(float));
        const std::span<std::byte> room = std::as_writable_bytes(std::span(values));
        film.queue().read(film.resolve(recipeOf(caption.showing).view), 0, room.first(bytes));
        if (isTinted) film.queue().read(film.resolve(FilmView::Transmittance), 0, room.last(bytes));
        return takeValues(values, isTinted, caption);
    }
    const std::scoped_lock lock(mutex_);
    grow(picture_, queue_.device(), isTinted ? 2 * bytes : bytes);
    queue_.submit([&](gpu::Commands& commands) {
        const auto copy = [&](FilmView view, uint64_t offset) {
            const gpu::Buffer& resolved = film.resolve(commands, view);
            commands.barrier();
            commands.copy(resolved, picture_, {.dstOffset = offset, .size = bytes});
            commands.barrier();
        };
        copy(recipeOf(caption.showing).view, 0);
        if (isTinted) copy(FilmView::Transmittance, bytes);
    });
    isTinted_ = isTinted;
    caption_ = caption;
    lastPainted_.reset();
}

void Canvas::take(const Image& picture, const Caption& caption) {
    std::vector<float> values = picture.rgba;
    for (size_t i = 0; i < picture.transmittance.size(); i += 3) {
        const float* shares = &picture.transmittance[i];
        values.insert(values.end(), {shares[0], shares[1], shares[2], 0});
    }
    takeValues(values, !picture.transmittance.empty(), caption);
}

void Canvas::takeValues(const std::vector<float>& values, bool isTinted, const Caption& caption) {
    const std::scoped_lock lock(mutex_);
    grow(picture_, queue_.device(), sizeof(float) * values.size());
    queue_.write(picture_, std::as_bytes(std::span(values)));
    isTinted_ = isTinted;
    caption_ = caption;
    lastPainted_.reset();
}

Caption Canvas::caption() const {
    const std::scoped_lock lock(mutex_);
    return caption_;
}

void Canvas::paintOnto(gpu::Buffer& target, const glm::uvec2& size, const DisplaySettings& display,
                       bool blueFirst) {
    grow(target, queue_.device(), sizeof(uint32_t) * size.x * size.y);
    const Recipe& recipe = recipeOf(caption_.showing);
    const gpu::Kernel& kernel =
        kernels_.try_emplace(recipe.paint, queue_.device(), kDisplayCode, std::vector{recipe.paint})
            .first->second;
    const uint32_t pixels = caption_.size.x * caption_.size.y;
    const glm::uvec2 filled = caption_.shape.x == 0 ? size : fitted(caption_.shape, size);
    const glm::uvec2 margin = (size - filled) / 2u;
    interop::DisplayArguments arguments{
        .picture = picture_.address(),
        .transmittance = picture_.address() + (isTinted_ ? sizeof(glm::vec4) * pixels : 0),
        .canvas = target.address(),
        .pictureSize = caption_.size,
        .canvasSize = filled,
        .canvasStride = size.x,
        .canvasFirst = margin.y * size.x + margin.x,
        .mapping = image::toneMappingOf(display),
        .scale = caption_.showing == Showing::Depth ? caption_.depthScale : recipe.scale,
        .hasTransmittance = isTinted_,
        .blueFirst = blueFirst,
    };
    queue_.submit([&](gpu::Commands& commands) {
        if (pixels == 0 || filled != size) {
            commands.clear(target);
            commands.barrier();
        }
        for (; arguments.firstPixel < pixels; arguments.firstPixel += kDispatchPixels) {
            const uint32_t count = std::min(pixels - arguments.firstPixel, kDispatchPixels);
            commands.dispatch(kernel, (count - 1) / interop::kDisplayWorkgroup + 1, arguments);
        }
    });
}

Caption Canvas::paint(const glm::uvec2& size, const DisplaySettings& display, bool blueFirst) {
    const std::scoped_lock lock(mutex_);
    const Request request{size, display.exposureStops, display.toneCurve, display.background,
                          blueFirst};
    if (request != lastPainted_) paintOnto(painted_, size, display, blueFirst);
    lastPainted_ = request;
    return caption_;
}

Image Canvas::paintedImage(const DisplaySettings& display) {
    const std::scoped_lock lock(mutex_);
    gpu::Buffer target;
    paintOnto(target, caption_.size, display, /*blueFirst=*/false);
    Image image{caption_.size.x, caption_.size.y};
    for (const uint8_t byte : queue_.download<uint8_t>(target))
        image.rgba.push_back(image::linearFromSrgb(static_cast<float>(byte) / 255));
    return image;
}

}  // namespace raypool::live
