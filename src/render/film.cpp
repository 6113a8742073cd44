#include "render/film.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "raypool/error.hpp"

namespace raypool::render {
namespace {

constexpr uint32_t kAccumulate[] = {
#include "spirv/accumulate.inc"
};
constexpr uint32_t kResolve[] = {
#include "spirv/resolve.inc"
};

static_assert(Film::kMaxPassPixels / interop::kFilmWorkgroup <= 65535);

uint32_t workgroupsFor(uint32_t pixels) {
    return (std::min(pixels, Film::kMaxPassPixels) - 1) / interop::kFilmWorkgroup + 1;
}

glm::mat3 cameraFromWorld(const interop::View& view) {
    return glm::transpose(glm::mat3(view.right, view.up, -view.forward));
}

uint32_t backgroundOf(const RenderSettings& settings) {
    if (settings.transparent) return interop::kClearBackground;
    return settings.ground ? interop::kOpaqueBackground : interop::kNoBackground;
}

}  // namespace

Film::Film(gpu::Queue& queue)
    : queue_(queue),
      accumulate_(queue.device(), kAccumulate),
      resolve_(queue.device(), kResolve),
      totals_(queue.device(), sizeof(interop::FilmTotals), "the picture's totals") {
    // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
    queue.submit([&](gpu::Commands& commands) {
        commands.dispatch(accumulate_, 1, interop::AccumulateArguments{});
    });
}

void Film::clear(const RenderSettings& settings, std::span<const interop::View> views,
                 interop::Features features) {
    const auto fit = [&](gpu::Buffer& buffer, bool needed, uint64_t bytesPerPixel) {
        const uint64_t bytes =
            needed ? bytesPerPixel * settings.width * settings.height * views.size() : 0;
        if (buffer.bytes() != bytes) {
            buffer = {};
            if (needed) buffer = gpu::Buffer(queue_.device(), bytes, "the picture");
        }
        return buffer.address();
    };
    const uint32_t background = backgroundOf(settings);
    const bool hasAovs = settings.aovs.baseColor || settings.aovs.normal;
    arrays_ = {
        .pixels = fit(pixels_, true, sizeof(interop::FilmPixel)),
        .errors = fit(errors_, true, sizeof(interop::PixelErrors)),
        .backgrounds =
            fit(backgrounds_, background != interop::kNoBackground, sizeof(interop::Background)),
        .aovs = fit(aovs_, hasAovs, sizeof(interop::AovSample)),
        .labels =
            fit(labels_, settings.aovs.depth || settings.aovs.id, sizeof(interop::PathResult)),
        .size = {settings.width, settings.height},
        .background = background,
        .hasAovs = hasAovs,
    };
    fit(resolved_, true, sizeof(glm::vec4));
    brightest_ = settings.clamp.value_or(0);
    mayBeTinted_ =
        settings.transparent && hasAny(features, interop::kHasPanes | interop::kHasGlass);
    tracksNoise_ = settings.noise.has_value();
    outputsFromWorld_.assign(views.size(), glm::mat3(1.0f));
    if (settings.aovs.normalSpace == NormalSpace::Camera)
        std::ranges::transform(views, outputsFromWorld_.begin(), cameraFromWorld);
    queue_.submit([&](gpu::Commands& commands) {
        for (const gpu::Buffer* buffer : sums()) {
            if (buffer->bytes() > 0) commands.clear(*buffer);
        }
    });
}

interop::Film Film::arrays(uint32_t view) const {
    const uint64_t skipped = uint64_t{view} * pixelsPerView();
    interop::Film from = arrays_;
    from.pixels += skipped * sizeof(interop::FilmPixel);
    from.errors += skipped * sizeof(interop::PixelErrors);
    from.backgrounds += skipped * sizeof(interop::Background);
    from.aovs += skipped * sizeof(interop::AovSample);
    from.labels += skipped * sizeof(interop::PathResult);
    return from;
}

double Film::accumulate(const interop::Pass& pass) {
    const interop::AccumulateArguments arguments{pass, arrays_, totals_.address(), brightest_,
                                                 tracksNoise_};
    return queue_.submit([&](gpu::Commands& commands) {
        commands.dispatch(accumulate_, workgroupsFor(pass.pixelCount), arguments);
    });
}

const gpu::Buffer& Film::resolve(FilmView view) const {
    queue_.submit([&](gpu::Commands& commands) { resolve(commands, view); });
    return resolved_;
}

bool Film::has(FilmView view) const {
    switch (view) {
        case FilmView::BaseColor:
        case FilmView::Normal: return arrays_.hasAovs;
        case FilmView::Labels: return labels_.bytes() > 0;
        case FilmView::Transmittance: return mayBeTinted_;
        case FilmView::Picture: break;
    }
    return true;
}

const gpu::Buffer& Film::resolve(gpu::Commands& commands, FilmView view) const {
    if (!has(view))
        throw Error(ErrorCode::InvalidArgument, "the picture was started without that AOV");
    for (uint32_t i = 0; i < viewCount(); ++i) {
        const interop::ResolveArguments arguments{
            arrays(i), resolved_.address() + sizeof(glm::vec4) * pixelsPerView() * i,
            outputsFromWorld_[i], static_cast<uint32_t>(view)};
        commands.dispatch(resolve_, workgroupsFor(pixelsPerView()), arguments);
    }
    return resolved_;
}

Film::Totals Film::totals() const {
    const auto join = [](const glm::uvec2& words) { return uint64_t{words.y} << 32 | words.x; };
    const interop::FilmTotals totals = queue_.download<interop::FilmTotals>(totals_)[0];
    return {join(totals.paths), join(totals.rays), join(totals.nonfiniteSamples)};
}

std::vector<std::byte> Film::save() const {
    std::vector<std::byte> bytes;
    for (const gpu::Buffer* buffer : sums()) {
        bytes.resize(bytes.size() + buffer->bytes());
        queue_.read(*buffer, 0, std::span(bytes).last(buffer->bytes()));
    }
    return bytes;
}

void Film::load(std::span<const std::byte> bytes) {
    uint64_t expected = 0;
    for (const gpu::Buffer* buffer : sums()) expected += buffer->bytes();
    if (bytes.size() != expected)
        throw Error(ErrorCode::InvalidInput, "the saved picture does not fit these settings");
    for (const gpu::Buffer* buffer : sums()) {
        queue_.write(*buffer, bytes.first(buffer->bytes()));
        bytes = bytes.subspan(buffer->bytes());
    }
}

}  // namespace raypool::render
