#include "render/film.hpp"

#include <algorithm>
#include <cstring>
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
      totals_(queue.device(), sizeof(interop::FilmTotals), "the picture's totals"),
      totalsOnHost_(queue.device(), totals_.bytes(), "the picture's totals", gpu::Memory::Host) {
    // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
    queue.submit([&](gpu::Commands& commands) {
        commands.dispatch(accumulate_, 1, interop::AccumulateArguments{});
    });
}

void Film::clear(const RenderSettings& settings, std::span<const interop::View> views,
                 interop::Features features, const glm::vec3& origin) {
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
    const Aovs& aovs = settings.aovs;
    const bool hasRoughness = aovs.roughness || aovs.metallic;
    const bool hasAovs =
        aovs.baseColor || aovs.normal || aovs.guides || hasRoughness || settings.denoise;
    const bool hasHits = aovs.position || aovs.flow;
    arrays_ = {
        .pixels = fit(pixels_, true, sizeof(interop::FilmPixel)),
        .errors = fit(errors_, true, sizeof(interop::PixelErrors)),
        .backgrounds =
            fit(backgrounds_, background != interop::kNoBackground, sizeof(interop::Background)),
        .aovs = fit(aovs_, hasAovs, sizeof(interop::AovPixel)),
        .guides = fit(guides_, hasAovs, sizeof(interop::AovPixel)),
        .size = {settings.width, settings.height},
        .background = background,
        .hasAovs = hasRoughness ? interop::kHasAovsAndRoughness : hasAovs,
    };
    fit(labels_, aovs.depth || aovs.id || hasHits, sizeof(interop::PathResult));
    fit(hits_, hasHits, sizeof(interop::PixelHit));
    fit(flow_, aovs.flow, sizeof(glm::vec2));
    origin_ = origin;
    follower_ = nullptr;
    fit(resolved_, true, sizeof(glm::vec4));
    brightest_ = settings.clamp.value_or(0);
    mayBeTinted_ =
        settings.transparent && hasAny(features, interop::kHasPanes | interop::kHasGlass);
    denoised_.fit(size(), settings.denoise ? views.size() : 0, mayBeTinted_);
    tracksNoise_ = settings.noise.has_value();
    outputsFromWorld_.assign(views.size(), glm::mat3(1.0f));
    if (settings.aovs.normalSpace == NormalSpace::Camera)
        std::ranges::transform(views, outputsFromWorld_.begin(), cameraFromWorld);
    for (const gpu::Buffer* buffer : sums()) {
        if (buffer->bytes() > 0) queue_.stageClear(*buffer);
    }
    if (hasHits) queue_.stageClear(hits_);
    std::memset(totalsOnHost_.mapped(), 0, totalsOnHost_.bytes());
}

interop::Pass Film::labelsPass() const {
    return {
        .results = labels(),
        .aovs = hits_.address(),
        .pixelCount = pixelsPerView() * viewCount(),
        .findsLabels = hits_.bytes() > 0 ? interop::kFindsLabelsAndHits : interop::kFindsLabels};
}

std::vector<interop::PixelHit> Film::hits() const {
    return queue_.download<interop::PixelHit>(hits_);
}

void Film::setFlow(std::span<const glm::vec2> flow) {
    queue_.write(flow_, std::as_bytes(flow));
}

uint64_t Film::centresOf(FilmView view, uint32_t picture) const {
    const gpu::Buffer& all = view == FilmView::Position ? hits_
                             : view == FilmView::Flow   ? flow_
                                                        : labels_;
    return all.address() + all.bytes() / viewCount() * picture;
}

interop::Film Film::arrays(uint32_t view) const {
    queue_.flush();  // another queue may read a film that has had no pass yet
    const uint64_t skipped = uint64_t{view} * pixelsPerView();
    interop::Film from = arrays_;
    from.pixels += skipped * sizeof(interop::FilmPixel);
    from.errors += skipped * sizeof(interop::PixelErrors);
    from.backgrounds += skipped * sizeof(interop::Background);
    from.aovs += skipped * sizeof(interop::AovPixel);
    from.guides += skipped * sizeof(interop::AovPixel);
    return from;
}

uint32_t Film::workgroupsFor(uint32_t pixels) {
    return (std::min(pixels, kMaxPassPixels) - 1) / interop::kFilmWorkgroup + 1;
}

void Film::recordAccumulate(gpu::Commands& commands, const interop::Pass& pass,
                            const gpu::Indirect* workgroups) {
    denoised_.discard();
    const interop::AccumulateArguments arguments{pass, arrays_, totals_.address(), brightest_,
                                                 tracksNoise_};
    if (workgroups != nullptr) {
        commands.dispatch(accumulate_, *workgroups, arguments);
    } else {
        commands.dispatch(accumulate_, workgroupsFor(pass.pixelCount), arguments);
    }
    commands.barrier();
    commands.copy(totals_, totalsOnHost_, {.size = totals_.bytes()});
    if (follower_) follower_(commands);
}

const gpu::Buffer& Film::resolve(FilmView view) const {
    const gpu::Buffer* resolved = nullptr;
    queue_.submit([&](gpu::Commands& commands) { resolved = &resolve(commands, view); });
    return *resolved;
}

bool Film::has(FilmView view) const {
    switch (view) {
        case FilmView::BaseColor:
        case FilmView::Normal:
        case FilmView::GuideAlbedo:
        case FilmView::GuideNormal: return arrays_.hasAovs;
        case FilmView::Roughness: return arrays_.hasAovs == interop::kHasAovsAndRoughness;
        case FilmView::Position: return hits_.bytes() > 0;
        case FilmView::Flow: return flow_.bytes() > 0;
        case FilmView::Labels: return labels_.bytes() > 0;
        case FilmView::Transmittance: return mayBeTinted_;
        case FilmView::Picture: break;
    }
    return true;
}

const gpu::Buffer& Film::resolve(gpu::Commands& commands, FilmView view) const {
    if (!has(view))
        throw Error(ErrorCode::InvalidArgument, "the picture was started without that AOV");
    if (denoised_.isCurrent() && view == FilmView::Picture) return denoised_.picture();
    if (denoised_.isCurrent() && view == FilmView::Transmittance) return denoised_.transmittance();
    for (uint32_t i = 0; i < viewCount(); ++i) {
        const interop::ResolveArguments arguments{
            arrays(i),
            centresOf(view, i),
            resolved_.address() + sizeof(glm::vec4) * pixelsPerView() * i,
            outputsFromWorld_[i],
            static_cast<uint32_t>(view),
            origin_};
        commands.dispatch(resolve_, workgroupsFor(pixelsPerView()), arguments);
    }
    return resolved_;
}

bool Film::denoise(const std::function<bool()>& keepGoing) {
    denoised_.discard();
    queue_.submit([&](gpu::Commands& commands) {
        if (mayBeTinted_) {
            resolve(commands, FilmView::Transmittance);
            commands.barrier();
            commands.copy(resolved_, denoised_.noisyTransmittance(), {.size = resolved_.bytes()});
            commands.barrier();
        }
        resolve(commands, FilmView::Picture);
    });
    const interop::DenoisePictures arrays{
        .noisy = resolved_.address(), .guides = arrays_.guides, .size = size(), .hasGuides = 1};
    return denoised_.denoise({arrays, viewCount(), arrays_.background == interop::kClearBackground},
                             keepGoing);
}

Film::Totals Film::totals() const {
    const auto join = [](const glm::uvec2& words) { return uint64_t{words.y} << 32 | words.x; };
    interop::FilmTotals totals{};
    std::memcpy(&totals, totalsOnHost_.mapped(), sizeof(totals));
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
    // Release 0.1 kept no guides, and denoised by the AOVs, which come just before them.
    const bool lacksGuides = bytes.size() == expected - guides_.bytes();
    if (bytes.size() != expected && !lacksGuides)
        throw Error(ErrorCode::InvalidInput, "the saved picture does not fit these settings");
    denoised_.discard();
    std::memcpy(totalsOnHost_.mapped(), bytes.data(), totals_.bytes());
    for (const gpu::Buffer* buffer : sums()) {
        queue_.write(*buffer, bytes.first(buffer->bytes()));
        if (!lacksGuides || buffer != &aovs_) bytes = bytes.subspan(buffer->bytes());
    }
}

}  // namespace raypool::render
