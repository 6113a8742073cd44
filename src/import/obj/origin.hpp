#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "import/obj/polygons.hpp"

namespace raypool::importer::obj {

// The point from which a file's positions are best stored as floats. It is zero unless the model
// lies so far away, as in a survey's coordinates, that floats would round its detail off.
glm::dvec3 chooseOrigin(std::span<const glm::dvec3> positions, std::span<const Corner> corners);

}  // namespace raypool::importer::obj
