#pragma once

#include <memory>

#include "reference/accelerator.hpp"

namespace raypool::reference {

// For the light meter and other probes, which every build has and whose few rays would not repay a
// whole BVH. It costs one pass over the triangles to start. `geometry` must outlive the result.
std::unique_ptr<Accelerator> buildLazily(const Geometry& geometry);

}  // namespace raypool::reference
