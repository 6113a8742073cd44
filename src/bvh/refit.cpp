#include "bvh/refit.hpp"

#include <array>
#include <utility>

#include "bvh/quantise.hpp"

namespace raypool::bvh {
namespace {

struct Refitter {
    struct Fitted {
        Bounds bounds;
        bool hasMoved = false;
    };

    Fitted fit(uint32_t index) {
        interop::WideNode& node = nodes[index];
        std::array<BinaryNode, kSlots> slots;
        Branch branch;
        Fitted all;
        uint32_t child = node.firstChild;
        uint32_t leaf = node.firstTriangle;
        for (uint32_t slot = 0; slot < kSlots; ++slot) {
            Bounds& bounds = slots[slot].bounds;
            if (node.contents >> (kSlots * interop::kMaxLeafTriangles + slot) & 1) {
                const Fitted below = fit(child++);
                bounds = below.bounds;
                all.hasMoved |= below.hasMoved;
            }
            for (uint32_t k = 0; k < interop::kMaxLeafTriangles; ++k) {
                if (!(node.contents >> (slot * interop::kMaxLeafTriangles + k) & 1)) break;
                bounds.grow(boxes[leaf]);
                all.hasMoved |= moved[leaf++];
            }
            if (!bounds.empty()) branch[slot].node = &slots[slot];
            all.bounds.grow(bounds);
        }
        if (all.hasMoved) {
            const interop::WideNode links = std::exchange(node, quantise(branch));
            node.firstChild = links.firstChild;
            node.firstTriangle = links.firstTriangle;
            node.contents = links.contents;
        }
        if (!all.bounds.empty()) area += halfArea(all.bounds);
        return all;
    }

    std::span<interop::WideNode> nodes;
    std::span<const Bounds> boxes;
    const std::vector<bool>& moved;
    double area = 0;
};

}  // namespace

double refit(std::span<interop::WideNode> nodes, std::span<const Bounds> boxes,
             const std::vector<bool>& moved) {
    Refitter refitter{nodes, boxes, moved};
    refitter.fit(0);
    return refitter.area;
}

}  // namespace raypool::bvh
