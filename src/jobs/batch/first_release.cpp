#include "jobs/batch/first_release.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <set>

#include "api/corrections.hpp"
#include "api/scene_data.hpp"
#include "core/json_text.hpp"
#include "jobs/batch/json.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/batch/poses.hpp"
#include "jobs/batch/shots.hpp"
#include "scene/vectors.hpp"

namespace raypool::jobs {
namespace {

using Causes = std::set<std::string>;

bool isSameView(const Shot& first, const Shot& second) {
    constexpr double kRounding = 1e-5;
    const Camera& a = first.camera;
    const Camera& b = second.camera;
    const auto view = [](const Camera& camera) {
        return scene::fromVector3(camera.target) - scene::fromVector3(camera.eye);
    };
    const auto lens = [](const Camera& camera) {
        return camera.orthographicHeight.value_or(camera.fovDegrees);
    };
    return first.size == second.size && !a.intrinsics && !b.intrinsics &&
           distance(scene::fromVector3(a.eye), scene::fromVector3(b.eye)) <=
               kRounding * length(view(a)) &&
           distance(normalize(view(a)), normalize(view(b))) <= kRounding &&
           std::abs(lens(a) - lens(b)) <= kRounding * lens(a);
}

void addPosesCauses(const Batch& job, const std::vector<Shot>& shots, Causes& causes) {
    const Poses& poses = job.poses;
    if (!std::ranges::equal(poses.shots, poses.asFirstRead, isSameView))
        causes.insert("the lens of the poses");
    if (job.load.normalization) causes.insert("the normalization of the poses");
    const bool choosesVariants = job.rig.allVariants || !job.rig.variants.empty();
    for (const Shot& shot : shots) {
        if (shot.animation || (shot.seconds && job.times.empty()))
            causes.insert("the times of the poses");
        if (shot.variant && !choosesVariants) causes.insert("the variants of the poses");
    }
}

// The stored cameras show that, unless their file is gone or its owner has made it unreadable.
bool hasMovedCameras(const Batch& job, const SceneEntry& entry, const Scene& scene,
                     const std::vector<Shot>& shots) try {
    std::map<std::string, Shot> stored;
    for (Shot& shot : readPoses(job.output / entry.folder / kTransformsName, {}, {1, 1}).shots)
        stored[shot.sourceName.value_or("")] = shot;
    for (uint32_t i = 0; i < shots.size(); ++i) {
        const auto found = stored.find(pictureName(job, i));
        if (found != stored.end() && !isSameView(shots[i], found->second)) return true;
    }
    return false;
} catch (const Error&) {
    return scene.data().framingMoved() && job.rig.poses.empty();
}

void addLookCauses(const Batch& job, const SceneInfo& scene, const SceneLook& look,
                   Causes& causes) {
    using enum SceneLook::Surroundings;
    const auto then = scene.emissiveTriangles > 0 || scene.lamps > 0 ? None : Studio;
    if (!job.settings.environment && look.environment != then)
        causes.insert("the choice of environment");
    if (look.environment == then && look.environmentStrength != job.settings.environmentStrength)
        causes.insert("the studio's strength (‹env-strength=1› keeps it)");
    if (look.lightScale != job.load.lightScale.value_or(1))
        causes.insert("the scale of the lights (‹light-scale=1› keeps it)");
    if (job.isExr()) return;
    if (!job.isGiven("exposure") && look.exposureStops != 0)
        causes.insert("the exposure (‹exposure=0› keeps it)");
    if (look.toneCurve != job.display.toneCurve)
        causes.insert("the tone curve (‹tonemap=neutral› keeps it)");
}

void addVariantsCauses(const Batch& job, const Scene& scene, const std::vector<Shot>& shots,
                       const SceneLook& look, Causes& causes) {
    std::set<std::optional<std::string>> seen;
    for (const Shot& shot : shots) {
        if (!seen.insert(shot.variant).second) continue;
        const Scene posed = sceneFor(job, scene, shot, look.lightScale);
        const RenderSettings settings = settingsFor(job, shot, look);
        for (std::string& cause : api::correctionsSinceFirstRelease(posed, shot.camera, settings))
            causes.insert(std::move(cause));
        addLookCauses(job, posed.info(), look, causes);
    }
}

}  // namespace

void requireFirstReleasesPictures(const Batch& job, const SceneEntry& entry, const Scene& scene,
                                  const std::vector<Shot>& shots, const SceneRecord& record) {
    Causes causes;
    addPosesCauses(job, shots, causes);
    if (causes.empty() && hasMovedCameras(job, entry, scene, shots)) causes.insert("the framing");
    if (scene.info().sideFiles.size() > record.sideFiles.size())
        causes.insert("files that it did not find");
    addVariantsCauses(job, scene, shots, record.look, causes);
    requireOfFolder(
        causes.empty(), job, entry,
        fmt::format("raypool 0.1 began its pictures, and this release would differ in {}",
                    fmt::join(causes, ", and in ")));
}

std::optional<float> firstReleasesExposure(const Batch& job, const SceneEntry& entry) try {
    const Json file = parseJson<Json>(readText(job.output / entry.folder / kTransformsName));
    if (!file.contains("exposure") || !file["exposure"].is_number()) return std::nullopt;
    return file["exposure"].get<float>();
} catch (const Error&) {
    return std::nullopt;
}

bool isFirstReleasesTransforms(const std::string& text) try {
    const std::set<std::string> keys{
        "raypool_version", "camera_model", "w",         "h",     "fl_x", "fl_y", "cx", "cy",
        "camera_angle_x",  "exposure",     "normalize", "frames"};
    const Json file = parseJson<Json>(text);
    for (const auto& item : file.items()) {
        if (!keys.contains(item.key())) return false;
    }
    return file.contains("raypool_version") && jsonText(file) == text;
} catch (const Error&) {
    return false;
}

}  // namespace raypool::jobs
