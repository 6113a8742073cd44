#include "denoise/denoiser.hpp"

#include <algorithm>
#include <numeric>

#include "core/tasks.hpp"
#include "denoise/tiles.hpp"

namespace raypool::denoiser {
namespace {

using interop::DenoiseArguments;
using interop::DenoiseTile;
using interop::kDenoiseWorkgroup;

constexpr uint32_t kConvolve[] = {
#include "spirv/convolve.inc"
};
constexpr uint32_t kSurvey[] = {
#include "spirv/survey.inc"
};
constexpr uint32_t kFeed[] = {
#include "spirv/feed.inc"
};
constexpr uint32_t kCollect[] = {
#include "spirv/collect.inc"
};

constexpr uint32_t kBytesPerPixel = std::accumulate(kStoreBytes.begin(), kStoreBytes.end(), 0u);

// About what the kernels around the network spend on a pixel, in multiply-adds.
constexpr double kPixelCost = 1000;

// A tile takes up to a 16th of the memory. Beyond the most, less overlap would hardly save time.
uint32_t tilePixelsSuiting(const gpu::Adapter& adapter) {
    constexpr uint64_t kFewest = uint64_t{512} * 512;
    constexpr uint64_t kMost = uint64_t{2048} * 1280;
    return static_cast<uint32_t>(
        std::clamp(adapter.info.memoryBytes / 16 / kBytesPerPixel, kFewest, kMost));
}

uint64_t pixelsOf(const DenoiseTile& tile) {
    return uint64_t{tile.size.x} * tile.size.y * tile.views;
}

template <typename Arguments>
Step stepOf(const gpu::Kernel& kernel, Arguments arguments, uint32_t workgroups, double laneCost) {
    const auto record = [&kernel, arguments](gpu::Commands& commands, uint32_t first,
                                             uint32_t count) {
        Arguments part = arguments;
        part.firstWorkgroup = first;
        commands.dispatch(kernel, count, part);
    };
    return {workgroups, laneCost * kDenoiseWorkgroup, record};
}

// With a lane for each cell of `size` in each view.
uint32_t workgroupsFor(const glm::uvec2& size, const glm::uvec2& cell, uint32_t views) {
    return divideUp(divideUp(size.x, cell.x) * divideUp(size.y, cell.y) * views, kDenoiseWorkgroup);
}

}  // namespace

std::vector<float> paddedTransmittance(const Image& image) {
    std::vector<float> shares(image.rgba.size());
    for (size_t pixel = 0; pixel < shares.size() / 4; ++pixel) {
        for (size_t c = 0; c < 3; ++c) {
            shares[4 * pixel + c] = image.transmittance.empty()
                                        ? 1 - image.rgba[4 * pixel + 3]
                                        : image.transmittance[3 * pixel + c];
        }
    }
    return shares;
}

Denoiser::Denoiser(gpu::Queue& queue, std::span<const uint8_t> guided,
                   std::span<const uint8_t> plain, const Limits& limits)
    : queue_(queue),
      runner_(queue, limits.submitMs),
      tilePixels_(limits.tilePixels.value_or(tilePixelsSuiting(queue.device().adapter()))),
      guided_{startTask([guided] { return readWeights(guided, kGuidedInputs); })},
      plain_{startTask([plain] { return readWeights(plain, kPlainInputs); })},
      convolve_(queue.device(), kConvolve),
      survey_(queue.device(), kSurvey),
      feed_(queue.device(), kFeed),
      collect_(queue.device(), kCollect) {}

void Denoiser::reserve(const glm::uvec2& size, uint32_t views) {
    const auto grow = [&](gpu::Buffer& buffer, uint64_t bytes) {
        if (buffer.bytes() >= bytes) return;
        buffer = {};
        buffer = gpu::Buffer(queue_.device(), bytes, "the denoiser");
    };
    uint64_t pixels = 0;
    for (const DenoiseTile& tile : planTiles(size, views, tilePixels_))
        pixels = std::max(pixels, pixelsOf(tile));
    grow(scratch_, pixels * kBytesPerPixel);
    grow(surveys_, sizeof(interop::Survey) * views);
}

uint64_t Denoiser::addressOf(Store store, const DenoiseTile& tile) const {
    const auto before = std::span(kStoreBytes).first(static_cast<size_t>(store));
    return scratch_.address() + pixelsOf(tile) * std::accumulate(before.begin(), before.end(), 0u);
}

Denoiser::Network& Denoiser::networkFor(const DenoiseArguments& arguments) {
    const bool isGuided =
        arguments.subject == interop::kSubjectColor && arguments.pictures.hasGuides != 0;
    Network& network = isGuided ? guided_ : plain_;
    if (network.onDevice.bytes() == 0)
        network.onDevice = queue_.upload(network.weights.get().values, "the denoiser's weights");
    return network;
}

void Denoiser::addLayers(std::vector<Step>& steps, const DenoiseTile& tile,
                         const Network& network) const {
    const glm::uvec2 block(interop::kBlockColumns, interop::kBlockRows);
    const uint64_t weights = network.onDevice.address();
    Store last = Store::Input;
    for (size_t i = 0; i < kLayers.size(); ++i) {
        const Layer& layer = kLayers[i];
        const Weights::OfLayer& own = network.weights.get().layers[i];
        const interop::ConvolveArguments arguments{
            .fine = addressOf(layer.fine, tile),
            .coarse = addressOf(last, tile),
            .result = addressOf(layer.result, tile),
            .fineWeights = weights + own.fine,
            .coarseWeights = weights + (layer.upsamples ? own.coarse : 0),
            .biases = weights + own.biases,
            .size = tile.size >> layer.level,
            .views = tile.views,
            .finePlanes = own.finePlanes,
            .coarsePlanes = own.coarsePlanes,
            .groups = divideUp(layer.channels, interop::kGroupChannels),
            .store = layer.store,
        };
        const double taps = 2.0 * (9 * own.finePlanes + 4 * own.coarsePlanes);
        steps.push_back(stepOf(convolve_, arguments,
                               workgroupsFor(arguments.size, block, tile.views) * arguments.groups,
                               taps * block.x * block.y * interop::kGroupChannels));
        last = layer.result;
    }
}

std::vector<Step> Denoiser::planSteps(const Pictures& pictures, uint32_t subject) {
    const glm::uvec2 size = pictures.arrays.size;
    const glm::uvec2 bin(interop::kBrightnessBin);
    const glm::uvec2 pixel(1);
    DenoiseArguments arguments{pictures.arrays,
                               {.views = pictures.views},
                               surveys_.address(),
                               scratch_.address(),
                               subject};
    const Network& network = networkFor(arguments);

    std::vector<Step> steps{
        {1, 1, [this](gpu::Commands& commands, uint32_t, uint32_t) { commands.clear(surveys_); }},
        stepOf(survey_, arguments, workgroupsFor(size, bin, pictures.views),
               kPixelCost * bin.x * bin.y)};
    for (const DenoiseTile& tile : planTiles(size, pictures.views, tilePixels_)) {
        arguments.tile = tile;
        arguments.tensor = addressOf(Store::Input, tile);
        steps.push_back(
            stepOf(feed_, arguments, workgroupsFor(tile.size, pixel, tile.views), kPixelCost));
        addLayers(steps, tile, network);
        arguments.tensor = addressOf(kLayers.back().result, tile);
        steps.push_back(stepOf(collect_, arguments, workgroupsFor(tile.keptSize, pixel, tile.views),
                               kPixelCost));
    }
    return steps;
}

bool Denoiser::run(const Pictures& pictures, const std::function<bool()>& keepGoing) {
    reserve(pictures.arrays.size, pictures.views);
    if (!runner_.run(planSteps(pictures, interop::kSubjectColor), keepGoing)) return false;
    // Alpha is as noisy as colour at outlines and in the ground's shadow. The guides are 0 on the
    // ground, so they would only mislead there.
    return !pictures.hasAlpha ||
           runner_.run(planSteps(pictures, interop::kSubjectTransmittance), keepGoing);
}

void Denoiser::run(Image& image, const std::vector<float>& guides) {
    constexpr std::string_view kContents = "the picture";
    const bool isTinted = !image.transmittance.empty();
    bool hasAlpha = isTinted;
    for (size_t i = 3; i < image.rgba.size() && !hasAlpha; i += 4) hasAlpha = image.rgba[i] != 1;

    const gpu::Buffer noisy = queue_.upload(image.rgba, kContents);
    const gpu::Buffer clean(queue_.device(), noisy.bytes(), kContents);
    const gpu::Buffer noisyShares =
        queue_.upload(isTinted ? paddedTransmittance(image) : std::vector<float>(), kContents);
    const gpu::Buffer cleanShares(queue_.device(), noisyShares.bytes(), kContents);
    const gpu::Buffer guiding = queue_.upload(guides, kContents);
    run({.arrays = {noisy.address(),
                    clean.address(),
                    noisyShares.address(),
                    cleanShares.address(),
                    guiding.address(),
                    {image.width, image.height},
                    isTinted,
                    !guides.empty()},
         .hasAlpha = hasAlpha});

    queue_.read(clean, 0, std::as_writable_bytes(std::span(image.rgba)));
    const std::vector<float> shares = queue_.download<float>(cleanShares);
    for (size_t i = 0; i < image.transmittance.size(); ++i)
        image.transmittance[i] = shares[i / 3 * 4 + i % 3];
}

}  // namespace raypool::denoiser
