#include "raypool/calibration.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "api/checks.hpp"
#include "api/scene/parts.hpp"
#include "core/limits.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace {

// Calibration files often give a rotation to only four or five digits.
bool isRotation(const glm::dmat3& matrix) {
    constexpr double kSlack = 1e-3;
    const glm::dmat3 excess = glm::transpose(matrix) * matrix - glm::dmat3(1.0);
    return glm::determinant(matrix) > 0 && glm::length(excess[0]) < kSlack &&
           glm::length(excess[1]) < kSlack && glm::length(excess[2]) < kSlack;
}

}  // namespace

void validateCamera(const Camera& camera) {
    api::checkCamera(camera);
}

Camera cameraFromOpenCv(const Intrinsics& intrinsics, const Transform& cameraFromWorld,
                        const Distortion& distortion) {
    const glm::dmat4 matrix = api::matrixOf(cameraFromWorld);
    if (!isRotation(glm::dmat3(matrix))) {
        throw Error(ErrorCode::InvalidArgument,
                    "the camera's transform scales, shears or mirrors, but may only turn and move");
    }
    const glm::dmat4 worldFromCamera = glm::inverse(matrix);
    const glm::dvec3 eye(worldFromCamera[3]);
    Camera camera{.eye = scene::toVector3(eye),
                  .target = scene::toVector3(eye + glm::dvec3(worldFromCamera[2])),
                  .up = scene::toVector3(-glm::dvec3(worldFromCamera[1])),
                  .intrinsics = intrinsics,
                  .distortion = distortion};
    api::checkCamera(camera);
    return camera;
}

Transform cameraFromWorldOf(const Camera& camera) {
    api::checkCamera(camera);
    const glm::dvec3 eye = scene::fromVector3(camera.eye);
    const glm::dvec3 forward = glm::normalize(scene::fromVector3(camera.target) - eye);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, scene::fromVector3(camera.up)));
    const glm::dmat3 turn = glm::transpose(glm::dmat3(right, glm::cross(forward, right), forward));
    glm::dmat4 matrix(turn);
    matrix[3] = glm::dvec4(-(turn * eye), 1);
    return api::publicTransform(matrix);
}

Intrinsics intrinsicsOf(const Camera& camera, uint32_t width, uint32_t height) {
    api::checkCamera(camera);
    api::checkRange("the width", width, 1, limits::kPictureSide);
    api::checkRange("the height", height, 1, limits::kPictureSide);
    if (camera.orthographicHeight)
        throw Error(ErrorCode::InvalidArgument, "an orthographic camera has no intrinsics");
    Intrinsics made{.width = width, .height = height};
    made.cx = (width - 1) / 2.0;
    made.cy = (height - 1) / 2.0;
    if (!camera.intrinsics) {
        made.fx = made.fy = height / (2 * std::tan(glm::radians(camera.fovDegrees) / 2));
        return made;
    }
    const Intrinsics& own = *camera.intrinsics;
    const double scale = 1.0 * height / own.height;
    made.fx = scale * own.fx;
    made.fy = scale * own.fy;
    made.skew = scale * own.skew;
    made.cx += scale * (own.cx - (own.width - 1) / 2.0);
    made.cy += scale * (own.cy - (own.height - 1) / 2.0);
    return made;
}

}  // namespace raypool
