#include "jobs/batch/poses.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "api/checks.hpp"
#include "core/inputs.hpp"
#include "core/json_text.hpp"
#include "core/limits.hpp"
#include "jobs/batch/pose_lens.hpp"
#include "jobs/batch/transforms.hpp"
#include "scene/vectors.hpp"

namespace raypool::jobs {
namespace {

Camera placeCamera(const nlohmann::json& frame) {
    requirePose(
        !frame.contains("transform_matrix_start") && !frame.contains("transform_matrix_end"),
        "raypool cannot render a camera that moves from transform_matrix_start to _end");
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

// A name outlasts any number of batches that are rendered from one another's poses.
std::optional<std::string> sourceNameIn(const PoseFields& frame) {
    for (const char* key : {"source_file_path", "file_path"}) {
        const nlohmann::json* name = frame.find(key);
        if (name != nullptr && name->is_string()) return name->get<std::string>();
    }
    return std::nullopt;
}

void addPose(const PoseFields& fields, const PoseOverrides& overrides, PictureSize usualSize,
             Poses& poses) {
    Shot shot{placeCamera(fields.frame),
              overrides.size.value_or(statedSize(fields).value_or(usualSize))};
    Shot first = shot;
    if (overrides.fovDegrees) {
        first.camera.fovDegrees = shot.camera.fovDegrees = *overrides.fovDegrees;
    } else {
        fitLens(shot, fields, overrides.size, usualSize);
        fitFirstReleasesLens(first, fields);
    }
    shot.camera.nearPlane = fields.number("near_plane").value_or(0);
    api::checkCamera(shot.camera);
    if (!overrides.time) shot.seconds = fields.number("time");
    if (!overrides.variant) shot.variant = fields.text("variant");
    shot.sourceName = sourceNameIn(fields.ofFrame());
    poses.shots.push_back(std::move(shot));
    poses.asFirstRead.push_back(std::move(first));
}

std::optional<Normalization> normalizationIn(const PoseFields& file) {
    const nlohmann::json* fit = file.find("normalize");
    if (fit == nullptr || !fit->is_object()) return std::nullopt;  // other tools have such a flag
    const PoseFields fields{*fit, *fit};
    const nlohmann::json* offset = fields.find("offset");
    const double scale = fields.number("scale").value_or(0);
    requirePose(scale > 0 && offset != nullptr && offset->is_array() && offset->size() == 3 &&
                    std::ranges::all_of(*offset, &nlohmann::json::is_number),
                "normalize must have a scale above 0 and an offset of 3 numbers");
    return Normalization{scale, offset->get<Vector3>()};
}

// The matrices have these applied already. They only say where the file's world came from.
std::map<std::string, std::string> provenanceIn(const PoseFields& file) {
    std::map<std::string, std::string> kept;
    for (const char* key : {"applied_transform", "applied_scale"}) {
        if (const nlohmann::json* value = file.find(key)) kept[key] = value->dump();
    }
    return kept;
}

}  // namespace

Poses readPoses(const std::filesystem::path& path, const PoseOverrides& overrides,
                PictureSize usualSize) {
    const std::string text = readUsersText(path, limits::kPosesFileBytes, "a file of poses");
    std::string place = path.string();
    Poses poses;
    try {
        const auto top = parseJson<nlohmann::json>(text, /*allowComments=*/true);
        requirePose(top.contains("frames") && top["frames"].is_array() && !top["frames"].empty(),
                    "expected a list of \"frames\", as in Nerfstudio's transforms.json");
        requirePose(top["frames"].size() <= limits::kPicturesPerScene,
                    fmt::format("the limit is {} frames", limits::kPicturesPerScene));
        const PoseFields file{top, top};
        requirePose(
            file.number("raypool_version").value_or(kTransformsVersion) == kTransformsVersion,
            "it is from another version of raypool");
        if (!overrides.normalization) poses.normalization = normalizationIn(file);
        if (!overrides.animation) poses.animation = file.text("animation");
        poses.provenance = provenanceIn(file);
        for (const nlohmann::json& frame : top["frames"]) {
            place = fmt::format("{}: /frames/{}", path.string(), poses.shots.size());
            addPose({frame, top}, overrides, usualSize, poses);
        }
    } catch (const Error& cause) {
        throw Error(ErrorCode::InvalidInput, fmt::format("{}: {}", place, cause.what()));
    }
    return poses;
}

}  // namespace raypool::jobs
