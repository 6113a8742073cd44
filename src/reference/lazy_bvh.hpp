#pragma once

#include <tbb/spin_mutex.h>

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/bounds.hpp"
#include "reference/geometry.hpp"

namespace raypool::reference {

inline double halfAreaOf(const Bounds& box) {
    const glm::dvec3 extent = box.extent();
    return extent.x * extent.y + extent.y * extent.z + extent.z * extent.x;
}

// A binary BVH whose nodes are split only when a ray first enters them, so a few rays need only a
// part of the build. A split depends on nothing but its node's items, so neither the threads nor
// the order of the rays change the tree.
class LazyBvh {
public:
    struct Item {
        Bounds box;
        uint32_t instance = 0;  // these three are the caller's
        uint32_t first = 0;
        uint32_t count = 0;
    };

    using Visit = std::function<void(const Item&)>;

    explicit LazyBvh(std::vector<Item> items);

    const Bounds& box() const { return root_->box; }

    // Visits the items whose boxes lie between `from` and `to` times `ray.direction`, which may
    // have any length. Nearer ones tend to come first, and `visit` may lower `to`.
    void traverse(const Ray& ray, double from, const double& to, const Visit& visit) const;

private:
    struct Node {
        Bounds box;
        std::span<Item> items;
        std::unique_ptr<std::array<Node, 2>> children;
        std::atomic<bool> isSplit = false;
        tbb::spin_mutex splitting;
        uint8_t depth = 0;
    };
    struct Traversal;

    static std::array<Node, 2>& childrenOf(Node& node);
    static void splitLargeNodes(Node& node);

    std::vector<Item> items_;
    std::unique_ptr<Node> root_;
};

}  // namespace raypool::reference
