#pragma once

#include <glm/vec2.hpp>
#include <vector>

namespace raypool::pack {

// The table that interop::kAlbedoTableSide describes, worked out on first use.
const std::vector<glm::vec2>& specularAlbedos();

}  // namespace raypool::pack
