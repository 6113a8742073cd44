#pragma once

#include <memory>

#include "reference/accelerator.hpp"

// The one use of Embree. A build without it has no_embree.cpp, where both of these throw.
namespace raypool::reference {

void requireEmbree();

// Its distances are rounded to floats. `geometry` must outlive the result.
std::unique_ptr<Accelerator> buildWithEmbree(const Geometry& geometry);

}  // namespace raypool::reference
