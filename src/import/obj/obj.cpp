#include "import/obj/obj.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <map>
#include <set>

#include "import/obj/map_files.hpp"
#include "import/obj/maps.hpp"
#include "import/obj/materials.hpp"
#include "import/obj/meshes.hpp"
#include "import/obj/normals.hpp"
#include "import/obj/statements.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::obj {
namespace {

constexpr std::string_view kOddNames = "OBJ names with a #, a final backslash or two spellings";

std::string plainName(std::string_view name) {
    return std::string(unquoted(nameBefore(Comment::Possible, name)));
}

// Adds each material to the world when a part first uses it.
struct MaterialTable {
    const Library& library;
    bool hasUsemtl;
    scene::World& world;
    Report& report;
    std::vector<const MtlEntry*> entries;  // of the world's materials; null for the default
    std::map<std::string, uint32_t> indices;
    std::set<std::string> plainNames;

    const MtlEntry* findEntry(const std::string& name);
    uint32_t indexOf(const std::string& name, bool hasVertexColors);
};

const MtlEntry* MaterialTable::findEntry(const std::string& name) {
    if (const MtlEntry* entry = library.find(name)) {
        if (plainName(entry->mtl.name) != plainName(name)) report.corrections.add(kOddNames);
        return entry;
    }
    if (!hasUsemtl && library.materials.size() == 1) {
        report.corrections.add("an OBJ with no usemtl");
        return &library.materials.begin()->second;
    }
    if (!hasUsemtl && !library.materials.empty()) {
        report.warnings.add("no usemtl chooses among the {} materials", library.materials.size());
    }
    // A library that failed has had its warning, and Blender writes "(null)" for no material.
    if (library.complete && !plainName(name).empty() && name != "(null)") {
        report.warnings.add("material {} is in no material library", inQuotes(name));
    }
    return nullptr;
}

uint32_t MaterialTable::indexOf(const std::string& name, bool hasVertexColors) {
    const MtlEntry* entry = findEntry(name);
    const std::string key = entry ? entry->mtl.name : plainName(name);
    const auto [index, isNew] = indices.try_emplace(key, entries.size());
    if (!isNew) return index->second;
    if (!plainNames.insert(plainName(key)).second || key.ends_with('\\')) {
        report.corrections.add(kOddNames);
    }
    entries.push_back(entry);
    scene::Material& material = world.materials.emplace_back(
        entry
            ? lowerMaterial(entry->mtl, library.files[entry->file].dialect, hasVertexColors, report)
            : lowerMaterial({}, {}, hasVertexColors, report));
    material.name = key.empty() ? "default" : nameBefore(Comment::Sure, key);
    return index->second;
}

void addParts(const Polygons& polygons, MaterialTable& materials, std::vector<NamedObjects>& names,
              Report& report) {
    scene::World& world = materials.world;
    std::map<std::string, uint32_t> objects;
    std::set<std::string> plainNames;
    for (const Part& part : polygons.parts) {
        scene::Mesh mesh = buildMesh(polygons, part);
        repairVertices(mesh, report);
        if (mesh.triangles.empty()) continue;
        const uint32_t material = materials.indexOf(part.material, !mesh.colors.empty());
        const auto [object, isNew] = objects.try_emplace(part.name, objects.size());
        if (isNew)
            names.push_back({std::string(nameBefore(Comment::Sure, part.name)), object->second, 1});
        if (isNew &&
            (!plainNames.insert(plainName(part.name)).second || part.name.ends_with('\\'))) {
            report.corrections.add(kOddNames);
        }
        world.instances.push_back(
            {.mesh = static_cast<uint32_t>(world.meshes.size()),
             .worldFromObject = glm::translate(glm::dmat4(1.0), polygons.origin),
             .object = object->second,
             .material = material});
        world.meshes.emplace_back(std::move(mesh));
    }
}

void warnOfUnseenMaterials(const scene::World& world, Report& report) {
    for (const scene::Instance& part : world.instances) {
        const scene::Material& material = world.materials[part.material];
        if (material.baseColor.a == 0) {
            report.warnings.add("material {} is invisible, having d 0 or Tr 1; d 1 makes it opaque",
                                inQuotes(material.name));
        }
        if (!material.baseColorTexture || !world.meshes[part.mesh]->uvs[0].empty()) continue;
        report.warnings.add("material {} has textures, but is on faces with no vt to place them",
                            inQuotes(material.name));
    }
}

}  // namespace

Imported read(const std::filesystem::path& path, std::string_view content, const Options& options,
              Report& report) {
    Imported imported{.format = "OBJ"};
    checkSceneChoice(options.sceneIndex.value_or(0), imported.sceneCount);
    Polygons polygons = readPolygons(content, report);
    addSmoothNormals(polygons, report);
    const Remarks ofGeometry = report.corrections;

    SideFiles files(path, options);
    const Library library = readLibraries(files, polygons, headerOf(content), report);
    const bool hasUsemtl = std::ranges::any_of(
        polygons.parts, [](const Part& part) { return !part.material.empty(); });
    MaterialTable materials{library, hasUsemtl, imported.world, report};
    addParts(polygons, materials, imported.objects, report);
    if (options.textures) {
        loadMaps(library, materials.entries, files, imported.world, report);
    } else {
        report.corrections = ofGeometry;  // clay shows no material
    }
    warnOfUnseenMaterials(imported.world, report);
    imported.sideFiles = findMapFiles(library, files);
    for (const MtlFile& file : library.files) imported.sideFiles.push_back(file.path);
    return imported;
}

}  // namespace raypool::importer::obj
