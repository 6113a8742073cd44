#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "import/bitmaps.hpp"
#include "import/obj/library.hpp"

namespace raypool::importer::obj {

constexpr uint32_t kNoImage = ~0u;

// One map statement, with the number of its image.
struct Map {
    uint32_t image = kNoImage;
    MtlMap options;
};

struct MaterialMaps {
    Map color, alpha, emission, roughness, metallic, specular, sheen, normal;
    Map exponent;                 // multiplies Ns, where there is no map of roughness
    bool mayHoldHeights = false;  // of `normal`
    bool isTransparency = false;  // of `alpha`: white is clear
};

// Finds and numbers the image files, so that one with several names or uses is decoded once.
class MapFiles {
public:
    MapFiles(const Library& library, SideFiles& files) : library_(library), files_(files) {}

    // Sorts a material's maps by what they mean in its dialect, and reports those that are unread.
    MaterialMaps add(const MtlEntry& entry, Report& report);

    std::vector<ImageSource> sources;
    std::vector<std::filesystem::path> found;

private:
    SideFile find(const MtlFile& mtlFile, const MtlMap& map);
    Map add(const MtlEntry& entry, std::string_view key);

    const Library& library_;
    SideFiles& files_;
    std::map<std::string, uint32_t> numbers_;
};

// The image files that the library's materials name, whether or not a face uses them.
std::vector<std::filesystem::path> findMapFiles(const Library& library, SideFiles& files);

}  // namespace raypool::importer::obj
