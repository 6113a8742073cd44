#include "render/driver_blas.hpp"

#include <algorithm>

namespace raypool::render {

std::vector<uint32_t> slotSizesOf(const pack::Soup& soup, size_t slots) {
    std::vector<uint32_t> sizes(slots);
    for (const interop::Triangle& triangle : soup.triangles) ++sizes[triangle.slot];
    return sizes;
}

// A complete tree in which node i has the children from 8i + 1 on, and the last nodes are leaves.
std::vector<interop::WideNode> nodesInOrder(size_t triangles) {
    constexpr size_t kPerLeaf = size_t{8} * interop::kMaxLeafTriangles;
    const size_t leaves = std::max<size_t>((triangles + kPerLeaf - 1) / kPerLeaf, 1);
    const size_t inner = (leaves + 5) / 7;
    std::vector<interop::WideNode> nodes(inner + leaves);
    const auto bits = [](size_t count) { return (1u << count) - 1; };
    for (size_t i = 0; i < inner; ++i) {
        nodes[i].firstChild = static_cast<uint32_t>(8 * i + 1);
        nodes[i].contents = bits(std::min<size_t>(nodes.size() - (8 * i + 1), 8)) << kPerLeaf;
    }
    for (size_t i = 0; i < leaves; ++i) {
        nodes[inner + i].firstTriangle = static_cast<uint32_t>(kPerLeaf * i);
        nodes[inner + i].contents = bits(std::min(triangles - kPerLeaf * i, kPerLeaf));
    }
    return nodes;
}

}  // namespace raypool::render
