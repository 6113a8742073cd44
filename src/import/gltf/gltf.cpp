#include "import/gltf/gltf.hpp"

#include <algorithm>

#include "import/gltf/animations.hpp"
#include "import/gltf/cameras.hpp"
#include "import/gltf/document.hpp"
#include "import/gltf/extensions.hpp"
#include "import/gltf/lamps.hpp"
#include "import/gltf/meshes.hpp"
#include "import/gltf/uri.hpp"
#include "scene/pose.hpp"

namespace raypool::importer::gltf {
namespace {

std::vector<std::filesystem::path> findSideFiles(Document& document) {
    std::vector<std::filesystem::path> files;
    for (const char* list : {"buffers", "images"}) {
        for (const Json& entry : document.root()[list].elements()) {
            const std::string_view uri = entry["uri"].textOr("data:");
            if (isDataUri(uri)) continue;
            SideFile file = document.uris().find(uri);
            if (file.found()) files.push_back(std::move(file.path));
        }
    }
    return files;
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
    const Survey survey = surveyScene(document, nodes, report);
    rig.clips = readClips(document, rig.nodes, report);
    const auto surfaces = readMeshes(document, survey, options.textures, imported, report);
    readCameras(root, nodes, imported, report);
    readLamps(root, nodes, imported, report);
    if (!rig.deformers.empty()) scene::pose(imported.world, rig);
    if (rig.clips.empty()) rig = {};
    loadImages(document, surfaces, imported, report);
    imported.sideFiles = findSideFiles(document);
    return imported;
}

}  // namespace raypool::importer::gltf
