#pragma once

#include <cstddef>
#include <functional>
#include <glm/vec3.hpp>

namespace raypool::importer {

// The point from which a file's positions are best stored as floats. It is zero unless the model
// lies so far away, as in a survey's coordinates, that floats would round its detail off.
glm::dvec3 chooseOrigin(size_t cornerCount, const std::function<glm::dvec3(size_t)>& cornerAt);

}  // namespace raypool::importer
