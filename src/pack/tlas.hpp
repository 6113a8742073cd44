#pragma once

#include <span>
#include <vector>

#include "interop/geometry.h"

namespace raypool::pack {

// Of one triangle test, where a node costs 1. Entering an instance costs several nodes' worth, so
// each should have a box of its own.
constexpr float kInstanceCost = 4;

// A TLAS on the host, which follows its instances as they move.
class HostTlas {
public:
    // Refits if these are the same instances as last time and the shape still suits them, and
    // otherwise builds anew. They are Instances::leaves.
    void update(std::span<const interop::Triangle> leaves);

    const std::vector<interop::WideNode>& nodes() const { return nodes_; }
    const std::vector<interop::Triangle>& leaves() const { return leaves_; }  // in the nodes' order

private:
    bool follow(std::span<const interop::Triangle> leaves);
    double refit(const std::vector<bool>& moved);

    std::vector<interop::WideNode> nodes_;
    std::vector<interop::Triangle> leaves_;
    std::vector<uint32_t> order_;  // the place of each among those given
    double builtArea_ = 0;
};

}  // namespace raypool::pack
