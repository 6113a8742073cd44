#include "bvh/linked_bvh.hpp"

#include <algorithm>

namespace raypool::bvh {
namespace {

void append(const LinkedBvh& tree, uint32_t index, BinaryBvh& flat) {
    const LinkedNode& node = tree.nodes[index];
    const size_t place = flat.nodes.size();
    const auto first = static_cast<uint32_t>(flat.items.size());
    flat.nodes.push_back({node.bounds, first});
    if (node.leaf()) {
        flat.items.push_back({node.bounds, node.children[0]});
    } else {
        for (const uint32_t child : node.children) append(tree, child, flat);
    }
    // Two pieces of one triangle that have come together again are one.
    if (flat.items.size() == first + 2 && flat.items[first].index == flat.items.back().index) {
        flat.items.pop_back();
        flat.items.back().bounds = node.bounds;
        flat.nodes.resize(place + 1);
    }
    flat.nodes[place].count = static_cast<uint32_t>(flat.items.size()) - first;
}

}  // namespace

void LinkedBvh::join(uint32_t node, uint32_t left, uint32_t right) {
    nodes[node].bounds = unite(nodes[left].bounds, nodes[right].bounds);
    nodes[node].children = {left, right};
    nodes[node].height = 1 + std::max(nodes[left].height, nodes[right].height);
    nodes[left].parent = node;
    nodes[right].parent = node;
}

BinaryBvh flatten(const LinkedBvh& tree) {
    BinaryBvh flat;
    flat.nodes.reserve(tree.nodes.size());
    flat.items.reserve(tree.nodes.size() / 2 + 1);
    append(tree, tree.root, flat);
    return flat;
}

}  // namespace raypool::bvh
