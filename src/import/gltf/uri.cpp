#include "import/gltf/uri.hpp"

#include <modp_b64.h>
#include <uriparser/Uri.h>

#include <string>

#include "core/letters.hpp"
#include "import/messages.hpp"
#include "import/side_files.hpp"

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

std::string localName(std::string_view uri) {
    constexpr std::string_view kLocal = "file://";
    return percentDecoded(uri.starts_with(kLocal) ? uri.substr(kLocal.size()) : uri);
}

}  // namespace

bool isDataUri(std::string_view uri) {
    return lowerCase(uri.substr(0, 5)) == "data:";
}

std::optional<std::filesystem::path> findUri(const std::filesystem::path& folder,
                                             std::string_view uri) {
    return isDataUri(uri) ? std::nullopt : findSideFile(folder, localName(uri));
}

std::vector<uint8_t> readUri(const std::filesystem::path& folder, std::string_view uri) {
    if (isDataUri(uri)) return readDataUri(uri);

    const std::string name = localName(uri);
    if (name.find("://") != std::string::npos) {
        refuse("raypool reads only local files; download it and make the URI a relative path");
    }
    return readSideFile(folder, name);
}

}  // namespace raypool::importer::gltf
