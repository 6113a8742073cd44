#include "api/light_meter.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/limits.hpp"
#include "core/workers.hpp"
#include "reference/camera_rays.hpp"
#include "reference/lazy_accelerator.hpp"
#include "reference/surface.hpp"

namespace raypool::api {
namespace {

constexpr size_t kSpots = 128;
constexpr uint32_t kMostCameraRays = 1u << 14;  // to find them, where the model is small
constexpr size_t kMostCameras = 32;
constexpr uint32_t kFirstPaths = 24;  // for each spot
// Little light usually means that few paths find it, as through a window, so more are traced.
constexpr uint32_t kPathsInDimLight = 128;
constexpr double kDimLight = 0.125;
constexpr glm::uvec2 kMeteredMapSize(64, 32);

// A point that a camera sees.
struct Spot {
    reference::Point point;
    glm::dvec3 view;
    bool isBehindBackFace = false;
    IncidentLight sum;
};

// The mean of each block of texels. Irradiance needs no finer map, and this one is quick to sample.
Environment shrunken(const Image& map) {
    const glm::uvec2 size = glm::min(glm::uvec2(map.width, map.height), kMeteredMapSize);
    Image small{size.x, size.y, std::vector<float>(size_t{4} * size.x * size.y)};
    forEachInParallel(small.rgba.size() / 4, [&](size_t block) {
        const size_t column = block % size.x;
        const size_t row = block / size.x;
        glm::dvec4 sum(0.0);
        for (size_t y = row * map.height / size.y; y < (row + 1) * map.height / size.y; ++y) {
            for (size_t x = column * map.width / size.x; x < (column + 1) * map.width / size.x;
                 ++x) {
                const float* texel = &map.rgba[4 * (y * map.width + x)];
                sum += glm::dvec4(texel[0], texel[1], texel[2], 1);
            }
        }
        for (int c = 0; c < 3; ++c) small.rgba[4 * block + c] = static_cast<float>(sum[c] / sum.w);
    });
    return std::make_shared<Image>(std::move(small));
}

// The meter lists each emitting or copied triangle, so such a scene would exhaust the memory.
bool isPastTriangleLimit(const scene::World& world) {
    const std::vector<reference::Placing> placings = reference::choosePlacings(world);
    uint64_t copies = 0;
    for (size_t i = 0; i < placings.size(); ++i) {
        const scene::Instance& instance = world.instances[i];
        if (placings[i] == reference::Placing::Copied || world.materials[instance.material].emits())
            copies += world.meshes[instance.mesh]->triangles.size();
    }
    return copies > limits::kTriangles;
}

std::optional<Spot> spotOn(reference::Stage& stage, const reference::Ray& ray) {
    using reference::RayKind;
    const reference::Geometry& geometry = stage.geometry;
    const std::optional<reference::Point> first =
        stage.intersector.nearestPoint(ray, RayKind::Camera, stage.random);
    if (!first || geometry.instanceOf(first->triangle).isProp) return std::nullopt;
    // Glass shows what is behind it, if anything is.
    Spot spot{firstOpaqueHit(stage, ray, RayKind::Camera).value_or(*first), -ray.direction};
    if (const auto nearest =
            stage.intersector.nearestPoint(ray, RayKind::Scattered, stage.random)) {
        spot.isBehindBackFace =
            nearest->showsBack(spot.view) && !geometry.materialOf(nearest->triangle).doubleSided;
    }
    return spot;
}

std::vector<Spot> findSpots(const reference::Stage& stage, std::span<const Camera> cameras) {
    const glm::dvec2 shape(1.0 * stage.settings.width / stage.settings.height, 1);
    std::vector<reference::CameraRays> views;
    const size_t viewCount = std::min(cameras.size(), kMostCameras);
    views.reserve(viewCount);
    for (size_t i = 0; i < viewCount; ++i) {
        views.emplace_back(cameras[i * cameras.size() / viewCount], shape, stage.geometry.anchor);
    }
    // A Kronecker sequence, any beginning of which is spread evenly over x, y and the cameras.
    constexpr double kRoot = 1.2207440846;  // of x⁴ = x + 1
    const glm::dvec3 step = 1.0 / glm::dvec3(kRoot, kRoot * kRoot, kRoot * kRoot * kRoot);
    std::vector<Spot> spots;
    for (size_t first = 0; first < kMostCameraRays && spots.size() < kSpots; first += kSpots) {
        std::vector<std::optional<Spot>> found(kSpots);
        forEachInParallel(kSpots, [&](size_t i) {
            const glm::dvec3 place = glm::fract(0.5 + static_cast<double>(first + i) * step);
            const auto& view = views[static_cast<size_t>(place.z * static_cast<double>(viewCount))];
            reference::Stage own = stage;
            own.random = stage.random.branch(kSpots).branch(first + i);  // which no spot's is
            if (const auto ray = view.through(shape * glm::dvec2(place)))
                found[i] = spotOn(own, *ray);
        });
        for (const std::optional<Spot>& spot : found) {
            if (spot && spots.size() < kSpots) spots.push_back(*spot);
        }
    }
    return spots;
}

// Each path has random numbers of its own, so the threads' schedule changes nothing.
void addPaths(const reference::Stage& common, std::span<Spot> spots, uint32_t first, uint32_t end) {
    forEachInParallel(spots.size(), [&](size_t i) {
        for (uint32_t path = first; path < end; ++path) {
            reference::Stage stage = common;
            stage.random = common.random.branch(i).branch(path);
            addIncidentLight(stage, spots[i].point, spots[i].view, spots[i].sum);
        }
    });
}

Reading readingAt(const reference::Geometry& geometry, const Spot& spot, uint32_t paths) {
    const reference::MaterialInputs inputs = inputsAt(geometry, spot.point);
    const double smoothness = 1 - glm::smoothstep(0.2, 0.5, inputs.roughness);
    return {
        .light = {spot.sum.own / paths, spot.sum.sharp / paths, spot.sum.environment / paths},
        .albedo = luminanceOf(inputs.baseColor),
        .gloss = smoothness * std::lerp(inputs.transmission, 1.0, inputs.metallic),
        .glow = luminanceOf(emissionAt(geometry, spot.point, spot.view)),
        .isUnlit = geometry.materialOf(spot.point.triangle).unlit,
        .isBehindBackFace = spot.isBehindBackFace,
    };
}

}  // namespace

std::vector<Reading> meterLight(const scene::World& world, std::span<const Camera> cameras,
                                const RenderSettings& settings) {
    if (cameras.empty() || isPastTriangleLimit(world)) return {};
    startWorkers();
    const reference::Geometry geometry(world);
    const reference::Intersector intersector(geometry, reference::buildLazily(geometry));
    const reference::Emitters emitters(geometry);
    const reference::EnvironmentLight environment(shrunken(*settings.environment), 1,
                                                  settings.environmentRotationDegrees);
    const reference::Stage stage{geometry,     intersector,         emitters, environment, settings,
                                 std::nullopt, reference::Random(0)};

    std::vector<Spot> spots = findSpots(stage, cameras);
    uint32_t paths = kFirstPaths;
    addPaths(stage, spots, 0, paths);
    const auto dim = std::ranges::count_if(spots, [](const Spot& spot) {
        return spot.sum.own + spot.sum.environment < kDimLight * kFirstPaths;
    });
    if (2 * dim > std::ssize(spots)) {
        paths = kPathsInDimLight;
        addPaths(stage, spots, kFirstPaths, paths);
    }

    std::vector<Reading> readings;
    readings.reserve(spots.size());
    for (const Spot& spot : spots) readings.push_back(readingAt(geometry, spot, paths));
    return readings;
}

std::vector<double> meterBackdrop(std::span<const Camera> cameras, const RenderSettings& settings) {
    constexpr int kSide = 12;
    const reference::EnvironmentLight environment(shrunken(*settings.environment), 1,
                                                  settings.environmentRotationDegrees);
    const glm::dvec2 shape(1.0 * settings.width / settings.height, 1);
    std::vector<double> luminances;
    for (const Camera& camera : cameras) {
        const reference::CameraRays view(camera, shape, glm::dvec3(0.0));
        for (int i = 0; i < kSide * kSide; ++i) {
            const glm::dvec2 place =
                (glm::dvec2(glm::ivec2(i % kSide, i / kSide)) + 0.5) / double{kSide};
            if (const auto ray = view.through(shape * place))
                luminances.push_back(luminanceOf(environment.radiance(ray->direction)));
        }
    }
    return luminances;
}

}  // namespace raypool::api
