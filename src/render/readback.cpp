#include "render/readback.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "core/tasks.hpp"
#include "core/workers.hpp"

namespace raypool::render {
namespace {

std::vector<FilmView> layersOf(const Film& film, const Aovs& aovs) {
    std::vector<FilmView> views{FilmView::Picture};
    if (aovs.baseColor) views.push_back(FilmView::BaseColor);
    if (aovs.normal) views.push_back(FilmView::Normal);
    if (aovs.depth || aovs.id) views.push_back(FilmView::Labels);
    if (aovs.guides) views.insert(views.end(), {FilmView::GuideAlbedo, FilmView::GuideNormal});
    if (aovs.position) views.push_back(FilmView::Position);
    if (aovs.roughness || aovs.metallic) views.push_back(FilmView::Roughness);
    if (aovs.flow) views.push_back(FilmView::Flow);
    if (film.has(FilmView::Transmittance)) views.push_back(FilmView::Transmittance);
    return views;
}

// Empty if no pixel is tinted by more than rounding.
std::vector<float> transmittanceIfTinted(std::span<const float> resolved) {
    std::vector<float> shares;
    shares.reserve(resolved.size() / 4 * 3);
    bool isTinted = false;
    for (size_t i = 0; i < resolved.size(); i += 4) {
        const auto pixel = resolved.subspan(i, 3);
        shares.insert(shares.end(), pixel.begin(), pixel.end());
        isTinted |= std::ranges::max(pixel) - std::ranges::min(pixel) > 1e-5f;
    }
    if (!isTinted) return {};
    return shares;
}

// `resolved` has four components a pixel.
void addChannels(Image& image, const Aovs& aovs, FilmView view, std::span<const float> resolved) {
    const auto add = [&](size_t component, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            std::vector<float> values(resolved.size() / 4);
            for (size_t i = 0; i < values.size(); ++i) values[i] = resolved[4 * i + component];
            image.channels.push_back({name, std::move(values)});
            ++component;
        }
    };
    if (view == FilmView::BaseColor) add(0, {"basecolor.R", "basecolor.G", "basecolor.B"});
    if (view == FilmView::Normal) add(0, {"normal.X", "normal.Y", "normal.Z"});
    if (view == FilmView::Labels && aovs.depth) add(0, {"depth.Z"});
    if (view == FilmView::Labels && aovs.id) add(1, {"id.object", "id.material"});
    if (view == FilmView::GuideAlbedo) add(0, {"guides.R", "guides.G", "guides.B"});
    if (view == FilmView::GuideNormal) add(0, {"guides.X", "guides.Y", "guides.Z"});
    if (view == FilmView::Position) add(0, {"position.X", "position.Y", "position.Z"});
    if (view == FilmView::Roughness && aovs.roughness) add(0, {"roughness.Y"});
    if (view == FilmView::Roughness && aovs.metallic) add(1, {"metallic.Y"});
    if (view == FilmView::Flow) add(0, {"flow.X", "flow.Y"});
    if (view == FilmView::Transmittance) image.transmittance = transmittanceIfTinted(resolved);
}

// `resolved` has one layer of all the images.
void addLayer(std::vector<Image>& images, const Aovs& aovs, FilmView layer,
              std::span<const float> resolved) {
    const size_t floats = resolved.size() / images.size();
    forEachInParallel(images.size(), [&](size_t i) {
        const std::span own = resolved.subspan(i * floats, floats);
        if (layer == FilmView::Picture) images[i].rgba.assign(own.begin(), own.end());
        addChannels(images[i], aovs, layer, own);
    });
}

std::vector<Image> blankImagesOf(const Film& film) {
    return {film.viewCount(), Image{film.size().x, film.size().y}};
}

}  // namespace

std::vector<Image> readBack(gpu::Queue& queue, const Film& film, const Aovs& aovs) {
    std::vector<Image> images = blankImagesOf(film);
    for (const FilmView layer : layersOf(film, aovs)) {
        std::vector<float> resolved = queue.download<float>(film.resolve(layer));
        if (layer == FilmView::Picture && images.size() == 1) {
            images[0].rgba = std::move(resolved);
        } else {
            addLayer(images, aovs, layer, resolved);
        }
    }
    return images;
}

void AsyncReadback::waitForUnpacking() const {
    if (unpacking_.valid()) unpacking_.wait();
}

std::vector<std::future<Image>> AsyncReadback::start(const Film& film, const Aovs& aovs) {
    const std::vector<FilmView> layers = layersOf(film, aovs);
    const uint64_t layerBytes = sizeof(glm::vec4) * film.pixelsPerView() * film.viewCount();
    const uint64_t bytes = layerBytes * layers.size();
    std::vector<std::future<Image>> images;
    if (bytes > mostBytes_) {
        for (Image& image : readBack(queue_, film, aovs))
            images.push_back(readyResult(std::move(image)));
        return images;
    }

    waitForUnpacking();
    if (copy_.bytes() < bytes) {
        copy_ = {};
        copy_ = gpu::Buffer(queue_.device(), bytes, "the picture's copy", gpu::Memory::Host);
    }
    queue_.submit([&](gpu::Commands& commands) {
        for (size_t i = 0; i < layers.size(); ++i) {
            const gpu::Buffer& resolved = film.resolve(commands, layers[i]);
            commands.barrier();
            commands.copy(resolved, copy_, {.dstOffset = i * layerBytes, .size = layerBytes});
            commands.barrier();
        }
    });
    const std::span copied(reinterpret_cast<const float*>(copy_.mapped()), bytes / sizeof(float));
    unpacking_ = startTask([blank = blankImagesOf(film), aovs, layers, copied] {
        auto unpacked = std::make_unique<std::vector<Image>>(blank);
        const size_t floats = copied.size() / layers.size();
        for (size_t i = 0; i < layers.size(); ++i)
            addLayer(*unpacked, aovs, layers[i], copied.subspan(i * floats, floats));
        return unpacked;
    });
    for (uint32_t view = 0; view < film.viewCount(); ++view) {
        images.push_back(std::async(std::launch::deferred, [unpacked = unpacking_, view] {
            return std::move((*unpacked.get())[view]);
        }));
    }
    return images;
}

}  // namespace raypool::render
