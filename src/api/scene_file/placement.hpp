#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "api/scene/model.hpp"

namespace raypool::api {

// How a scene file moves an object or a node.
struct Placement {
    std::optional<Vector3> position;
    std::optional<Vector3> rotation;
    std::optional<Vector3> scale;
    std::optional<Transform> transform;  // in place of those, and of where the model has it

    bool operator==(const Placement&) const = default;
    bool empty() const { return *this == Placement{}; }
};

// What a placement starts from. It scales and turns about that origin, and then moves, all along
// the axes of the model as it is meant.
struct Seat {
    glm::dmat4 fileFromNode{1.0};
    glm::dmat3 meantFromFile{1.0};
};

// Of a node at rest. An object's is the default.
Seat seatOf(const Model& model, uint32_t node);

glm::dmat4 placed(const Placement& placement, const Seat& seat);

// One that gives this very matrix, in round numbers if those do.
Placement placementOf(const glm::dmat4& matrix, const Seat& seat);

}  // namespace raypool::api
