#include "render/denoised_film.hpp"

#include <vector>

#include "core/stopwatch.hpp"

namespace raypool::render {

void DenoisedFilm::startDenoiser(std::span<const uint8_t> guided, std::span<const uint8_t> plain,
                                 const denoiser::Limits& limits) {
    denoiser_.emplace(queue_, guided, plain, limits);
}

void DenoisedFilm::fit(const glm::uvec2& size, uint32_t views, bool hasTransmittance) {
    const auto resize = [&](gpu::Buffer& buffer, bool isNeeded) {
        const uint64_t bytes = isNeeded ? sizeof(glm::vec4) * size.x * size.y * views : 0;
        if (buffer.bytes() == bytes) return;
        buffer = {};
        if (bytes > 0) buffer = gpu::Buffer(queue_.device(), bytes, "the denoised picture");
    };
    isCurrent_ = false;
    seconds_ = 0;
    resize(picture_, true);
    resize(transmittance_, hasTransmittance);
    resize(noisyTransmittance_, hasTransmittance && denoiser_);
    if (denoiser_ && views > 0) denoiser_->reserve(size, views);
}

bool DenoisedFilm::denoise(denoiser::Pictures pictures, const std::function<bool()>& keepGoing) {
    const Stopwatch stopwatch;
    interop::DenoisePictures& arrays = pictures.arrays;
    const bool isTinted = transmittance_.bytes() > 0;
    arrays.clean = picture_.address();
    arrays.hasTransmittance = isTinted;
    arrays.noisyTransmittance = isTinted ? noisyTransmittance_.address() : arrays.noisy;
    arrays.cleanTransmittance = isTinted ? transmittance_.address() : arrays.clean;
    isCurrent_ = denoiser_.value().run(pictures, keepGoing);
    seconds_ = stopwatch.seconds();
    return isCurrent_;
}

void DenoisedFilm::adopt(std::span<const Image> images) {
    uint64_t offset = 0;
    for (const Image& image : images) {
        const auto bytes = std::as_bytes(std::span(image.rgba));
        queue_.stage(picture_, offset, bytes);
        if (transmittance_.bytes() > 0) {
            const std::vector<float> shares = denoiser::paddedTransmittance(image);
            queue_.stage(transmittance_, offset, std::as_bytes(std::span(shares)));
        }
        offset += bytes.size();
    }
    queue_.flush();
    isCurrent_ = true;
}

}  // namespace raypool::render
