#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "import/bitmaps.hpp"
#include "import/side_files.hpp"

namespace raypool::importer::gltf {

bool isDataUri(std::string_view uri);

// Reads one scene's URIs: data URIs and local files. It never reaches the network.
class Uris {
public:
    Uris(const std::filesystem::path& scene, const Options& options) : files_(scene, options) {}

    // Of a URI that is not a data URI. A file that is not there is sought where it may have moved.
    SideFile findBuffer(std::string_view uri) { return find(uri, &SideFiles::findMoved); }
    SideFile findImage(std::string_view uri) { return find(uri, &SideFiles::findMovedImage); }

    // The bytes last as long as this object, and a file is held once however many buffers name it.
    // Throws InvalidInput with the reason; the caller adds the name.
    std::span<const uint8_t> buffer(std::string_view uri);

    // `name` stands for a data URI in messages. `uri` must outlive the result.
    ImageSource image(std::string name, std::string_view uri);

private:
    SideFile find(std::string_view uri, decltype(&SideFiles::findMoved) search);

    SideFiles files_;
    std::deque<std::vector<uint8_t>> embedded_;
    std::map<std::filesystem::path, std::vector<uint8_t>> stored_;
};

}  // namespace raypool::importer::gltf
