#pragma once

#include "bvh/collapse.hpp"
#include "interop/wide_node.h"

namespace raypool::bvh {

// A node with the finest grid that spans the children, and the tightest planes on it that enclose
// each child in exact arithmetic. Its links and contents are left at zero.
interop::WideNode quantise(const Branch& branch);

}  // namespace raypool::bvh
