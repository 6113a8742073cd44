#include "render/readback.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "core/tasks.hpp"

namespace raypool::render {
namespace {

std::vector<FilmView> viewsFor(const Film& film, const Aovs& aovs) {
    std::vector<FilmView> views{FilmView::Picture};
    if (aovs.baseColor) views.push_back(FilmView::BaseColor);
    if (aovs.normal) views.push_back(FilmView::Normal);
    if (aovs.depth || aovs.id) views.push_back(FilmView::Labels);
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
    if (view == FilmView::Transmittance) image.transmittance = transmittanceIfTinted(resolved);
}

// `resolved` has the `views`, one after another.
Image unpackViews(const glm::uvec2& size, const Aovs& aovs, std::span<const FilmView> views,
                  std::span<const float> resolved) {
    const size_t floats = size_t{4} * size.x * size.y;
    Image image{size.x, size.y, {resolved.data(), resolved.data() + floats}};
    for (const FilmView view : views) {
        addChannels(image, aovs, view, resolved.first(floats));
        resolved = resolved.subspan(floats);
    }
    return image;
}

}  // namespace

Image readBack(gpu::Queue& queue, const Film& film, const Aovs& aovs) {
    Image image{film.size().x, film.size().y};
    for (const FilmView view : viewsFor(film, aovs)) {
        std::vector<float> resolved = queue.download<float>(film.resolve(view));
        addChannels(image, aovs, view, resolved);
        if (view == FilmView::Picture) image.rgba = std::move(resolved);
    }
    return image;
}

void AsyncReadback::waitForUnpacking() const {
    if (unpacking_.valid()) unpacking_.wait();
}

std::future<Image> AsyncReadback::start(const Film& film, const Aovs& aovs) {
    const std::vector<FilmView> views = viewsFor(film, aovs);
    const uint64_t viewBytes = sizeof(glm::vec4) * film.size().x * film.size().y;
    const uint64_t bytes = viewBytes * views.size();
    if (bytes > mostBytes_) return readyResult(readBack(queue_, film, aovs));

    waitForUnpacking();
    if (views_.bytes() < bytes) {
        views_ = {};
        views_ = gpu::Buffer(queue_.device(), bytes, "the picture's copy", gpu::Memory::Host);
    }
    queue_.submit([&](gpu::Commands& commands) {
        for (size_t i = 0; i < views.size(); ++i) {
            const gpu::Buffer& resolved = film.resolve(commands, views[i]);
            commands.barrier();
            commands.copy(resolved, views_, {.dstOffset = i * viewBytes, .size = viewBytes});
            commands.barrier();
        }
    });
    const std::span copied(reinterpret_cast<const float*>(views_.mapped()), bytes / sizeof(float));
    unpacking_ = startTask([size = film.size(), aovs, views, copied] {
        return std::make_unique<Image>(unpackViews(size, aovs, views, copied));
    });
    return std::async(std::launch::deferred,
                      [unpacked = unpacking_] { return std::move(*unpacked.get()); });
}

}  // namespace raypool::render
