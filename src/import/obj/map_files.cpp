#include "import/obj/map_files.hpp"

namespace raypool::importer::obj {
namespace {

// "statue/statue_0.jpg" for "scan/scan_0.jpg", if the model was "scan" and is "statue".
std::string renamedWithModel(std::string name, const std::string& from, const std::string& to) {
    if (from.empty()) return name;
    for (size_t at = 0; (at = name.find(from, at)) != std::string::npos;) {
        const bool beginsStep = at == 0 || name[at - 1] == '/' || name[at - 1] == '\\';
        if (beginsStep) name.replace(at, from.size(), to);
        at += beginsStep ? to.size() : 1;
    }
    return name;
}

}  // namespace

SideFile MapFiles::find(const MtlFile& mtlFile, const MtlMap& map) {
    const std::filesystem::path folder = mtlFile.path.parent_path();
    SideFile stated = files_.find(folder, map.file);
    if (stated.absent() && folder != files_.sceneFolder()) {
        SideFile besideObj = files_.find(files_.sceneFolder(), map.file);
        if (!besideObj.absent()) return besideObj;
    }
    if (!stated.absent()) return stated;

    const std::string& name = map.fileWithHash.empty() ? map.file : map.fileWithHash;
    SideFile other = name == map.file ? SideFile{} : files_.find(folder, name);
    if (other.state == SideFile::State::Forbidden) return other;
    if (name != map.file) other = files_.findMoved(folder, name);
    if (!other.found()) other = files_.findMovedImage(folder, map.file);
    if (other.found()) return other;

    const std::string renamed =
        renamedWithModel(map.file, mtlFile.formerStem, files_.scene().stem().string());
    if (renamed != map.file) other = files_.findMoved(folder, renamed);
    if (!other.found()) return stated;
    other.state = SideFile::State::Renamed;
    return other;
}

Map MapFiles::add(const MtlEntry& entry, std::string_view key) {
    const auto statement = entry.mtl.maps.find(key);
    if (statement == entry.mtl.maps.end()) return {};
    const MtlMap& map = statement->second;
    SideFile file = find(library_.files[entry.file], map);
    // A name that was not found is kept apart from real paths, which are absolute.
    const auto [number, isNew] = numbers_.try_emplace(
        file.found() ? file.realPath.string() : "?" + map.file, sources.size());
    if (isNew && file.found()) found.push_back(file.path);
    if (isNew) sources.push_back(imageInFile(map.file, std::move(file)));
    return {number->second, map};
}

MaterialMaps MapFiles::add(const MtlEntry& entry, Report& report) {
    const MtlMaterial& mtl = entry.mtl;
    // Blender writes its roughness as map_Ns, and its metallic as map_refl.
    const bool blender = library_.files[entry.file].dialect.writer == Dialect::Writer::Blender;
    const std::string_view roughness = blender && !mtl.has("map_pr") ? "map_ns" : "map_pr";
    const std::string_view metallic = blender && !mtl.has("map_pm") ? "refl" : "map_pm";
    const std::string_view normal = mtl.has("norm") ? "norm" : mtl.has("bump") ? "bump" : "disp";
    const std::string_view alpha = mtl.has("map_d") ? "map_d" : "map_tr";
    const bool scalesNs = !blender && mtl.has("ns") && !mtl.has("pr") && !mtl.has("map_pr");

    const auto ignore = [&](std::string_view key, bool isRead, std::string_view meaning) {
        if (mtl.has(key) && !isRead) report.ignored.add("{}", meaning);
    };
    ignore("map_ns", blender || scalesNs, "shininess maps (map_Ns) with no Ns to scale");
    ignore("disp", normal == "disp", "displacement maps beside bump or normal maps");
    ignore("refl", blender, "reflection maps");
    ignore("decal", false, "decals");
    return {add(entry, "map_kd"),  add(entry, alpha),    add(entry, "map_ke"),
            add(entry, roughness), add(entry, metallic), add(entry, "map_ks"),
            add(entry, "map_ps"),  add(entry, normal),   scalesNs ? add(entry, "map_ns") : Map{},
            normal != "norm",      alpha == "map_tr"};
}

std::vector<std::filesystem::path> findMapFiles(const Library& library, SideFiles& files) {
    MapFiles named(library, files);
    Report unused;
    for (const auto& [name, entry] : library.materials) named.add(entry, unused);
    return named.found;
}

}  // namespace raypool::importer::obj
