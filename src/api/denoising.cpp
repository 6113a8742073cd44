#include "api/denoising.hpp"

#include <mutex>
#include <utility>

#include "gpu/choose_adapter.hpp"
#include "image/denoise.hpp"
#include "image/denoiser_files.hpp"
#include "image/oidn.hpp"
#include "image/pixels.hpp"
#include "raypool/error.hpp"
#include "render/readback.hpp"

namespace raypool {
namespace {

// The library is many times faster than shaders that run in software.
bool suitsShaders(const gpu::Adapter& adapter) {
    return image::installedOidnWeights() != nullptr && !(adapter.isSoftware() && image::hasOidn());
}

// For pictures that come from the host.
struct SharedDenoiser {
    explicit SharedDenoiser(const image::OidnWeights& weights)
        : denoiser(queue, weights.guided, weights.plain) {}

    gpu::Device device{"auto"};
    gpu::Queue queue{device};
    denoiser::Denoiser denoiser;
};

// False if the library should do it.
bool denoiseOnSharedDevice(Image& image) {
    static std::mutex mutex;
    // Opening a device takes longer than denoising, so it stays open. Nor is it closed at the exit,
    // when the driver may be gone.
    static SharedDenoiser* shared = nullptr;
    const image::OidnWeights* weights = image::installedOidnWeights();
    if (weights == nullptr) return false;
    const std::scoped_lock turn(mutex);
    try {
        if (shared == nullptr && !suitsShaders(gpu::chooseAdapter("auto"))) return false;
        if (shared == nullptr) shared = new SharedDenoiser(*weights);
        shared->denoiser.run(image, image::guidesOf(image));
        shared->denoiser.release();
        return true;
    } catch (const Error& error) {
        delete std::exchange(shared, nullptr);
        // The caller asked for no device, so one that is missing or full is no reason to fail.
        if (error.code() == ErrorCode::InvalidInput || !image::hasOidn()) throw;
        return false;
    }
}

}  // namespace

void checkDenoiser() {
    if (image::installedOidnWeights() == nullptr) image::loadOidn();
}

Image denoise(Image image) {
    image::checkPixels(image);
    if (!denoiseOnSharedDevice(image)) image::denoiseOnHost(image);
    return image;
}

namespace api {

void prepareDenoising(render::Film& film, const render::Tuning& tuning) {
    if (film.denoised().hasDenoiser()) return;
    if (!suitsShaders(film.queue().device().adapter())) return image::loadOidn();
    pool::Shape shape;
    if (tuning.adjustShape) tuning.adjustShape(shape);
    const image::OidnWeights& weights = *image::installedOidnWeights();
    film.denoised().startDenoiser(weights.guided, weights.plain, {.submitMs = shape.targetMs});
}

bool finishDenoising(render::Film& film, const std::function<bool()>& keepGoing) {
    if (!film.denoised().isDue()) return true;
    if (film.denoised().hasDenoiser()) return film.denoise(keepGoing);
    std::vector<Image> images = render::readBack(film, {.guides = true});
    for (Image& image : images) {
        if (!image::denoiseOnHost(image, keepGoing)) return false;
    }
    film.denoised().adopt(images);
    return true;
}

void denoiseWithoutDevice(Image& image) {
    if (image::hasOidn() || !denoiseOnSharedDevice(image)) image::denoiseOnHost(image);
}

}  // namespace api
}  // namespace raypool
