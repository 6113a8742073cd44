#include "import/gltf/mesh_usage.hpp"

#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "import/gltf/footprint.hpp"
#include "import/gltf/instancing.hpp"
#include "import/gltf/primitives.hpp"
#include "import/gltf/targets.hpp"

namespace raypool::importer::gltf {
namespace {

// Found once for each of /meshes, since many nodes may hold a mesh of many primitives.
struct MeshTotals {
    uint64_t triangles = 0;
    PrimitiveBytes bytes;
    bool hasTargets = false;
    bool morphsAtRest = false;
};

std::vector<double> numbersIn(const Json& array) {
    std::vector<double> numbers(array.size());
    array.readNumbers(numbers);
    return numbers;
}

bool anyWeight(const Json& weights) {
    return std::ranges::any_of(numbersIn(weights), [](double weight) { return weight != 0; });
}

std::set<uint32_t> nodesWithAnimatedWeights(const Json& root) {
    std::set<uint32_t> nodes;
    for (const Json& clip : root["animations"].elements()) {
        for (const Json& channel : clip["channels"].elements()) {
            const std::optional<Target> target = readTarget(root, channel);
            if (target && target->property == scene::Property::Weights) nodes.insert(target->node);
        }
    }
    return nodes;
}

struct UsageFinder {
    Document& document;
    Report& report;
    const Json& root = document.root();
    const std::set<uint32_t> animated = nodesWithAnimatedWeights(root);
    MeshUsage usage{};
    std::map<uint32_t, MeshTotals> meshTotals;
    std::set<uint32_t> skins;
    uint64_t triangles = 0;
    uint64_t instances = 0;

    const MeshTotals& totalsOf(uint32_t index);
    void addShape(const ShapeKey& key, const Shape& shape, const Json& node);
    void addHolder(const PlacedNode& placed, const Json& node);
};

const MeshTotals& UsageFinder::totalsOf(uint32_t index) {
    const auto [entry, isNew] = meshTotals.try_emplace(index);
    MeshTotals& totals = entry->second;
    if (!isNew) return totals;
    const Json mesh = root["meshes"].element(index);
    const auto nameBytes = static_cast<double>(mesh["name"].textOr("").size());
    for (const Json& primitive : mesh["primitives"].elements()) {
        const uint64_t count = countTriangles(document, primitive, report);
        if (count == 0) continue;
        usage.primitives[index].push_back(primitive);
        const PrimitiveBytes bytes = primitiveBytes(document, primitive, count);
        totals.triangles += count;
        totals.bytes.mesh += bytes.mesh + nameBytes;
        totals.bytes.targets += bytes.targets;
        totals.hasTargets = totals.hasTargets || primitive["targets"].size() > 0;
    }
    totals.bytes.targets += static_cast<double>(sizeof(double) * mesh["weights"].size());
    totals.morphsAtRest = anyWeight(mesh["weights"]);
    return totals;
}

void UsageFinder::addShape(const ShapeKey& key, const Shape& shape, const Json& node) {
    usage.shapes.emplace(key, shape);
    const MeshTotals& totals = totalsOf(shape.mesh);
    checkTriangleCount(triangles += totals.triangles);
    // A deformed mesh is kept at rest too.
    const double copies = shape.skin || shape.morphingNode ? 2 : 1;
    document.expand(node["mesh"],
                    copies * totals.bytes.mesh + (shape.morphingNode ? totals.bytes.targets : 0));
    if (shape.skin && skins.insert(*shape.skin).second) {
        document.expand(node["skin"], skinBytes(document, root["skins"].element(*shape.skin)));
    }
}

void UsageFinder::addHolder(const PlacedNode& placed, const Json& node) {
    Shape shape{node["mesh"].indexInto(root["meshes"])};
    if (node["skin"]) shape.skin = node["skin"].indexInto(root["skins"]);
    const MeshTotals& totals = totalsOf(shape.mesh);
    if (totals.triangles == 0) return;

    const bool moves = animated.contains(placed.index);
    const bool morphs = node["weights"] ? anyWeight(node["weights"]) : totals.morphsAtRest;
    if (totals.hasTargets && (moves || morphs)) shape.morphingNode = placed.index;
    ShapeKey key{shape.mesh, shape.skin, std::nullopt};
    if (totals.hasTargets && (moves || node["weights"])) std::get<2>(key) = placed.index;
    if (!usage.shapes.contains(key)) addShape(key, shape, node);
    usage.holders.push_back({placed, key});

    const uint64_t parts = countCopies(document, node) * usage.primitives[shape.mesh].size();
    instances += parts;
    if (instances > limits::kInstances) {
        node.refuse("takes the scene past the limit of {} instances", limits::kInstances);
    }
    // Only its transform counts: instances have their own limit, which a small file may reach.
    auto bytes = static_cast<double>(parts * sizeof(glm::dmat4));
    for (const Json& values : copyAttributes(node).members()) {
        bytes += accessorBytes(document, values);
    }
    document.expand(node, bytes);
}

}  // namespace

MeshUsage findMeshUsage(Document& document, std::span<const PlacedNode> nodes, Report& report) {
    countViewsAndClips(document);
    UsageFinder finder{document, report};
    const Json& root = document.root();
    for (const PlacedNode& placed : nodes) {
        const Json node = root["nodes"].element(placed.index);
        if (node["mesh"]) finder.addHolder(placed, node);
        if (const Json camera = node["camera"]) {
            const std::string_view name = camera.lookUpIn(root["cameras"])["name"].textOr("");
            document.expand(camera, static_cast<double>(name.size()));
        }
    }
    return std::move(finder.usage);
}

std::vector<double> readWeights(const Json& root, const Json& node) {
    const Json own = node["weights"];
    return numbersIn(own ? own : node["mesh"].lookUpIn(root["meshes"])["weights"]);
}

}  // namespace raypool::importer::gltf
