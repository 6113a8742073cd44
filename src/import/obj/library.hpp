#pragma once

#include <tiny_obj_loader.h>

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "import/messages.hpp"
#include "import/side_files.hpp"

namespace raypool::importer::obj {

// A material as an MTL file states it.
struct MtlEntry {
    tinyobj::material_t values{};
    std::set<std::string, std::less<>> keywords;  // in lower case; they tell absent from zero
    std::filesystem::path folder;                 // of its MTL file

    bool has(std::string_view keyword) const { return keywords.contains(keyword); }
};

// The same as tidied statements, which take a small part of an entry's memory.
struct MtlText {
    std::string tidy;
    std::set<std::string, std::less<>> keywords;
    size_t file = 0;  // of the library's
};

struct Library {
    std::map<std::string, MtlText> materials;  // of two with one name, the first
    bool complete = true;                      // else a file could not be read
    std::vector<std::filesystem::path> files;

    MtlEntry parse(const MtlText& text) const;
};

// Reads the files that mtllib statements name. One that cannot be read is a warning.
Library readLibraries(SideFiles& files, std::span<const std::string> statements, Report& report);

}  // namespace raypool::importer::obj
