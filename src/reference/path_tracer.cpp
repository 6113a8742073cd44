#include "reference/path_tracer.hpp"

#include <tbb/parallel_for.h>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <limits>
#include <vector>

#include "reference/camera_rays.hpp"
#include "reference/path.hpp"

namespace raypool::reference {
namespace {

// One thread adds a pixel's samples, in their order, so no schedule can change the sum.
struct FilmPixel {
    Rgb sum{0};
    uint32_t finiteSamples = 0;
    uint64_t rays = 0;
};

// The picture is in floats, so light beyond their range counts as infinite.
bool fitsFloat(const Rgb& radiance) {
    return glm::all(glm::lessThanEqual(glm::abs(radiance), Rgb(std::numeric_limits<float>::max())));
}

void addSample(const Stage& stage, const Camera& camera, size_t index, uint32_t sample,
               FilmPixel& pixel) {
    const RenderSettings& settings = stage.settings;
    Random random = Random(settings.seed).branch(index).branch(sample);
    const glm::dvec2 centre = glm::dvec2(index % settings.width, index / settings.width) + 0.5;
    Ray ray = cameraRay(camera, {settings.width, settings.height},
                        centre + sampleFilter(settings.filter, random));
    ray.origin -= stage.geometry.anchor;

    const PathResult path = tracePath(stage, ray, random);
    pixel.rays += path.rays;
    if (fitsFloat(path.radiance)) {
        pixel.sum += path.radiance;
        ++pixel.finiteSamples;
    }
}

}  // namespace

struct PathTracer::State {
    explicit State(const scene::World& world)
        : geometry(world), intersector(geometry), emitters(geometry) {}

    Geometry geometry;
    Intersector intersector;
    Emitters emitters;

    Camera camera;
    RenderSettings settings;
    std::unique_ptr<Sky> sky;
    std::vector<FilmPixel> film;
    uint32_t samples = 0;
};

PathTracer::PathTracer(const scene::World& world) : state_(std::make_unique<State>(world)) {}

PathTracer::~PathTracer() = default;

void PathTracer::restart(const Camera& camera, const RenderSettings& settings) {
    // Allocating first leaves the earlier picture whole if memory runs out.
    std::vector<FilmPixel> film(size_t{settings.width} * settings.height);
    state_->sky = std::make_unique<Sky>(settings.environment, settings.environmentStrength,
                                        settings.environmentRotationDegrees);
    state_->film = std::move(film);
    state_->camera = camera;
    state_->settings = settings;
    state_->samples = 0;
}

void PathTracer::addSamples(uint32_t count) {
    State& state = *state_;
    const Stage stage{state.geometry, state.intersector, state.emitters, *state.sky,
                      state.settings};
    const uint32_t first = state.settings.firstSample + state.samples;
    tbb::parallel_for(size_t{0}, state.film.size(), [&](size_t index) {
        for (uint32_t i = 0; i < count; ++i) {
            addSample(stage, state.camera, index, first + i, state.film[index]);
        }
    });
    state.samples += count;
}

Image PathTracer::image() const {
    Image image{.width = state_->settings.width, .height = state_->settings.height};
    image.rgba.reserve(4 * state_->film.size());
    for (const FilmPixel& pixel : state_->film) {
        const glm::vec3 color = pixel.sum / static_cast<double>(std::max(pixel.finiteSamples, 1u));
        image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, 1.0f});
    }
    return image;
}

RenderStats PathTracer::stats() const {
    RenderStats stats{.samplesPerPixel = state_->samples,
                      .paths = state_->film.size() * state_->samples};
    for (const FilmPixel& pixel : state_->film) {
        stats.rays += pixel.rays;
        stats.nonfiniteSamples += state_->samples - pixel.finiteSamples;
    }
    return stats;
}

}  // namespace raypool::reference
