#include "import/gltf/meshes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/limits.hpp"
#include "import/gltf/animations.hpp"
#include "import/gltf/instancing.hpp"
#include "import/gltf/materials.hpp"
#include "import/gltf/primitives.hpp"

namespace raypool::importer::gltf {
namespace {

constexpr std::string_view kVariants = "KHR_materials_variants";

// One of /meshes as some nodes deform it. It becomes a scene::Mesh for each primitive that has
// triangles, which those nodes share.
struct Shape {
    struct Part {
        uint32_t mesh;  // in the world
        bool skinned;
    };
    std::optional<uint32_t> morphingNode;  // whose weights apply, if they can be other than 0
    std::vector<Json> primitives;
    std::vector<Part> parts;
};

// The mesh, the skin, and the node if it has weights that no other shares.
using ShapeKey = std::tuple<uint32_t, std::optional<uint32_t>, std::optional<uint32_t>>;

struct MeshReader {
    Document& document;
    bool withTextures;
    Imported& imported;
    Report& report;
    const Json& root = document.root();
    std::map<ShapeKey, Shape> shapes{};
    std::vector<std::pair<const PlacedNode*, const Shape*>> holders{};
    std::vector<Surface> surfaces{};
    std::map<uint32_t, uint32_t> rigSkins{};

    void survey(std::span<const PlacedNode> nodes);
    void readMaterialsBelow(uint32_t end);
    std::map<uint32_t, uint32_t> readMappings(const Json& primitive) const;
    uint32_t findSkin(uint32_t index);
    void readPart(const ShapeKey& key, const Json& json, Shape& shape);
    void placeParts();
};

std::set<uint32_t> nodesWithAnimatedWeights(const scene::Rig& rig) {
    std::set<uint32_t> nodes;
    for (const scene::Clip& clip : rig.clips) {
        for (const scene::Track& track : clip.tracks) {
            if (track.property == scene::Property::Weights) nodes.insert(track.node);
        }
    }
    return nodes;
}

// Finds the shapes that `nodes` hold, and checks their size before their buffers are read.
void MeshReader::survey(std::span<const PlacedNode> nodes) {
    const std::set<uint32_t> animated = nodesWithAnimatedWeights(imported.rig);
    uint64_t triangles = 0;
    uint64_t instances = 0;
    for (const PlacedNode& placed : nodes) {
        const Json node = root["nodes"].element(placed.index);
        if (!node["mesh"]) continue;
        const Json mesh = node["mesh"].lookUpIn(root["meshes"]);
        std::vector<double>& weights = imported.rig.nodes[placed.index].weights;
        const Json weightsJson = node["weights"] ? node["weights"] : mesh["weights"];
        document.expand(weightsJson, weightsJson.size() * sizeof(double));
        weights.resize(weightsJson.size());
        weightsJson.readNumbers(weights);

        const bool moves = animated.contains(placed.index);
        ShapeKey key;
        auto& [meshIndex, skin, owner] = key;
        meshIndex = node["mesh"].indexInto(root["meshes"]);
        if (node["skin"]) skin = node["skin"].indexInto(root["skins"]);
        if (moves || node["weights"]) owner = placed.index;
        const auto [entry, isNew] = shapes.try_emplace(key);
        Shape& shape = entry->second;
        if (isNew) {
            if (moves || std::ranges::count(weights, 0.0) < std::ssize(weights)) {
                shape.morphingNode = placed.index;
            }
            for (const Json& primitive : mesh["primitives"].elements()) {
                const uint64_t count = countTriangles(document, primitive, report);
                if (count > 0) shape.primitives.push_back(primitive);
                checkTriangleCount(triangles += count);
            }
        }
        if (shape.primitives.empty()) continue;
        holders.emplace_back(&placed, &shape);
        instances += countCopies(document, node) * shape.primitives.size();
        if (instances > limits::kInstances) {
            node.refuse("takes the scene past the limit of {} instances", limits::kInstances);
        }
    }
}

void MeshReader::readMaterialsBelow(uint32_t end) {
    for (auto next = static_cast<uint32_t>(surfaces.size()); next < end; ++next) {
        surfaces.push_back(
            readMaterial(root, root["materials"].element(next), withTextures, report));
        imported.world.materials.push_back(surfaces.back().material);
    }
}

// The material of each variant that names one.
std::map<uint32_t, uint32_t> MeshReader::readMappings(const Json& primitive) const {
    std::map<uint32_t, uint32_t> materials;
    for (const Json& mapping : primitive.extension(kVariants)["mappings"].elements()) {
        for (const Json& variant : mapping["variants"].elements()) {
            materials.emplace(variant.indexInto(root.extension(kVariants)["variants"]),
                              mapping["material"].indexInto(root["materials"]));
        }
    }
    return materials;
}

uint32_t MeshReader::findSkin(uint32_t index) {
    std::vector<scene::Skin>& skins = imported.rig.skins;
    const auto [entry, isNew] = rigSkins.try_emplace(index, skins.size());
    if (isNew) skins.push_back(readSkin(document, root["skins"].element(index)));
    return entry->second;
}

void MeshReader::readPart(const ShapeKey& key, const Json& json, Shape& shape) {
    const Json materials = root["materials"];
    const uint32_t material =
        json["material"] ? json["material"].indexInto(materials) : materials.size();
    readMaterialsBelow(material + 1);
    const std::map<uint32_t, uint32_t> mappings = readMappings(json);
    std::vector<const Surface*> worn{&surfaces[material]};
    for (const auto& [variant, other] : mappings) worn.push_back(&surfaces[other]);

    Primitive primitive(document, json, report);
    const Json whole = root["meshes"].element(std::get<0>(key));
    scene::Mesh mesh = primitive.readMesh(std::string(whole["name"].textOr(whole.place())), worn);
    if (mesh.triangles.empty()) return;
    mesh.material = material;
    const auto index = static_cast<uint32_t>(imported.world.meshes.size());
    for (const auto& [variant, other] : mappings) {
        imported.variants[variant].swaps.push_back({index, other});
    }

    scene::Deformer deformer{.mesh = index, .node = shape.morphingNode.value_or(0)};
    if (shape.morphingNode) deformer.targets = primitive.readTargets();
    if (const std::optional<uint32_t> fileSkin = std::get<1>(key)) {
        const uint32_t skin = findSkin(*fileSkin);
        deformer.influences = primitive.readInfluences(imported.rig.skins[skin].size());
        if (!deformer.influences.empty()) deformer.skin = skin;
    }
    shape.parts.push_back({index, deformer.skin.has_value()});
    if (deformer.skin || !deformer.targets.empty()) {
        deformer.base = mesh;
        imported.rig.deformers.push_back(std::move(deformer));
    }
    imported.world.meshes.push_back(std::move(mesh));
}

void MeshReader::placeParts() {
    std::vector<scene::Instance>& instances = imported.world.instances;
    uint32_t object = 0;
    for (const auto& [node, shape] : holders) {
        for (const glm::dmat4& copy : readCopies(document, root["nodes"].element(node->index))) {
            for (const auto& [mesh, skinned] : shape->parts) {
                // Joints alone place a skinned mesh.
                if (!skinned && !imported.rig.clips.empty()) {
                    const auto index = static_cast<uint32_t>(instances.size());
                    imported.rig.instances.push_back({index, node->index, copy});
                }
                instances.push_back({mesh, skinned ? copy : node->worldFromNode * copy, object});
            }
            ++object;
        }
    }
}

}  // namespace

std::vector<Surface> readMeshes(Document& document, std::span<const PlacedNode> nodes,
                                bool withTextures, Imported& imported, Report& report) {
    const Json& root = document.root();
    for (const Json& variant : root.extension(kVariants)["variants"].elements()) {
        imported.variants.push_back({std::string(variant["name"].text())});
    }
    MeshReader reader{document, withTextures, imported, report};
    reader.survey(nodes);
    reader.readMaterialsBelow(root["materials"].size());
    for (auto& [key, shape] : reader.shapes) {
        for (const Json& primitive : shape.primitives) reader.readPart(key, primitive, shape);
    }
    reader.placeParts();
    return std::move(reader.surfaces);
}

}  // namespace raypool::importer::gltf
