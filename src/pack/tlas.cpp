#include "pack/tlas.hpp"

#include "bvh/refit.hpp"
#include "bvh/wide_bvh.hpp"

namespace raypool::pack {

double HostTlas::refit(const std::vector<bool>& moved) {
    std::vector<Bounds> boxes;
    boxes.reserve(leaves_.size());
    for (const interop::Triangle& leaf : leaves_) boxes.push_back({leaf.a, leaf.b});
    return bvh::refit(nodes_, boxes, moved);
}

bool HostTlas::follow(std::span<const interop::Triangle> leaves) {
    // Rays visit nodes in proportion to their areas. Most of their time goes to the BLASes.
    constexpr double kMostGrowth = 1.3;
    if (nodes_.empty() || leaves.size() != leaves_.size()) return false;
    std::vector<bool> moved(leaves.size());
    for (size_t i = 0; i < leaves.size(); ++i) {
        const interop::Triangle& leaf = leaves[order_[i]];
        moved[i] = leaf.a != leaves_[i].a || leaf.b != leaves_[i].b;
        leaves_[i] = leaf;
    }
    return refit(moved) <= kMostGrowth * builtArea_;
}

void HostTlas::update(std::span<const interop::Triangle> leaves) {
    if (follow(leaves)) return;
    std::vector<bvh::Corners> corners;
    for (const interop::Triangle& leaf : leaves) corners.push_back({leaf.a, leaf.b, leaf.c});
    bvh::WideBvh built = bvh::buildWideBvh(corners, {kInstanceCost, bvh::Effort::Quick});
    nodes_ = std::move(built.nodes);
    order_ = std::move(built.triangles);
    leaves_.clear();
    for (const uint32_t place : order_) leaves_.push_back(leaves[place]);
    builtArea_ = refit(std::vector<bool>(leaves_.size()));
}

}  // namespace raypool::pack
