#include "jobs/batch/stage.hpp"

#include <algorithm>
#include <array>

#include "core/workers.hpp"
#include "jobs/batch/shots.hpp"
#include "jobs/budget.hpp"
#include "jobs/camera.hpp"
#include "jobs/groups.hpp"

namespace raypool::jobs {
namespace {

constexpr uint32_t kMeterSide = 128;
constexpr uint32_t kMeterSamples = 64;

// A rebuild takes some milliseconds and about 100 ns a triangle, and flattening saves a fast GPU
// about 0.2 ns a path.
constexpr uint64_t kPathsPerRebuild = uint64_t{1} << 26;
constexpr uint64_t kPathsPerTriangle = 500;

// A group should fill the device, but a stop or a crash loses it.
constexpr uint64_t kGroupPathsOnGpu = uint64_t{1} << 26;
constexpr uint64_t kGroupPathsOnCpu = uint64_t{1} << 14;
constexpr uint64_t kGroupViews = 1024;

uint64_t pixelsOf(const Shot& shot) {
    return uint64_t{shot.size.first} * shot.size.second;
}

}  // namespace

BuildSettings planBuild(const Batch& job, const SceneInfo& scene, const std::vector<Shot>& shots) {
    uint64_t builds = 1;
    double paths = 0;
    for (size_t i = 0; i < shots.size(); ++i) {
        paths += static_cast<double>(expectedPaths(job, pixelsOf(shots[i])));
        if (i == 0 || shareGeometry(job, shots[i - 1], shots[i])) continue;
        const bool turns = addsPanels(job.load) && job.rig.spin == Spin::Object;
        builds += turns || !scene.animations.empty() ? 1 : 0;
    }
    const auto each =
        static_cast<uint64_t>(std::clamp(paths / static_cast<double>(builds), 1.0, 1e18));
    const bool isRepaid = each >= kPathsPerRebuild + kPathsPerTriangle * scene.triangles;
    return {.tree = job.tree,
            .expectedPaths = each,
            .flatten = builds == 1 || isRepaid,
            .expectedSamples = samplesOf(job.budget, job.settings)};
}

std::vector<Vector3> findCentres(const Batch& job, const Scene& scene,
                                 const std::vector<Shot>& shots) {
    const auto isOpen = [](const Shot& shot) {
        return shot.camera.fStop && !shot.camera.focusDistance;
    };
    if (std::ranges::none_of(shots, isOpen)) return {};
    const auto isAsBefore = [&](size_t i) {
        return i > 0 && shots[i - 1].variant == shots[i].variant &&
               shareGeometry(job, shots[i - 1], shots[i]);
    };
    std::vector<Vector3> centres(shots.size());
    forEachInParallel(shots.size(), [&](size_t i) {
        if (!isAsBefore(i)) centres[i] = centreOf(sceneOfShot(job, scene, shots[i]).info());
    });
    for (size_t i = 0; i < shots.size(); ++i) {
        if (isAsBefore(i)) centres[i] = centres[i - 1];
    }
    return centres;
}

Stage::Stage(const Batch& job, Renderer& renderer, const Prepared& work)
    : job_(job), renderer_(renderer), work_(work), next_(job, work.scene.value(), work.shots) {}

std::span<const uint32_t> Stage::nextGroup(std::span<const uint32_t> numbers) const {
    if (job_.budget.seconds) return numbers.first(1);  // each picture gets that time to itself
    const Shot& first = work_.shots[numbers[0]];
    const DeviceInfo& device = renderer_.device();
    const uint64_t paths = isGpu(device) ? kGroupPathsOnGpu : kGroupPathsOnCpu;
    const uint64_t pixels = mostPixelsOfGroup(device);
    const uint64_t most =
        std::min({paths / expectedPaths(job_, pixelsOf(first)), pixels / pixelsOf(first),
                  kGroupViews, uint64_t{numbers.size()}});
    size_t count = 1;
    while (count < most && mayShareGroup(job_, first, work_.shots[numbers[count]])) ++count;
    return numbers.first(count);
}

RenderSettings Stage::begin(std::span<const uint32_t> group, const SceneLook& look) {
    RenderSettings settings = settingsFor(job_, work_.shots[group[0]], look);
    std::vector<View> views;
    for (const uint32_t number : group) {
        const Shot& shot = work_.shots[number];
        views.push_back({shot.camera, shot.seed.value_or(job_.settings.seed)});
    }
    restart(group, std::move(views), settings, look.lightScale);
    return settings;
}

void Stage::restart(std::span<const uint32_t> group, std::vector<View> views,
                    const RenderSettings& settings, float lightScale) {
    const uint32_t first = group[0];
    const Shot& shot = work_.shots[first];
    if (posed_ == nullptr || !shareScene(job_, *posed_, shot) || lightScale_ != lightScale) {
        BuildSettings build = work_.build;
        if (posed_ == nullptr) build.expectedSettings = settings;  // later, the shaders are there
        scene_ = sceneFor(job_, work_.scene.value(), shot, lightScale);
        renderer_.setScene(scene_, build);
        posed_ = &shot;
        lightScale_ = lightScale;
    }
    focusViews(views, renderer_, settings, [&] { return work_.centres.at(first); });
    for (size_t i = 0; i < views.size(); ++i) views[i].next = next_.of(group[i], scene_);
    renderer_.restartViews(views, settings);
}

float Stage::meterExposure(const SceneLook& look) {
    const Shot& first = work_.shots.front();
    RenderSettings settings = settingsFor(job_, first, look);
    const uint32_t shrink = (std::max(settings.width, settings.height) - 1) / kMeterSide + 1;
    settings.width = std::max(settings.width / shrink, 1u);
    settings.height = std::max(settings.height / shrink, 1u);
    settings.firstSample = 0;
    settings.noise.reset();
    settings.denoise = false;
    restart(std::array{0u}, {{first.camera, job_.settings.seed}}, settings, look.lightScale);
    renderer_.addSamples(kMeterSamples);
    return renderer_.meterExposure(renderer_.image());
}

}  // namespace raypool::jobs
