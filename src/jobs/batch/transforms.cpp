#include "jobs/batch/transforms.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "jobs/aov_files.hpp"
#include "jobs/batch/json.hpp"
#include "jobs/batch/layout.hpp"
#include "scene/vectors.hpp"

namespace raypool::jobs {
namespace {

bool isRational(const Distortion& lens) {
    return !lens.fisheye && (lens.k4 != 0 || lens.k5 != 0 || lens.k6 != 0);
}

const char* modelOf(const Camera& camera) {
    if (camera.orthographicHeight) return kOrthographicModel;
    if (camera.distortion.fisheye) return kFisheyeModel;
    return isRational(camera.distortion) ? kRationalModel : kPinholeModel;
}

Json coefficientsOf(const Distortion& lens) {
    if (lens == Distortion{}) return Json::object();
    Json keys{{"k1", lens.k1}, {"k2", lens.k2}, {"k3", lens.k3}};
    if (lens.fisheye || isRational(lens)) keys["k4"] = lens.k4;
    if (isRational(lens)) keys.update({{"k5", lens.k5}, {"k6", lens.k6}});
    if (!lens.fisheye) keys.update({{"p1", lens.p1}, {"p2", lens.p2}});
    return keys;
}

// In pixels of the shot itself, with the principal point measured from its corner.
Json intrinsicsOf(const Shot& shot) {
    const auto [width, height] = shot.size;
    const Camera& camera = shot.camera;
    const double span =
        camera.orthographicHeight.value_or(2 * std::tan(glm::radians(camera.fovDegrees) / 2));
    const Intrinsics matrix = camera.intrinsics.value_or(Intrinsics{
        width, height, height / span, height / span, (width - 1) / 2.0, (height - 1) / 2.0});
    const double scale = 1.0 * height / matrix.height;
    Json keys{{"w", width},
              {"h", height},
              {"fl_x", scale * matrix.fx},
              {"fl_y", scale * matrix.fy},
              {"cx", scale * (matrix.cx + 0.5) + (width - scale * matrix.width) / 2},
              {"cy", scale * (matrix.cy + 0.5)}};
    if (matrix.skew != 0) keys["sk_x"] = scale * matrix.skew;
    if (!camera.orthographicHeight)
        keys["camera_angle_x"] = 2 * std::atan(width / (2 * scale * matrix.fx));
    return keys;
}

Json lensOf(const Shot& shot) {
    Json lens{{"camera_model", modelOf(shot.camera)}};
    lens.update(intrinsicsOf(shot));
    lens.update(coefficientsOf(shot.camera.distortion));
    if (shot.camera.nearPlane > 0) lens["near_plane"] = shot.camera.nearPlane;
    return lens;
}

Json matrixOf(const Camera& camera) {
    const glm::dvec3 eye = scene::fromVector3(camera.eye);
    const glm::dvec3 back = normalize(eye - scene::fromVector3(camera.target));
    const glm::dvec3 right = normalize(cross(scene::fromVector3(camera.up), back));
    const glm::dvec3 up = cross(back, right);
    Json rows = Json::array();
    for (int i = 0; i < 3; ++i) rows.push_back({right[i], up[i], back[i], eye[i]});
    rows.push_back({0.0, 0.0, 0.0, 1.0});
    return rows;
}

Json labelsOf(const Batch& job, const Shot& shot, uint32_t number) {
    Json frame{{"file_path", pictureName(job, number)}};
    if (job.hasNpyAovs() && job.settings.aovs.depth)
        frame["depth_file_path"] = npyName(number, "depth");
    for (const image::AovPng& png : aovFilesOf(job).pngs)
        frame[std::string(png.name) + "_file_path"] =
            pathOfAovPng(pictureName(job, number), png).string();
    if (shot.sourceName) frame["source_file_path"] = *shot.sourceName;
    if (shot.variant) frame["variant"] = *shot.variant;
    if (const auto seconds = shot.seconds ? shot.seconds : job.load.atSeconds)
        frame["time"] = *seconds;
    if (shot.seed) frame["seed"] = *shot.seed;
    return frame;
}

}  // namespace

std::string describeTransforms(const Batch& job, const SceneInfo& scene,
                               const std::vector<Shot>& shots, const SceneLook& look) {
    const Shot& first = shots.front();
    const Json lens = lensOf(first);
    const bool oneLens =
        std::ranges::all_of(shots, [&](const Shot& shot) { return lensOf(shot) == lens; });
    Json file{{"raypool_version", kTransformsVersion}, {"camera_model", modelOf(first.camera)}};
    if (oneLens) file.update(lens);
    if (!job.isExr()) file["exposure"] = look.exposureStops;
    if (job.batch.aovFormat == AovFormat::Png && job.settings.aovs.depth)
        file["integer_depth_scale"] = depthScaleFor(job, scene, shots);
    file["look"] = toJson(look);
    if (job.load.normalize != Normalize::None || job.load.normalization) {
        file["normalize"] = {{"offset", scene.normalizeOffset}, {"scale", scene.normalizeScale}};
    }
    if (const auto& name = first.animation ? first.animation : job.load.animation)
        file["animation"] = *name;
    for (const auto& [key, value] : job.poses.provenance) file[key] = Json::parse(value);
    Json& frames = file["frames"];
    for (uint32_t i = 0; i < shots.size(); ++i) {
        Json frame = labelsOf(job, shots[i], i);
        if (!oneLens) frame.update(lensOf(shots[i]));
        frame["transform_matrix"] = matrixOf(shots[i].camera);
        frames.push_back(std::move(frame));
    }
    return jsonText(file);
}

}  // namespace raypool::jobs
