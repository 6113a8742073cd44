#pragma once

#include <glm/vec4.hpp>
#include <vector>

namespace raypool::pack {

// The table that interop::kAlbedoTableSide describes, worked out on first use.
const std::vector<glm::vec4>& albedoTable();

}  // namespace raypool::pack
