#include "import/obj/obj.hpp"

#include <map>

#include "import/obj/library.hpp"
#include "import/obj/maps.hpp"
#include "import/obj/materials.hpp"
#include "import/obj/meshes.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::obj {
namespace {

// A name that no library defines gets an empty entry, and so the default material.
MtlEntry findEntry(const Library& library, const std::string& name, Report& report) {
    const auto found = library.materials.find(name);
    if (found != library.materials.end()) return library.parse(found->second);
    // A library that failed has had its warning, and Blender writes "(null)" for no material.
    if (library.complete && !name.empty() && name != "(null)") {
        report.warnings.add("material {} is in no material library", inQuotes(name));
    }
    return {};
}

}  // namespace

Imported read(const std::filesystem::path& path, std::string_view content, const Options& options,
              Report& report) {
    Imported imported{.format = "OBJ"};
    checkSceneChoice(options.sceneIndex.value_or(0), imported.sceneCount);
    Polygons polygons = readPolygons(content, report);
    addSmoothNormals(polygons);
    SideFiles files(path, options.confine);
    const Library library = readLibraries(files, polygons.libraries, report);

    scene::World& world = imported.world;
    std::vector<MtlEntry> entries;  // one for each of the world's materials
    std::map<std::string, uint32_t> materialIndices;
    std::map<std::string, uint32_t> objects;
    for (const Part& part : polygons.parts) {
        scene::Mesh mesh = buildMesh(polygons, part);
        repairVertices(mesh, report);
        if (mesh.triangles.empty()) continue;

        const auto [index, isNew] = materialIndices.try_emplace(part.material, entries.size());
        if (isNew) {
            entries.push_back(findEntry(library, part.material, report));
            world.materials.push_back(
                lowerMaterial(part.material, entries.back(), !mesh.colors.empty(), report));
        }
        mesh.material = index->second;
        const uint32_t object = objects.try_emplace(part.name, objects.size()).first->second;
        world.instances.push_back(
            {.mesh = static_cast<uint32_t>(world.meshes.size()), .object = object});
        world.meshes.push_back(std::move(mesh));
    }
    if (options.textures) loadMaps(entries, files, world, report);
    for (const scene::Mesh& mesh : world.meshes) {
        const scene::Material& material = world.materials[mesh.material];
        if (!material.baseColorTexture || !mesh.uvs[0].empty()) continue;
        report.warnings.add("material {} has textures, but is on faces with no vt to place them",
                            inQuotes(material.name));
    }
    imported.sideFiles = findMapFiles(library, files);
    imported.sideFiles.insert(imported.sideFiles.end(), library.files.begin(), library.files.end());
    return imported;
}

}  // namespace raypool::importer::obj
