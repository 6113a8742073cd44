#include "jobs/batch/pose_lens.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "core/limits.hpp"
#include "core/printable.hpp"
#include "jobs/batch/transforms.hpp"
#include "scene/vectors.hpp"

namespace raypool::jobs {
namespace {

enum class Projection { Pinhole, Rational, Fisheye, Orthographic };

// COLMAP's names, and Nerfstudio's for parallel rays.
constexpr auto kModels = std::to_array<std::pair<std::string_view, Projection>>({
    {kPinholeModel, Projection::Pinhole},
    {"PINHOLE", Projection::Pinhole},
    {"SIMPLE_PINHOLE", Projection::Pinhole},
    {"RADIAL", Projection::Pinhole},
    {"SIMPLE_RADIAL", Projection::Pinhole},
    {kRationalModel, Projection::Rational},
    {kFisheyeModel, Projection::Fisheye},
    {"RADIAL_FISHEYE", Projection::Fisheye},
    {"SIMPLE_RADIAL_FISHEYE", Projection::Fisheye},
    {kOrthographicModel, Projection::Orthographic},
});

// Panoramas, other lens models, and the terms of thin prisms and of affinity.
constexpr std::array kUnknownLensKeys{"latlong",
                                      "equirectangular",
                                      "orthographic",
                                      "ftheta_p1",
                                      "rolling_shutter",
                                      "sk_y",
                                      "s1",
                                      "s2",
                                      "s3",
                                      "s4",
                                      "sx1",
                                      "sy1",
                                      "b1",
                                      "b2"};

void requireRenderable(bool holds, std::string_view what) {
    if (holds) return;
    requirePose(false, fmt::format("raypool cannot render {}; ‹fov› gives a plain lens", what));
}

Projection projectionIn(const PoseFields& fields) {
    for (const char* key : kUnknownLensKeys) requireRenderable(!fields.isSet(key), key);
    const std::string model = fields.text("camera_model").value_or(kPinholeModel);
    const auto* known = std::ranges::find(kModels, model, &decltype(kModels)::value_type::first);
    requireRenderable(known != kModels.end(), fmt::format("camera_model '{}'", excerpt(model)));
    return fields.isSet("is_fisheye") ? Projection::Fisheye : known->second;
}

void readCoefficients(const PoseFields& level, Distortion& into) {
    const std::array keys = std::to_array<std::pair<const char*, double*>>({{"k1", &into.k1},
                                                                            {"k2", &into.k2},
                                                                            {"k3", &into.k3},
                                                                            {"k4", &into.k4},
                                                                            {"p1", &into.p1},
                                                                            {"p2", &into.p2},
                                                                            {"k5", &into.k5},
                                                                            {"k6", &into.k6}});
    for (const auto& [key, value] : keys) *value = level.number(key).value_or(*value);
    const nlohmann::json* list = level.find("distortion_params");
    if (list == nullptr) return;
    constexpr size_t kListed = 6;
    requirePose(list->is_array() && list->size() == kListed &&
                    std::ranges::all_of(*list, &nlohmann::json::is_number),
                "distortion_params must be the 6 numbers k1, k2, k3, k4, p1 and p2");
    for (size_t i = 0; i < kListed; ++i) *keys.at(i).second = (*list)[i];
}

Distortion distortionIn(const PoseFields& fields, Projection projection) {
    Distortion lens{.fisheye = projection == Projection::Fisheye};
    readCoefficients(fields.ofFile(), lens);
    readCoefficients(fields.ofFrame(), lens);
    requireRenderable(
        !lens.fisheye || (lens.p1 == 0 && lens.p2 == 0 && lens.k5 == 0 && lens.k6 == 0),
        "a fisheye with p1, p2, k5 or k6");
    // OpenCV divides by k4 r^2, and always has k5 beside it. Nerfstudio adds k4 r^8.
    requireRenderable(projection != Projection::Pinhole || lens.k4 == 0 || fields.find("k5"),
                      "Nerfstudio's k4 of r^8 (OpenCV's k4 needs the camera_model FULL_OPENCV)");
    return lens;
}

struct Axis {
    const char* focal;
    const char* radians;
    const char* degrees;
};
constexpr Axis kAcross{"fl_x", "camera_angle_x", "x_fov"};
constexpr Axis kDown{"fl_y", "camera_angle_y", "y_fov"};

// The picture's side over its focal length, if an angle gives it.
std::optional<double> spanByAngle(const PoseFields& fields, const Axis& axis) {
    std::optional<double> angle = fields.number(axis.radians);
    if (const auto degrees = fields.number(axis.degrees); degrees && !angle)
        angle = glm::radians(*degrees);
    if (!angle) return std::nullopt;
    requirePose(*angle > 0 && *angle < std::numbers::pi,
                fmt::format("{} is in radians, and must be between 0 and pi", axis.radians));
    return 2 * std::tan(*angle / 2);
}

std::optional<double> focalIn(const PoseFields& fields, const Axis& axis, double side,
                              bool inPixels) {
    for (const PoseFields& level : {fields.ofFrame(), fields.ofFile()}) {
        if (const auto focal = level.number(axis.focal); focal && inPixels) {
            requirePose(*focal > 0, fmt::format("{} must be above 0", axis.focal));
            return focal;
        }
        if (const auto span = spanByAngle(level, axis)) return side / *span;
    }
    return std::nullopt;
}

// A picture with square pixels, for a file that has no size.
PictureSize sizeForAngles(const PoseFields& fields, PictureSize usual) {
    const auto across = spanByAngle(fields, kAcross);
    const auto down = spanByAngle(fields, kDown);
    if (!across || !down) return usual;
    const double focal = std::max(usual.first, usual.second) / std::max(*across, *down);
    const auto side = [&](double span) { return std::max<uint32_t>(std::lround(focal * span), 1); };
    return {side(*across), side(*down)};
}

Intrinsics intrinsicsIn(const PoseFields& fields, std::optional<PictureSize> givenSize,
                        PictureSize usualSize) {
    const std::optional<PictureSize> stated = statedSize(fields);
    const bool anglesSuffice = !stated && !fields.find("cx") && !fields.find("cy") &&
                               (spanByAngle(fields, kAcross) || spanByAngle(fields, kDown));
    const std::optional<PictureSize> known = stated ? stated : givenSize;
    const auto [width, height] = known ? *known : sizeForAngles(fields, usualSize);
    const auto fx = focalIn(fields, kAcross, width, !anglesSuffice);
    const auto fy = focalIn(fields, kDown, height, !anglesSuffice);
    requirePose(fx || fy, "there is neither fl_y with w and h, nor camera_angle_x; give ‹fov›");
    requirePose(known || anglesSuffice,
                "fl_x, fl_y, cx and cy are in pixels, but there is no w and h; give ‹size›");
    // The file measures from the picture's corner, and OpenCV from the first pixel's centre.
    return {.width = width,
            .height = height,
            .fx = fx.value_or(fy.value_or(0)),
            .fy = fy.value_or(fx.value_or(0)),
            .cx = fields.number("cx").value_or(width / 2.0) - 0.5,
            .cy = fields.number("cy").value_or(height / 2.0) - 0.5,
            .skew = fields.number("sk_x").value_or(0)};
}

// Files hold 32-bit floats, and angles that were made from them.
bool nearlyEqual(double a, double b) {
    return std::abs(a - b) <= 1e-6 * std::abs(b);
}

bool hasSquarePixels(const Intrinsics& matrix) {
    return nearlyEqual(matrix.fx, matrix.fy) && matrix.skew == 0;
}

bool isCentred(const Intrinsics& matrix) {
    return nearlyEqual(matrix.cx + 0.5, matrix.width / 2.0) &&
           nearlyEqual(matrix.cy + 0.5, matrix.height / 2.0);
}

// Parallel rays have no axis, so a principal point only moves the camera sideways.
void makeOrthographic(Camera& camera, const Intrinsics& matrix) {
    requireRenderable(hasSquarePixels(matrix) && camera.distortion == Distortion{},
                      "an ORTHOPHOTO with distortion, or with fl_x unlike fl_y");
    camera.orthographicHeight = matrix.height / matrix.fy;
    if (isCentred(matrix)) return;
    const glm::dvec3 eye = scene::fromVector3(camera.eye);
    const glm::dvec3 view = scene::fromVector3(camera.target) - eye;
    const glm::dvec3 right = normalize(cross(view, scene::fromVector3(camera.up)));
    const glm::dvec3 up = normalize(cross(right, view));
    const glm::dvec3 middle = eye + right * (((matrix.width - 1) / 2.0 - matrix.cx) / matrix.fx) -
                              up * (((matrix.height - 1) / 2.0 - matrix.cy) / matrix.fy);
    camera.eye = scene::toVector3(middle);
    camera.target = scene::toVector3(middle + view);
}

double fovDegreesOf(double span) {
    return glm::degrees(2 * std::atan(span / 2));
}

}  // namespace

std::optional<PictureSize> statedSize(const PoseFields& fields) {
    const auto width = fields.number("w");
    const auto height = fields.number("h");
    if (!width && !height) return std::nullopt;
    const auto side = [](double value) {
        requirePose(
            value >= 1 && value <= limits::kPictureSide && value == std::floor(value),
            fmt::format("w and h must be whole numbers from 1 to {}", limits::kPictureSide));
        return static_cast<uint32_t>(value);
    };
    return PictureSize{side(width.value_or(0)), side(height.value_or(0))};
}

void fitLens(Shot& shot, const PoseFields& fields, std::optional<PictureSize> givenSize,
             PictureSize usualSize) {
    const Projection projection = projectionIn(fields);
    const Intrinsics matrix = intrinsicsIn(fields, givenSize, usualSize);
    shot.size = givenSize.value_or(PictureSize{matrix.width, matrix.height});
    Camera& camera = shot.camera;
    camera.distortion = distortionIn(fields, projection);
    if (projection == Projection::Orthographic) {
        makeOrthographic(camera, matrix);
    } else if (hasSquarePixels(matrix) && isCentred(matrix) && camera.distortion == Distortion{}) {
        camera.fovDegrees = fovDegreesOf(matrix.height / matrix.fy);
    } else {
        camera.intrinsics = matrix;
    }
}

void fitFirstReleasesLens(Shot& shot, const PoseFields& fields) {
    const std::optional<PictureSize> stated = statedSize(fields);
    const auto [width, height] = stated.value_or(shot.size);
    const auto focal = fields.number("fl_y") ? fields.number("fl_y") : fields.number("fl_x");
    double span = 2 * std::tan(fields.number("camera_angle_x").value_or(0) / 2) * height / width;
    if (const auto angle = fields.number("camera_angle_y")) span = 2 * std::tan(*angle / 2);
    if (focal && stated) span = height / *focal;
    if (fields.text("camera_model") == kOrthographicModel) {
        shot.camera.orthographicHeight = span;
    } else {
        shot.camera.fovDegrees = fovDegreesOf(span);
    }
}

}  // namespace raypool::jobs
