#include "import/gltf/gltf.hpp"

#include <algorithm>
#include <map>

#include "import/gltf/cameras.hpp"
#include "import/gltf/document.hpp"
#include "import/gltf/extensions.hpp"
#include "import/gltf/lamps.hpp"
#include "import/gltf/materials.hpp"
#include "import/gltf/nodes.hpp"
#include "import/gltf/primitives.hpp"
#include "import/gltf/textures.hpp"
#include "import/gltf/uri.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::gltf {
namespace {

// One of /meshes, which becomes a scene::Mesh for each primitive that has triangles.
struct UsedMesh {
    std::vector<Json> primitives;
    uint64_t triangles = 0;
    std::vector<uint32_t> parts;  // indices of World::meshes
};

using UsedMeshes = std::map<uint32_t, UsedMesh>;

// Finds the meshes that `nodes` hold, and checks their size before any buffer is read.
UsedMeshes surveyMeshes(const Document& document, std::span<const PlacedNode> nodes,
                        Report& report) {
    const Json meshes = document.root()["meshes"];
    UsedMeshes used;
    uint64_t placedTriangles = 0;
    for (const PlacedNode& placed : nodes) {
        const Json node = document.root()["nodes"].element(placed.index);
        if (!node["mesh"]) continue;
        if (node["skin"]) report.ignored.add("skins (meshes keep the pose they were modelled in)");
        const auto [entry, isNew] = used.try_emplace(node["mesh"].indexInto(meshes));
        UsedMesh& mesh = entry->second;
        if (isNew) {
            for (const Json& primitive : meshes.element(entry->first)["primitives"].elements()) {
                const uint64_t triangles = countTriangles(document, primitive, report);
                if (triangles > 0) mesh.primitives.push_back(primitive);
                mesh.triangles += triangles;
            }
        }
        placedTriangles += mesh.triangles;
        checkTriangleCount(placedTriangles);
    }
    return used;
}

// Materials keep the file's numbers, and the default one follows them if a primitive needs it.
std::vector<Surface> readMeshes(Document& document, UsedMeshes& used, bool withTextures,
                                scene::World& world, Report& report) {
    const Json& root = document.root();
    const Json materials = root["materials"];
    std::vector<Surface> surfaces;
    const auto readMaterialsBelow = [&](uint32_t end) {
        for (auto next = static_cast<uint32_t>(surfaces.size()); next < end; ++next) {
            surfaces.push_back(readMaterial(root, materials.element(next), withTextures, report));
        }
    };
    readMaterialsBelow(materials.size());

    for (auto& [index, mesh] : used) {
        const Json json = root["meshes"].element(index);
        for (const Json& primitive : mesh.primitives) {
            const Json reference = primitive["material"];
            const uint32_t material = reference ? reference.indexInto(materials) : materials.size();
            readMaterialsBelow(material + 1);
            scene::Mesh part = readPrimitive(document, primitive, surfaces[material], report);
            part.name = json["name"].textOr(json.place());
            part.material = material;
            repairVertices(part, report);
            if (part.triangles.empty()) continue;
            mesh.parts.push_back(static_cast<uint32_t>(world.meshes.size()));
            world.meshes.push_back(std::move(part));
        }
    }
    for (const Surface& surface : surfaces) world.materials.push_back(surface.material);
    return surfaces;
}

std::vector<scene::Instance> placeMeshes(const Json& root, std::span<const PlacedNode> nodes,
                                         const UsedMeshes& used) {
    std::vector<scene::Instance> instances;
    uint32_t object = 0;
    for (const PlacedNode& node : nodes) {
        const Json reference = root["nodes"].element(node.index)["mesh"];
        if (!reference) continue;
        for (const uint32_t part : used.at(reference.indexInto(root["meshes"])).parts) {
            instances.push_back({part, node.worldFromNode, object});
        }
        ++object;
    }
    return instances;
}

std::vector<std::filesystem::path> findSideFiles(const Document& document) {
    std::vector<std::filesystem::path> files;
    for (const char* list : {"buffers", "images"}) {
        for (const Json& entry : document.root()[list].elements()) {
            if (auto file = findUri(document.folder(), entry["uri"].textOr("data:"))) {
                files.push_back(std::move(*file));
            }
        }
    }
    return files;
}

}  // namespace

Imported read(const std::filesystem::path& path, std::span<const uint8_t> content,
              const Options& options, Report& report) {
    Document document(path, content);
    const Json& root = document.root();
    checkExtensions(root, report);
    if (root["animations"].size() > 0) report.ignored.add("animations");

    const Json scenes = root["scenes"];
    Imported imported{.format = "glTF", .sceneCount = std::max(scenes.size(), 1u)};
    if (options.sceneIndex) {
        checkSceneChoice(*options.sceneIndex, imported.sceneCount);
        imported.sceneIndex = *options.sceneIndex;
    } else if (root["scene"]) {
        imported.sceneIndex = root["scene"].indexInto(scenes);
    }

    const auto nodes = placeNodes(root["nodes"], scenes.element(imported.sceneIndex));
    UsedMeshes meshes = surveyMeshes(document, nodes, report);
    scene::World& world = imported.world;
    const auto surfaces = readMeshes(document, meshes, options.textures, world, report);
    world.instances = placeMeshes(root, nodes, meshes);
    world.cameras = readCameras(root, nodes, report);
    readLamps(root, nodes, imported, report);
    imported.rig = {};
    loadImages(document, surfaces, imported, report);
    imported.sideFiles = findSideFiles(document);
    return imported;
}

}  // namespace raypool::importer::gltf
