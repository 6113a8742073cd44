#include "import/gltf/nodes.hpp"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/quaternion.hpp>
#include <optional>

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

glm::dmat4 readParentFromNode(const Json& node) {
    if (node["matrix"]) return readMatrix(node["matrix"]);
    const glm::dvec4 xyzw = node["rotation"].vectorOr(glm::dvec4(0, 0, 0, 1));
    const glm::dvec3 scale = node["scale"].vectorOr(glm::dvec3(1.0));
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(xyzw.w, glm::dvec3(xyzw))));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = glm::dvec4(node["translation"].vectorOr(glm::dvec3(0.0)), 1.0);
    return matrix;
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

std::vector<PlacedNode> placeNodes(const Json& nodes, const Json& scene) {
    const std::vector<Family> families = readFamilies(nodes);
    std::vector<uint32_t> order = allNodesParentsFirst(families);
    if (scene) order = withDescendants(families, readRoots(nodes, scene, families));

    std::vector<glm::dmat4> worldFromNode(families.size());
    for (const uint32_t node : order) {
        const std::optional<uint32_t> parent = families[node].parent;
        const glm::dmat4 parentFromNode = readParentFromNode(nodes.element(node));
        worldFromNode[node] = parent ? worldFromNode[*parent] * parentFromNode : parentFromNode;
    }

    std::ranges::sort(order);
    std::vector<PlacedNode> placed;
    placed.reserve(order.size());
    for (const uint32_t node : order) placed.push_back({node, worldFromNode[node]});
    return placed;
}

}  // namespace raypool::importer::gltf
