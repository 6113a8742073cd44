#include "pack/shape_tree.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtx/component_wise.hpp>

namespace raypool::pack {
namespace {

void appendSubtree(std::span<LightBounds> lights, std::vector<interop::ShapeNode>& nodes) {
    Bounds box;
    for (const LightBounds& light : lights) box.grow(light.box);
    const glm::vec3 extent = box.extent();
    const float rounding = 0x1p-20f * glm::compMax(glm::abs(box.centre()) + extent);
    nodes.push_back({.centre = box.centre(),
                     .radius = 0.5f * glm::length(extent) + rounding,
                     .next = static_cast<uint32_t>(nodes.size() + 2 * lights.size() - 1),
                     .leaf = lights.size() == 1 ? lights.front().leaf : interop::kNoLeaf});
    if (lights.size() == 1) return;

    const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
    const size_t half = lights.size() / 2;
    std::ranges::nth_element(lights, lights.begin() + static_cast<ptrdiff_t>(half), {},
                             [&](const LightBounds& light) { return light.box.centre()[axis]; });
    appendSubtree(lights.first(half), nodes);
    appendSubtree(lights.subspan(half), nodes);
}

}  // namespace

std::vector<interop::ShapeNode> buildShapeTree(std::span<LightBounds> lights) {
    std::vector<interop::ShapeNode> nodes;
    if (!lights.empty()) appendSubtree(lights, nodes);
    return nodes;
}

}  // namespace raypool::pack
