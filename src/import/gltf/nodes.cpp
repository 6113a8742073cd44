#include "import/gltf/nodes.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <optional>

#include "core/limits.hpp"
#include "scene/pose.hpp"

namespace raypool::importer::gltf {
namespace {

glm::dmat4 readMatrix(const Json& json) {
    glm::dmat4 matrix(1.0);
    json.readNumbers({&matrix[0].x, 16});
    // Exporters that invert matrices in single precision leave some rounding in the last row.
    constexpr double kRounding = 1e-4;
    const glm::dvec4 affineRow(0, 0, 0, 1);
    if (glm::distance(glm::row(matrix, 3), affineRow) > kRounding) {
        json.refuse("is not affine: in column-major order, its last row must be 0, 0, 0, 1");
    }
    return glm::row(matrix, 3, affineRow);
}

scene::Node readNode(const Json& json, std::optional<uint32_t> parent) {
    scene::Node node{parent};
    node.translation = json["translation"].vectorOr(node.translation);
    node.rotation = json["rotation"].vectorOr(node.rotation);
    node.scale = json["scale"].vectorOr(node.scale);
    if (json["matrix"]) node.matrix = readMatrix(json["matrix"]);
    // Some exporters write the default beside the parts that they animate.
    if (node.matrix == glm::dmat4(1.0)) node.matrix.reset();
    node.visible = json.extension("KHR_node_visibility")["visible"].flagOr(true);
    return node;
}

struct Family {
    std::optional<uint32_t> parent;
    std::vector<uint32_t> children;
};

std::vector<Family> readFamilies(const Json& nodes) {
    std::vector<Family> families(nodes.size());
    for (uint32_t node = 0; node < families.size(); ++node) {
        for (const Json& reference : nodes.element(node)["children"].elements()) {
            const uint32_t child = reference.indexInto(nodes);
            if (const std::optional<uint32_t> parent = families[child].parent) {
                reference.refuse("gives /nodes/{} a second parent after /nodes/{}", child, *parent);
            }
            families[child].parent = node;
            families[node].children.push_back(child);
        }
    }
    return families;
}

// `roots` and all below them, parents first. A queue, since chains can be deeper than the stack.
std::vector<uint32_t> withDescendants(std::span<const Family> families,
                                      std::vector<uint32_t> roots) {
    std::vector<uint32_t> order = std::move(roots);
    for (size_t i = 0; i < order.size(); ++i) {
        const std::vector<uint32_t>& children = families[order[i]].children;
        order.insert(order.end(), children.begin(), children.end());
    }
    return order;
}

// With one parent each, the nodes that no root reaches are in a cycle or below one.
std::vector<uint32_t> allNodesParentsFirst(std::span<const Family> families) {
    std::vector<uint32_t> roots;
    for (uint32_t node = 0; node < families.size(); ++node) {
        if (!families[node].parent) roots.push_back(node);
    }
    std::vector<uint32_t> order = withDescendants(families, std::move(roots));
    if (order.size() == families.size()) return order;

    std::vector<bool> reached(families.size());
    for (const uint32_t node : order) reached[node] = true;
    auto node =
        static_cast<uint32_t>(std::find(reached.begin(), reached.end(), false) - reached.begin());
    while (!reached[node]) {
        reached[node] = true;
        node = families[node].parent.value_or(node);
    }
    refuse("/nodes/{} is its own ancestor: the nodes form a cycle", node);
}

void checkNesting(std::span<const Family> families, std::span<const uint32_t> parentsFirst) {
    std::vector<uint32_t> levels(families.size(), 1);
    for (const uint32_t node : parentsFirst) {
        if (const std::optional<uint32_t> parent = families[node].parent) {
            levels[node] += levels[*parent];
        }
        if (levels[node] > limits::kNodeLevels) {
            refuse("/nodes/{} is nested past the limit of {} levels", node, limits::kNodeLevels);
        }
    }
}

std::vector<uint32_t> readRoots(const Json& nodes, const Json& scene,
                                std::span<const Family> families) {
    std::vector<uint32_t> roots;
    std::vector<bool> listed(families.size());
    for (const Json& reference : scene["nodes"].elements()) {
        const uint32_t root = reference.indexInto(nodes);
        if (const std::optional<uint32_t> parent = families[root].parent) {
            reference.refuse("must be a root, but /nodes/{} is a child of /nodes/{}", root,
                             *parent);
        }
        if (listed[root]) reference.refuse("lists /nodes/{} a second time", root);
        listed[root] = true;
        roots.push_back(root);
    }
    return roots;
}

}  // namespace

std::vector<PlacedNode> readNodes(const Json& nodes, const Json& scene, scene::Rig& rig) {
    const std::vector<Family> families = readFamilies(nodes);
    rig.parentsFirst = allNodesParentsFirst(families);
    checkNesting(families, rig.parentsFirst);
    std::vector<uint32_t> order =
        scene ? withDescendants(families, readRoots(nodes, scene, families)) : rig.parentsFirst;
    for (uint32_t node = 0; node < families.size(); ++node) {
        rig.nodes.push_back(readNode(nodes.element(node), families[node].parent));
    }
    const std::vector<glm::dmat4> worldFromNode = scene::placeNodes(rig.nodes, rig.parentsFirst);

    std::ranges::sort(order);
    std::vector<PlacedNode> placed;
    placed.reserve(order.size());
    for (const uint32_t node : order) placed.push_back({node, worldFromNode[node]});
    return placed;
}

}  // namespace raypool::importer::gltf
