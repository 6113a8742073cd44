#include "import/gltf/gltf.hpp"

#include <algorithm>

#include "import/gltf/animations.hpp"
#include "import/gltf/cameras.hpp"
#include "import/gltf/document.hpp"
#include "import/gltf/extensions.hpp"
#include "import/gltf/lights.hpp"
#include "import/gltf/meshes.hpp"
#include "import/gltf/uri.hpp"
#include "scene/pose.hpp"

namespace raypool::importer::gltf {
namespace {

std::vector<std::filesystem::path> findSideFiles(Document& document, Report& report) {
    std::vector<std::filesystem::path> files;
    for (const std::string_view list : {"buffers", "images"}) {
        for (const Json& entry : document.root()[list].elements()) {
            const std::string_view uri = entry["uri"].textOr("data:");
            if (isDataUri(uri)) continue;
            const bool isBuffer = list == "buffers";
            SideFile file =
                isBuffer ? document.uris().findBuffer(uri) : document.uris().findImage(uri);
            if (isBuffer) file.reportUse(uri, report);  // an image tells of itself, if it is read
            if (file.found()) files.push_back(std::move(file.path));
        }
    }
    return files;
}

// Deforms and hides what the file says to, and drops the rig if nothing is animated.
void settle(scene::World& world, scene::Rig& rig, Report& report) {
    if (scene::hidesNodes(rig)) {
        rig.whenAllVisible = {world.instances, world.lights};
    }
    const size_t parts = world.instances.size() + world.lights.size();
    if (!rig.deformers.empty() || rig.whenAllVisible) scene::putToRest(world, rig);
    if (world.instances.size() + world.lights.size() < parts) {
        report.corrections.add("hidden nodes");
    }
    if (rig.clips.empty()) rig = {};
}

}  // namespace

Imported read(const std::filesystem::path& path, std::span<const uint8_t> content,
              const Options& options, Report& report) {
    Document document(path, content, options);
    const Json& root = document.root();
    checkExtensions(root, report);

    const Json scenes = root["scenes"];
    Imported imported{.format = "glTF", .sceneCount = std::max(scenes.size(), 1u)};
    if (options.sceneIndex) {
        checkSceneChoice(*options.sceneIndex, imported.sceneCount);
        imported.sceneIndex = *options.sceneIndex;
    } else if (root["scene"]) {
        imported.sceneIndex = root["scene"].indexInto(scenes);
    }

    scene::Rig& rig = imported.rig;
    const auto nodes = readNodes(root["nodes"], scenes.element(imported.sceneIndex), rig);
    const MeshUsage usage = findMeshUsage(document, nodes, report);
    rig.clips = readClips(document, rig.nodes, report);
    const auto surfaces = readMeshes(document, usage, options.textures, imported, report);
    readCameras(root, nodes, imported, report);
    readLights(root, nodes, imported, report);
    settle(imported.world, rig, report);
    loadImages(document, surfaces, imported, report);
    imported.sideFiles = findSideFiles(document, report);
    if (const Json name = root["asset"]["generator"]; name.isText())
        imported.generator = name.text();
    return imported;
}

}  // namespace raypool::importer::gltf
