#include "batch/transforms.hpp"

#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "api/checks.hpp"
#include "batch/json.hpp"
#include "batch/layout.hpp"
#include "core/inputs.hpp"
#include "core/json_text.hpp"
#include "core/limits.hpp"
#include "scene/vectors.hpp"

namespace raypool::batch {
namespace {

// With this model, a focal length is in pixels a metre.
constexpr const char* kOrthographicModel = "ORTHOPHOTO";

Json lensOf(const Shot& shot) {
    const auto [width, height] = shot.size;
    const Camera& camera = shot.camera;
    const double span =
        camera.orthographicHeight.value_or(2 * std::tan(glm::radians(camera.fovDegrees) / 2));
    const double focal = height / span;
    Json lens{{"w", width},    {"h", height},       {"fl_x", focal},
              {"fl_y", focal}, {"cx", width / 2.0}, {"cy", height / 2.0}};
    if (!camera.orthographicHeight) lens["camera_angle_x"] = 2 * std::atan(width / (2 * focal));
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

void requirePose(bool holds, const std::string& fault) {
    if (!holds) throw Error(ErrorCode::InvalidInput, fault);
}

// A frame's numbers, with those at the top of the file behind them.
struct PoseFields {
    const nlohmann::json& frame;
    const nlohmann::json& top;

    const nlohmann::json* find(const char* key) const {
        return frame.contains(key) ? &frame[key] : top.contains(key) ? &top[key] : nullptr;
    }

    std::optional<double> number(const char* key) const {
        const nlohmann::json* value = find(key);
        if (value == nullptr) return std::nullopt;
        requirePose(value->is_number(), fmt::format("{} is not a number", key));
        return value->get<double>();
    }
};

Camera placeCamera(const nlohmann::json& frame) {
    const char* shape = "transform_matrix must be 4 rows of 4 numbers, or the first 3 of them";
    requirePose(frame.contains("transform_matrix"), shape);
    const nlohmann::json& rows = frame["transform_matrix"];
    requirePose(rows.is_array() && (rows.size() == 3 || rows.size() == 4), shape);
    glm::dmat4 matrix(1.0);
    for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
        requirePose(rows[row].is_array() && rows[row].size() == 4, shape);
        for (int column = 0; column < 4; ++column) {
            requirePose(rows[row][column].is_number(), shape);
            matrix[column][row] = rows[row][column];
        }
    }
    requirePose(length(glm::dvec3(matrix[0].w, matrix[1].w, matrix[2].w)) < 1e-5,
                "the last row of transform_matrix is not 0, 0, 0, 1; is it stored by columns?");
    const glm::dmat3 axes(normalize(glm::dvec3(matrix[0])), normalize(glm::dvec3(matrix[1])),
                          normalize(glm::dvec3(matrix[2])));
    requirePose(determinant(axes) > 0.999, "transform_matrix mirrors, shears or flattens the view");
    const glm::dvec3 eye(matrix[3]);
    return {scene::toVector3(eye), scene::toVector3(eye - std::max(length(eye), 1.0) * axes[2]),
            scene::toVector3(axes[1])};
}

std::optional<Size> sizeIn(const PoseFields& fields) {
    const auto width = fields.number("w");
    const auto height = fields.number("h");
    if (!width && !height) return std::nullopt;
    const auto side = [](double value) {
        requirePose(
            value >= 1 && value <= limits::kPictureSide && value == std::floor(value),
            fmt::format("w and h must be whole numbers from 1 to {}", limits::kPictureSide));
        return static_cast<uint32_t>(value);
    };
    return Size{side(width.value_or(0)), side(height.value_or(0))};
}

// The picture's height over its focal length.
double spanIn(const PoseFields& fields, const std::optional<Size>& stated, Size size) {
    const auto focal = fields.number("fl_y") ? fields.number("fl_y") : fields.number("fl_x");
    if (focal && stated) return stated->second / *focal;
    if (const auto angle = fields.number("camera_angle_y")) return 2 * std::tan(*angle / 2);
    const auto angle = fields.number("camera_angle_x");
    requirePose(angle.has_value(),
                "there is neither fl_y with w and h, nor camera_angle_x; give --fov");
    const auto [width, height] = stated.value_or(size);
    return 2 * std::tan(angle.value_or(0) / 2) * height / width;
}

bool isPlainLens(const PoseFields& fields, const std::optional<Size>& stated) {
    for (const char* key : {"k1", "k2", "k3", "k4", "p1", "p2"}) {
        if (fields.number(key).value_or(0) != 0) return false;
    }
    const auto near = [](std::optional<double> a, std::optional<double> b) {
        return !a || !b || std::abs(*a - *b) <= 1e-5 * std::abs(*b);
    };
    return near(fields.number("fl_x"), fields.number("fl_y")) &&
           (!stated || (near(fields.number("cx"), stated->first / 2.0) &&
                        near(fields.number("cy"), stated->second / 2.0)));
}

void addPose(const PoseFields& fields, const PoseOverrides& overrides, Size usualSize,
             Poses& poses) {
    const std::optional<Size> stated = sizeIn(fields);
    Shot shot{placeCamera(fields.frame), overrides.size.value_or(stated.value_or(usualSize))};
    const nlohmann::json* named = fields.find("camera_model");
    const std::string model = named && named->is_string() ? named->get<std::string>() : "OPENCV";
    if (overrides.fovDegrees) {
        shot.camera.fovDegrees = *overrides.fovDegrees;
    } else if (const double span = spanIn(fields, stated, shot.size); model == kOrthographicModel) {
        shot.camera.orthographicHeight = span;
    } else {
        shot.camera.fovDegrees = glm::degrees(2 * std::atan(span / 2));
    }
    api::checkCamera(shot.camera);
    const bool knownModel =
        model == "OPENCV" || model.ends_with("PINHOLE") || model == kOrthographicModel;
    if (!knownModel || !isPlainLens(fields, stated)) {
        poses.warning =
            "the lens is distorted or off-centre, or its pixels are not square; "
            "raypool renders a plain one, and describes that in transforms.json";
    }
    poses.shots.push_back(std::move(shot));
}

}  // namespace

std::string describeTransforms(const Job& job, const SceneInfo& scene,
                               const std::vector<Shot>& shots, float exposureStops) {
    const Json lens = lensOf(shots.front());
    const bool oneLens =
        std::ranges::all_of(shots, [&](const Shot& shot) { return lensOf(shot) == lens; });
    Json file{
        {"raypool_version", kFormatVersion},
        {"camera_model", shots.front().camera.orthographicHeight ? kOrthographicModel : "OPENCV"}};
    if (oneLens) file.update(lens);
    if (!job.exr) file["exposure"] = exposureStops;
    if (job.load.normalize != Normalize::None) {
        file["normalize"] = {{"offset", scene.normalizeOffset}, {"scale", scene.normalizeScale}};
    }
    Json& frames = file["frames"];
    for (uint32_t i = 0; i < shots.size(); ++i) {
        Json frame{{"file_path", pictureName(job, i)}};
        if (job.npyAovs && job.settings.aovs.depth) frame["depth_file_path"] = npyName(i, "depth");
        if (const auto& variant = shots[i].variant) frame["variant"] = *variant;
        if (const auto& seconds = shots[i].seconds) frame["time"] = *seconds;
        if (!oneLens) frame.update(lensOf(shots[i]));
        frame["transform_matrix"] = matrixOf(shots[i].camera);
        frames.push_back(std::move(frame));
    }
    return jsonText(file);
}

Poses readPoses(const std::filesystem::path& path, const PoseOverrides& overrides, Size usualSize) {
    const std::string text = readUsersText(path, limits::kPosesFileBytes, "a file of poses");
    std::string place = path.string();
    Poses poses;
    try {
        const auto top = parseJson<nlohmann::json>(text, /*allowComments=*/true);
        requirePose(top.contains("frames") && top["frames"].is_array() && !top["frames"].empty(),
                    "expected a list of \"frames\", as in Nerfstudio's transforms.json");
        requirePose(top["frames"].size() <= limits::kPicturesPerScene,
                    fmt::format("the limit is {} frames", limits::kPicturesPerScene));
        requirePose(PoseFields{top, top}.number("raypool_version").value_or(kFormatVersion) ==
                        kFormatVersion,
                    "it is from another version of raypool");
        for (const nlohmann::json& frame : top["frames"]) {
            place = fmt::format("{}: /frames/{}", path.string(), poses.shots.size());
            addPose({frame, top}, overrides, usualSize, poses);
        }
    } catch (const Error& cause) {
        throw Error(ErrorCode::InvalidInput, fmt::format("{}: {}", place, cause.what()));
    }
    return poses;
}

}  // namespace raypool::batch
