#include "reference/path_tracer.hpp"

#include <tbb/parallel_for.h>

#include <vector>

#include "core/workers.hpp"
#include "reference/camera_rays.hpp"
#include "reference/embree.hpp"
#include "reference/pixel.hpp"

namespace raypool::reference {

struct PathTracer::State {
    struct Picture {
        std::unique_ptr<CameraRays> camera;
        uint32_t seed;
        std::vector<Pixel> film;
    };

    explicit State(const scene::World& world)
        : geometry(world), intersector(geometry, buildWithEmbree(geometry)), emitters(geometry) {}

    Stage stageFor(const Picture& picture, size_t pixel, uint32_t sample) const {
        return {geometry,
                intersector,
                emitters,
                *environment,
                settings,
                groundHeight,
                Random(picture.seed).branch(pixel).branch(sample)};
    }

    glm::dvec2 centreOf(size_t pixel) const {
        return glm::dvec2(pixel % settings.width, pixel / settings.width) + 0.5;
    }

    std::vector<Label> labelsOf(const Picture& picture) const;
    std::vector<Channel> channels(const Picture& picture) const;

    Geometry geometry;
    Intersector intersector;
    Emitters emitters;

    RenderSettings settings;
    std::unique_ptr<EnvironmentLight> environment;
    std::optional<double> groundHeight;
    std::vector<Picture> pictures;
    uint32_t samples = 0;
};

std::vector<Label> PathTracer::State::labelsOf(const Picture& picture) const {
    std::vector<Label> labels(picture.film.size());
    tbb::parallel_for(size_t{0}, labels.size(), [&](size_t pixel) {
        Stage stage = stageFor(picture, pixel, 0);
        labels[pixel] = traceLabel(stage, *picture.camera, centreOf(pixel));
    });
    return labels;
}

std::vector<Channel> PathTracer::State::channels(const Picture& picture) const {
    const std::vector<Pixel>& film = picture.film;
    const Aovs& aovs = settings.aovs;
    std::vector<Label> labels;
    if (aovs.depth || aovs.id || aovs.position) labels = labelsOf(picture);

    std::vector<Channel> result;
    const auto add = [&](const std::string& name, const auto& valueAt) {
        std::vector<float>& values = result.emplace_back(Channel{name}).values;
        for (size_t i = 0; i < film.size(); ++i) values.push_back(static_cast<float>(valueAt(i)));
    };
    for (int c = 0; c < 3 && aovs.baseColor; ++c) {
        add(std::string("basecolor.") + "RGB"[c], [&](size_t i) { return film[i].baseColor()[c]; });
    }
    const glm::dmat3 axes =
        aovs.normalSpace == NormalSpace::Camera ? picture.camera->axes() : glm::dmat3(1.0);
    for (int c = 0; c < 3 && aovs.normal; ++c) {
        add(std::string("normal.") + "XYZ"[c],
            [&](size_t i) { return glm::dot(film[i].worldNormal(), axes[c]); });
    }
    if (aovs.depth) add("depth.Z", [&](size_t i) { return labels[i].depth; });
    if (aovs.id) {
        add("id.object", [&](size_t i) { return labels[i].object; });
        add("id.material", [&](size_t i) { return labels[i].material; });
    }
    for (int c = 0; c < 6 && aovs.guides; ++c) {
        add(std::string("guides.") + "RGBXYZ"[c], [&](size_t i) {
            return c < 3 ? film[i].guideAlbedo()[c] : film[i].guideNormal()[c - 3];
        });
    }
    for (int c = 0; c < 3 && aovs.position; ++c) {
        add(std::string("position.") + "XYZ"[c],
            [&](size_t i) { return labels[i].point.position[c]; });
    }
    if (aovs.roughness) add("roughness.Y", [&](size_t i) { return film[i].roughness(); });
    if (aovs.metallic) add("metallic.Y", [&](size_t i) { return film[i].metallic(); });
    return result;
}

PathTracer::PathTracer(const scene::World& world) {
    startWorkers();
    state_ = std::make_unique<State>(world);
}

PathTracer::~PathTracer() = default;

void PathTracer::restart(const Camera& camera, const RenderSettings& settings) {
    const View view{camera, settings.seed};
    restartViews({&view, 1}, settings);
}

void PathTracer::restartViews(std::span<const View> views, const RenderSettings& settings) {
    State& state = *state_;
    // Allocating first leaves the earlier pictures whole if memory runs out.
    std::vector<State::Picture> pictures;
    const glm::dvec2 size(settings.width, settings.height);
    for (const auto& [camera, seed, next] : views) {
        pictures.push_back({std::make_unique<CameraRays>(camera, size, state.geometry.anchor), seed,
                            std::vector<Pixel>(size_t{settings.width} * settings.height)});
    }
    state.environment = std::make_unique<EnvironmentLight>(
        settings.environment, settings.environmentStrength, settings.environmentRotationDegrees);
    state.pictures = std::move(pictures);
    state.settings = settings;
    state.samples = 0;
    state.groundHeight.reset();
    state.geometry.floor = floorOf(state.geometry, settings);
    if (settings.ground) {
        state.groundHeight = floorHeightOf(state.geometry, settings);
        if (settings.sampling == Sampling::Bsdf) state.settings.sampling = Sampling::Mis;
    }
}

void PathTracer::addSamples(uint32_t count) {
    State& state = *state_;
    const uint32_t first = state.settings.firstSample + state.samples;
    // One thread adds a pixel's samples, in their order, so no schedule can change the sum.
    for (State::Picture& picture : state.pictures) {
        tbb::parallel_for(size_t{0}, picture.film.size(), [&](size_t pixel) {
            for (uint32_t i = 0; i < count; ++i) {
                Stage stage = state.stageFor(picture, pixel, first + i);
                picture.film[pixel].addSample(stage, *picture.camera, state.centreOf(pixel));
            }
        });
    }
    state.samples += count;
}

Image PathTracer::image(size_t view) const {
    const State::Picture& picture = state_->pictures.at(view);
    Image image{.width = state_->settings.width,
                .height = state_->settings.height,
                .channels = state_->channels(picture)};
    image.rgba.reserve(4 * picture.film.size());
    for (const Pixel& pixel : picture.film) {
        const glm::vec4 color = pixel.color();
        image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, color.a});
    }
    const auto isTinted = [](const Pixel& pixel) {
        const glm::vec3 shares = pixel.transmittance();
        return shares != glm::vec3(shares.r);
    };
    if (std::ranges::none_of(picture.film, isTinted)) return image;
    for (const Pixel& pixel : picture.film) {
        const glm::vec3 shares = pixel.transmittance();
        image.transmittance.insert(image.transmittance.end(), {shares.r, shares.g, shares.b});
    }
    return image;
}

std::vector<Image> PathTracer::images() const {
    std::vector<Image> all;
    all.reserve(state_->pictures.size());
    for (size_t view = 0; view < state_->pictures.size(); ++view) all.push_back(image(view));
    return all;
}

std::vector<scene::SeenPoint> PathTracer::seenPoints() const {
    std::vector<scene::SeenPoint> points;
    for (const State::Picture& picture : state_->pictures) {
        for (const Label& label : state_->labelsOf(picture)) points.push_back(label.point);
    }
    return points;
}

RenderStats PathTracer::stats() const {
    RenderStats stats{.samplesPerPixel = state_->samples};
    for (const State::Picture& picture : state_->pictures) {
        for (const Pixel& pixel : picture.film) {
            stats.paths += state_->samples;
            stats.rays += pixel.rays();
            stats.nonfiniteSamples += state_->samples - pixel.finiteSamples();
        }
    }
    return stats;
}

}  // namespace raypool::reference
