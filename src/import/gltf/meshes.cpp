#include "import/gltf/meshes.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <map>

#include "import/gltf/animations.hpp"
#include "import/gltf/instancing.hpp"
#include "import/gltf/materials.hpp"
#include "import/gltf/primitives.hpp"
#include "scene/pose.hpp"

namespace raypool::importer::gltf {
namespace {

constexpr std::string_view kVariants = "KHR_materials_variants";

// What one primitive of a shape has become.
struct ShapePart {
    uint32_t mesh;  // in the world
    uint32_t material;
    bool skinned;
};

struct MeshReader {
    Document& document;
    bool withTextures;
    Imported& imported;
    Report& report;
    const Json& root = document.root();
    std::map<ShapeKey, std::vector<ShapePart>> parts;
    std::vector<Surface> surfaces;
    std::map<uint32_t, uint32_t> rigSkins;

    void readMaterialsBelow(uint32_t end);
    std::map<uint32_t, uint32_t> readMappings(const Json& primitive) const;
    uint32_t findSkin(uint32_t index);
    void readPart(const ShapeKey& key, const Shape& shape, const Json& json);
    void placeParts(std::span<const MeshUsage::Holder> holders);
};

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

void MeshReader::readPart(const ShapeKey& key, const Shape& shape, const Json& json) {
    const Json materials = root["materials"];
    const uint32_t material =
        json["material"] ? json["material"].indexInto(materials) : materials.size();
    readMaterialsBelow(material + 1);
    const std::map<uint32_t, uint32_t> mappings = readMappings(json);
    std::vector<const Surface*> worn{&surfaces[material]};
    for (const auto& [variant, other] : mappings) worn.push_back(&surfaces[other]);

    Primitive primitive(document, json, report);
    const Json whole = root["meshes"].element(shape.mesh);
    scene::Mesh mesh = primitive.readMesh(std::string(whole["name"].textOr(whole.place())), worn);
    if (mesh.triangles.empty()) return;
    const auto index = static_cast<uint32_t>(imported.world.meshes.size());
    for (const auto& [variant, other] : mappings) {
        imported.variants[variant].swaps.push_back({index, other});
    }

    scene::Deformable deformable;
    std::optional<uint32_t> skin;
    if (shape.morphingNode) deformable.targets = primitive.readTargets();
    if (shape.skin) {
        skin = findSkin(*shape.skin);
        deformable.influences = primitive.readInfluences(imported.rig.skins[*skin].size());
        if (deformable.influences.empty()) skin.reset();
    }
    parts[key].push_back({index, material, skin.has_value()});
    const scene::Shared<scene::Mesh>& base = imported.world.meshes.emplace_back(std::move(mesh));
    if (skin || !deformable.targets.empty()) {
        imported.rig.deformers.push_back(
            {index, base, shape.morphingNode.value_or(0), skin, std::move(deformable)});
    }
}

// Near the skins, if they are so far away that floats would round them by half a millimetre.
glm::dvec3 chooseSkinOrigin(const scene::Rig& rig) {
    constexpr double kFarMetres = 8192;
    if (rig.skins.empty()) return glm::dvec3(0.0);
    const glm::dvec3 joint =
        scene::placeNodes(rig.nodes, rig.parentsFirst)[rig.skins[0][0].node][3];
    return glm::length(joint) > kFarMetres ? joint : glm::dvec3(0.0);
}

void MeshReader::placeParts(std::span<const MeshUsage::Holder> holders) {
    scene::Rig& rig = imported.rig;
    rig.skinOrigin = chooseSkinOrigin(rig);
    if (rig.skinOrigin != glm::dvec3(0.0)) report.corrections.add("survey coordinates");
    const bool needsMounts = !rig.clips.empty() || scene::hidesNodes(rig);
    std::vector<scene::Instance>& instances = imported.world.instances;
    uint32_t object = 0;
    for (const auto& [node, shape] : holders) {
        const Json json = root["nodes"].element(node.index);
        const uint32_t first = object;
        for (const glm::dmat4& copy : readCopies(document, json)) {
            for (const auto& [mesh, material, skinned] : parts[shape]) {
                if (needsMounts) {
                    const auto index = static_cast<uint32_t>(instances.size());
                    rig.instances.push_back({index, node.index, copy, skinned});
                }
                const glm::dmat4 placed =
                    skinned ? glm::translate(copy, rig.skinOrigin) : node.worldFromNode * copy;
                instances.push_back({mesh, placed, object, /*isProp=*/false, material});
            }
            ++object;
        }
        const Json name = json["name"];
        imported.objects.push_back(
            {std::string(name.isText() ? name.text() : ""), first, object - first});
    }
}

}  // namespace

std::vector<Surface> readMeshes(Document& document, const MeshUsage& usage, bool withTextures,
                                Imported& imported, Report& report) {
    const Json& root = document.root();
    for (const Json& variant : root.extension(kVariants)["variants"].elements()) {
        imported.variants.push_back({std::string(variant["name"].text())});
    }
    MeshReader reader{document, withTextures, imported, report};
    reader.readMaterialsBelow(root["materials"].size());
    for (const auto& [key, shape] : usage.shapes) {
        if (const std::optional<uint32_t> node = shape.morphingNode) {
            imported.rig.nodes[*node].weights = readWeights(root, root["nodes"].element(*node));
        }
        for (const Json& primitive : usage.primitives.at(shape.mesh)) {
            reader.readPart(key, shape, primitive);
        }
    }
    reader.placeParts(usage.holders);
    return std::move(reader.surfaces);
}

}  // namespace raypool::importer::gltf
