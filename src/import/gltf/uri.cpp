#include "import/gltf/uri.hpp"

#include <modp_b64.h>
#include <uriparser/Uri.h>

#include <string>

#include "core/letters.hpp"
#include "core/limits.hpp"
#include "import/messages.hpp"

namespace raypool::importer::gltf {
namespace {

std::string percentDecoded(std::string_view encoded) {
    std::string text(encoded);
    text.resize(uriUnescapeInPlaceA(text.data()) - text.data());
    return text;
}

std::vector<uint8_t> readDataUri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos) refuse("the data URI has no comma");
    const std::string payload = percentDecoded(uri.substr(comma + 1));
    if (!lowerCase(uri.substr(0, comma)).ends_with(";base64")) {
        return {payload.begin(), payload.end()};
    }
    std::vector<uint8_t> bytes(modp_b64_decode_len(payload.size()));
    const size_t size =
        modp_b64_decode(reinterpret_cast<char*>(bytes.data()), payload.data(), payload.size());
    if (size > bytes.size()) refuse("the data URI is not valid base64");
    bytes.resize(size);
    return bytes;
}

}  // namespace

bool isDataUri(std::string_view uri) {
    return lowerCase(uri.substr(0, 5)) == "data:";
}

SideFile Uris::find(std::string_view uri, decltype(&SideFiles::findMoved) search) {
    constexpr std::string_view kLocal = "file://";
    if (lowerCase(uri.substr(0, kLocal.size())) == kLocal) uri.remove_prefix(kLocal.size());
    const std::string name = percentDecoded(uri);
    SideFile stated = files_.find(files_.sceneFolder(), name);
    if (!stated.absent()) return stated;
    // Some exporters encode nothing, not even a % in a file's name.
    SideFile other = name == uri ? stated : files_.find(files_.sceneFolder(), uri);
    if (other.absent()) other = (files_.*search)(files_.sceneFolder(), name);
    return other.absent() ? stated : other;
}

std::span<const uint8_t> Uris::buffer(std::string_view uri) {
    if (isDataUri(uri)) return embedded_.emplace_back(readDataUri(uri));
    const SideFile file = findBuffer(uri);
    if (!stored_.contains(file.realPath)) {
        stored_.emplace(file.realPath, file.read(limits::kSceneFileBytes, "a buffer"));
    }
    return stored_[file.realPath];
}

ImageSource Uris::image(std::string name, std::string_view uri) {
    if (!isDataUri(uri)) return imageInFile(std::string(uri), findImage(uri));
    return {std::move(name), [uri](Portion) { return readDataUri(uri); }};
}

}  // namespace raypool::importer::gltf
