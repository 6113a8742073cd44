#include "import/obj/library.hpp"

#include <algorithm>
#include <set>

#include "core/letters.hpp"
#include "core/limits.hpp"
#include "import/file_names.hpp"
#include "import/obj/statements.hpp"
#include "import/text.hpp"

namespace raypool::importer::obj {
namespace {

namespace fs = std::filesystem;

std::string nameWithout(Comment comment, std::string_view name) {
    return std::string(unquoted(nameBefore(comment, name)));
}

// Exporters do not always spell a name alike in both files.
std::string looseName(std::string_view name) {
    std::string loose = lowerCase(nameWithout(Comment::Possible, name));
    std::ranges::replace(loose, ' ', '_');
    return loose;
}

// One statement may name several files, and each name may hold spaces. So a name ends at ".mtl".
std::vector<std::string> libraryNames(std::string_view statement) {
    std::vector<std::string> names;
    const char* start = statement.data();
    while (!statement.empty()) {
        const std::string word = lowerCase(takeWord(statement));
        if (!word.ends_with(".mtl") && !word.ends_with(".mtl\"") && !statement.empty()) continue;
        const std::string_view name = trimmed({start, statement.data()});
        if (!names.empty() && name.starts_with('#')) break;
        names.emplace_back(unquoted(name));
        start = statement.data();
    }
    return names;
}

// "chair" of both "old/chair.mtl" and MeshLab's "chair.obj.mtl".
std::string modelStemOf(std::string_view libraryName) {
    const std::vector<fs::path> steps = stepsOf(libraryName);
    const fs::path stem = steps.empty() ? "" : steps.back().stem();
    return (folded(stem.extension()) == ".obj" ? stem.stem() : stem).string();
}

// The MTL file that is named after the OBJ, or else the only one beside the only OBJ.
SideFile findNamesake(SideFiles& files) {
    std::vector<fs::path> names{files.scene().stem() += ".mtl", files.scene().filename() += ".mtl"};
    const std::vector<fs::path> all = files.namesBesideScene(".mtl");
    if (all.size() == 1 && files.namesBesideScene(".obj").size() == 1) names.push_back(all[0]);
    for (const fs::path& name : names) {
        SideFile file = files.find(files.sceneFolder(), name.string());
        if (!file.found()) continue;
        file.state = SideFile::State::Renamed;
        return file;
    }
    return {};
}

struct LibraryReader {
    SideFiles& files;
    std::string_view objHeader;
    Report& report;
    Library library{};
    std::set<fs::path> realPaths;

    void add(const SideFile& file, const std::string& name);
    void addMaterials(const SideFile& file, const std::string& name, std::string_view text);
};

void LibraryReader::addMaterials(const SideFile& file, const std::string& name,
                                 std::string_view text) {
    std::vector<MtlMaterial> materials = readMtl(text, file.path.filename().string(), report);
    library.files.push_back({file.path, identifyDialect(headerOf(text), objHeader, materials),
                             file.state == SideFile::State::Renamed ? modelStemOf(name) : ""});
    for (MtlMaterial& material : materials) {
        const std::string key = material.name;
        library.aliases.try_emplace(nameWithout(Comment::Sure, key), key);
        library.aliases.try_emplace(looseName(key), key);
        library.materials.try_emplace(key, MtlEntry{std::move(material), library.files.size() - 1});
    }
}

void LibraryReader::add(const SideFile& file, const std::string& name) try {
    if (file.found() && !realPaths.insert(file.realPath).second) return;
    std::vector<uint8_t> bytes;
    try {
        bytes = file.read(limits::kMtlBytes, "an MTL file");
    } catch (const PastLimit&) {
        throw;
    } catch (const Error& error) {
        report.warnings.add("material library {} is left out: {}", inQuotes(name), error.what());
        library.complete = false;
        return;
    }
    addMaterials(file, name, asText(bytes));
    file.reportUse(name, report);
} catch (const Error& error) {
    refuse("material library {}: {}", inQuotes(name), error.what());
}

// The library of an OBJ whose own was not found. It is a guess, so it must define some material
// that the faces use, and its faults are not the scene's.
std::optional<Library> readNamesake(SideFiles& files, const Polygons& polygons,
                                    std::string_view objHeader, const std::string& name,
                                    Report& report) try {
    const SideFile file = findNamesake(files);
    if (!file.found()) return std::nullopt;
    Report trial = report;
    LibraryReader reader{files, objHeader, trial};
    reader.add(file, name);
    const auto isNameless = [](const Part& part) { return part.material.empty(); };
    const auto isDefined = [&](const Part& part) { return reader.library.find(part.material); };
    const bool suits = std::ranges::all_of(polygons.parts, isNameless)
                           ? !polygons.libraries.empty() && reader.library.materials.size() == 1
                           : std::ranges::any_of(polygons.parts, isDefined);
    if (!suits) return std::nullopt;
    report = std::move(trial);
    return std::move(reader.library);
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

const MtlEntry* Library::find(const std::string& name) const {
    for (const std::string& spelling : {name, nameWithout(Comment::Sure, name),
                                        nameWithout(Comment::Possible, name), looseName(name)}) {
        if (const auto own = materials.find(spelling); own != materials.end()) return &own->second;
        const auto alias = aliases.find(spelling);
        if (alias != aliases.end()) return &materials.at(alias->second);
    }
    return nullptr;
}

Library readLibraries(SideFiles& files, const Polygons& polygons, std::string_view objHeader,
                      Report& report) {
    std::vector<std::pair<std::string, SideFile>> named;
    std::set<std::string> names;
    for (const std::string& statement : polygons.libraries) {
        for (const std::string& name : libraryNames(statement)) {
            if (!names.insert(name).second) continue;
            const SideFile stated = files.find(files.sceneFolder(), name);
            const SideFile moved =
                stated.absent() ? files.findMoved(files.sceneFolder(), name) : stated;
            named.emplace_back(name, moved.found() ? moved : stated);
        }
    }
    if (std::ranges::all_of(named, [](const auto& entry) { return entry.second.absent(); })) {
        const std::string name = named.empty() ? "mtllib" : named.front().first;
        std::optional<Library> namesake = readNamesake(files, polygons, objHeader, name, report);
        if (namesake) return std::move(*namesake);
    }
    LibraryReader reader{files, objHeader, report};
    for (const auto& [name, file] : named) reader.add(file, name);
    return std::move(reader.library);
}

}  // namespace raypool::importer::obj
