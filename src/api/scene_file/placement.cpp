#include "api/scene_file/placement.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "api/scene/parts.hpp"
#include "scene/vectors.hpp"

namespace raypool::api {
namespace {

// To the nearest millionth, or to nine digits if that is finer.
Vector3 roundNumbers(const glm::dvec3& numbers, bool areDegrees = false) {
    Vector3 round{};
    for (int i = 0; i < 3; ++i) {
        const std::string text =
            areDegrees ? fmt::format("{:.6f}", numbers[i]) : fmt::format("{:.9g}", numbers[i]);
        std::from_chars(text.data(), text.data() + text.size(), round[i]);
        round[i] += 0.0;  // no minus before a zero
    }
    return round;
}

// The ways in which people write this turn. Each has its own rounding.
std::vector<Vector3> anglesOf(const glm::dmat3& turn) {
    const double level = std::hypot(turn[0].x, turn[0].y);
    const bool isLocked = level < 1e-9;  // then X and Z turn about one line
    const glm::dvec3 first = glm::degrees(
        glm::dvec3(isLocked ? std::atan2(-turn[2].y, turn[1].y) : std::atan2(turn[1].z, turn[2].z),
                   std::atan2(-turn[0].z, level), isLocked ? 0 : std::atan2(turn[0].y, turn[0].x)));
    std::vector<Vector3> all;
    for (const glm::dvec3& angles : {first, glm::dvec3(first.x, -first.y, first.z) + 180.0}) {
        for (const double lowest : {-179.9999, -0.0001, -359.9999})
            all.push_back(roundNumbers(glm::mod(angles - lowest, 360.0) + lowest, true));
    }
    return all;
}

}  // namespace

Seat seatOf(const Model& model, uint32_t node) {
    const Source& source = *model.source;
    const auto atRest = source.atRest.derived([&] {
        const auto& withHidden = source.file.rig.whenAllVisible;
        std::vector<glm::dmat4> all(source.nodeCount, glm::dmat4(1.0));
        for (const auto& instance : withHidden ? withHidden->instances : source.atRest->instances)
            all[instance.object] = instance.worldFromObject;
        return scene::Shared(std::move(all));
    });
    return {atRest->at(node), scene::meantFromStored(model.options.modelUp, model.options.units)};
}

glm::dmat4 placed(const Placement& placement, const Seat& seat) {
    if (placement.transform) return matrixOf(*placement.transform);
    const glm::dmat3 fileFromMeant = glm::inverse(seat.meantFromFile);
    glm::dmat4 matrix = seat.fileFromNode;
    if (placement.rotation || placement.scale) {
        const glm::dmat3 change(matrixOf(transformOf({}, placement.rotation.value_or(Vector3{}),
                                                     placement.scale.value_or(Vector3{1, 1, 1}))));
        matrix = fileFromMeant * change * seat.meantFromFile * glm::dmat3(seat.fileFromNode);
    }
    const glm::dvec3 step = scene::fromVector3(placement.position.value_or(Vector3{}));
    matrix[3] = seat.fileFromNode[3] + glm::dvec4(fileFromMeant * step, 0.0);
    return matrix;
}

Placement placementOf(const glm::dmat4& matrix, const Seat& seat) {
    const Placement exact{.transform = publicTransform(matrix)};
    Placement tried;
    const glm::dvec3 step = seat.meantFromFile * glm::dvec3(matrix[3] - seat.fileFromNode[3]);
    if (step != glm::dvec3(0.0)) tried.position = roundNumbers(step);
    if (placed(tried, seat)[3] != matrix[3]) tried.position = scene::toVector3(step);
    if (placed(tried, seat) == matrix) return tried;

    glm::dmat3 change = seat.meantFromFile * glm::dmat3(matrix) *
                        glm::inverse(seat.meantFromFile * glm::dmat3(seat.fileFromNode));
    glm::dvec3 scale(length(change[0]), length(change[1]), length(change[2]));
    if (!std::isnormal(scale.x * scale.y * scale.z)) return exact;
    if (glm::determinant(change) < 0) scale.x = -scale.x;
    for (int axis = 0; axis < 3; ++axis) change[axis] /= scale[axis];
    if (const Vector3 round = roundNumbers(scale); round != Vector3{1, 1, 1}) tried.scale = round;
    for (const Vector3& angles : anglesOf(change)) {
        tried.rotation = angles != Vector3{} ? std::optional(angles) : std::nullopt;
        if (placed(tried, seat) == matrix) return tried;
    }
    return exact;
}

}  // namespace raypool::api
