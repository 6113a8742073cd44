#include "render/readback.hpp"

#include <algorithm>
#include <cstring>

#include "core/tasks.hpp"
#include "core/workers.hpp"

namespace raypool::render {
namespace {

using Destinations = std::span<const Destination>;

// Waking another thread takes as long as copying this many.
constexpr size_t kPixelsPerTask = size_t{1} << 16;

// Those that read the same view of the film as the first.
Destinations firstGroupOf(Destinations all) {
    size_t count = 1;
    while (count < all.size() && all[count].filmView == all[0].filmView) ++count;
    return all.first(count);
}

template <typename Value>
void gather(std::span<const glm::vec4> pixels, const Destination& where, Value* to) {
    for (const glm::vec4& pixel : pixels) {
        for (uint32_t i = 0; i < where.components; ++i)
            *to++ = static_cast<Value>(pixel[static_cast<int>(where.firstComponent + i)]);
    }
}

// `first` counts through all the pictures.
void scatter(std::span<const glm::vec4> pixels, size_t first, size_t pixelsPerPicture,
             const Destination& where) {
    while (!pixels.empty()) {
        const size_t skipped = first % pixelsPerPicture;
        const auto run = pixels.first(std::min(pixels.size(), pixelsPerPicture - skipped));
        void* picture = where.pictures[first / pixelsPerPicture];
        if (where.isWhole) {
            gather(run, where, static_cast<uint32_t*>(picture) + skipped * where.components);
        } else if (where.components == 4) {
            std::memcpy(static_cast<float*>(picture) + skipped * 4, run.data(), run.size_bytes());
        } else {
            gather(run, where, static_cast<float*>(picture) + skipped * where.components);
        }
        pixels = pixels.subspan(run.size());
        first += run.size();
    }
}

void scatterInParallel(std::span<const std::byte> resolved, size_t bytesBefore,
                       size_t pixelsPerPicture, Destinations group) {
    const std::span pixels(reinterpret_cast<const glm::vec4*>(resolved.data()),
                           resolved.size() / sizeof(glm::vec4));
    forEachInParallel((pixels.size() - 1) / kPixelsPerTask + 1, [&](size_t task) {
        const size_t start = task * kPixelsPerTask;
        const auto own = pixels.subspan(start, std::min(kPixelsPerTask, pixels.size() - start));
        for (const Destination& where : group)
            scatter(own, bytesBefore / sizeof(glm::vec4) + start, pixelsPerPicture, where);
    });
}

// Images that have room for all their layers, and where that room is.
struct Blanks {
    std::vector<Image> images;
    std::vector<Destination> destinations;
};

using Kinds = std::vector<const image::LayerKind*>;

Kinds kindsOf(const Film& film, const Aovs& aovs) {
    return image::layerKindsOf(aovs, /*hasBackground=*/false, film.has(FilmView::Transmittance));
}

Blanks blanksFor(const glm::uvec2& size, uint32_t count, const Kinds& kinds) {
    Blanks blanks{{count, Image{size.x, size.y}}};
    // An Image keeps an AOV's components apart, and its ids as floats.
    for (const image::LayerKind* kind : kinds) {
        const uint32_t together = kind->aov == nullptr ? kind->components : 1;
        for (uint32_t i = 0; i < kind->components; i += together) {
            blanks.destinations.push_back({kind->filmView, kind->firstComponent + i, together,
                                           false, std::vector<void*>(count)});
        }
    }
    forEachInParallel(count, [&](size_t i) {
        Image& picture = blanks.images[i];
        auto next = blanks.destinations.begin();
        const auto makeRoom = [&](std::vector<float>& values) {
            values.resize(size_t{size.x} * size.y * next->components);
            (next++)->pictures[i] = values.data();
        };
        for (const image::LayerKind* kind : kinds) {
            if (kind->aov == nullptr) {
                makeRoom(kind->name == image::kColorLayer ? picture.rgba : picture.transmittance);
                continue;
            }
            for (const std::string_view name : std::span(kind->channels).first(kind->components))
                makeRoom(picture.channels.emplace_back(Channel{std::string(name)}).values);
        }
    });
    return blanks;
}

std::vector<Image> withOnlyRealTints(std::vector<Image> images) {
    for (Image& picture : images) {
        if (!image::hasTint(picture.transmittance)) picture.transmittance = std::vector<float>();
    }
    return images;
}

}  // namespace

void readInto(const Film& film, Destinations destinations) {
    while (!destinations.empty()) {
        const Destinations group = firstGroupOf(destinations);
        film.queue().readInPieces(
            [&](gpu::Commands& commands) -> const gpu::Buffer& {
                return film.resolve(commands, FilmView{group[0].filmView});
            },
            [&](uint64_t before, std::span<const std::byte> piece) {
                scatterInParallel(piece, before, film.pixelsPerView(), group);
            });
        destinations = destinations.subspan(group.size());
    }
}

std::vector<Image> readBack(const Film& film, const Aovs& aovs) {
    Blanks blanks = blanksFor(film.size(), film.viewCount(), kindsOf(film, aovs));
    readInto(film, blanks.destinations);
    return withOnlyRealTints(std::move(blanks.images));
}

void AsyncReadback::waitForUnpacking() const {
    if (unpacking_.valid()) unpacking_.wait();
}

std::vector<std::future<Image>> AsyncReadback::start(const Film& film, const Aovs& aovs) {
    const Kinds kinds = kindsOf(film, aovs);
    std::vector<FilmView> layers;
    for (const image::LayerKind* kind : kinds) {
        if (layers.empty() || layers.back() != FilmView{kind->filmView})
            layers.push_back(FilmView{kind->filmView});
    }
    const uint64_t layerBytes = sizeof(glm::vec4) * film.pixelsPerView() * film.viewCount();
    const uint64_t bytes = layerBytes * layers.size();
    std::vector<std::future<Image>> images;
    if (bytes > mostBytes_) {
        for (Image& image : readBack(film, aovs)) images.push_back(readyResult(std::move(image)));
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
    unpacking_ = startTask([size = film.size(), count = film.viewCount(), kinds, layerBytes,
                            copied = copy_.mapped()] {
        Blanks blanks = blanksFor(size, count, kinds);
        const std::byte* layer = copied;
        for (Destinations rest = blanks.destinations; !rest.empty(); layer += layerBytes) {
            const Destinations group = firstGroupOf(rest);
            scatterInParallel({layer, layerBytes}, 0, size_t{size.x} * size.y, group);
            rest = rest.subspan(group.size());
        }
        return std::make_unique<std::vector<Image>>(withOnlyRealTints(std::move(blanks.images)));
    });
    for (uint32_t view = 0; view < film.viewCount(); ++view) {
        images.push_back(std::async(std::launch::deferred, [unpacked = unpacking_, view] {
            return std::move((*unpacked.get())[view]);
        }));
    }
    return images;
}

}  // namespace raypool::render
