#pragma once

#include <glm/mat3x3.hpp>
#include <optional>
#include <vector>

#include "apps/viewer/projection.hpp"

// The handles by which a selection is moved, turned and scaled: where they lie on the picture, and
// what dragging one does. Places and lengths are in heights of the picture.
namespace raypool::viewer {

enum class Tool { Move, Turn, Scale };

struct Handle {
    enum class Kind { Centre, Plane, Axis, Ring };

    Kind kind;
    int axis;                      // that it lies along, or across if it is a plane or a ring
    std::vector<glm::dvec2> line;  // one place for the centre; a plane's is closed
};

struct Gizmo {
    Tool tool;
    Projection view;
    glm::dvec3 pivot;
    glm::dmat3 axes;  // of unit length
    double length;    // of an axis on the picture

    // Leaves out those that are seen too nearly from their end or their edge to be of use.
    std::vector<Handle> handles() const;

    // The index among handles() of the one under `place`.
    std::optional<size_t> handleAt(const glm::dvec2& place) const;

    // What a drag does to the world. With `snaps` it goes in round steps. Nothing if the pointer is
    // beyond the horizon of the handle's plane.
    std::optional<glm::dmat4> motion(const Handle& handle, const glm::dvec2& from,
                                     const glm::dvec2& to, bool snaps) const;
};

}  // namespace raypool::viewer
