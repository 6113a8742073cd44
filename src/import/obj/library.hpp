#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "import/obj/dialect.hpp"
#include "import/obj/polygons.hpp"
#include "import/side_files.hpp"

namespace raypool::importer::obj {

struct MtlFile {
    std::filesystem::path path;
    Dialect dialect;
    std::string formerStem;  // of the model, if this file was renamed along with it
};

struct MtlEntry {
    MtlMaterial mtl;
    size_t file = 0;  // of the library's
};

// The materials of all the MTL files that an OBJ names.
struct Library {
    std::vector<MtlFile> files;
    std::map<std::string, MtlEntry> materials;   // of two with one name, the first
    std::map<std::string, std::string> aliases;  // from their names as loosely spelled
    bool complete = true;                        // else a file could not be read

    // The material that a usemtl statement means, or null. Either name may carry a comment.
    const MtlEntry* find(const std::string& name) const;
};

// Reads the files that mtllib statements name. One that cannot be read is a warning.
Library readLibraries(SideFiles& files, const Polygons& polygons, std::string_view objHeader,
                      Report& report);

}  // namespace raypool::importer::obj
