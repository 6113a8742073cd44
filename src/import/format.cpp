#include "import/format.hpp"

#include <array>

#include "core/letters.hpp"
#include "import/messages.hpp"
#include "import/text.hpp"

namespace raypool::importer {
namespace {

struct Signature {
    std::string_view start;
    std::string_view description;
};

constexpr std::string_view kConvert = "raypool reads glTF 2.0 (.gltf, .glb) and OBJ (.obj)";

constexpr std::array kOtherFormats = std::to_array<Signature>({
    {"Kaydara FBX", "an FBX file"},
    {"; FBX", "an FBX file"},
    {"BLENDER", "a Blender project"},
    {"PXR-USDC", "a USD file"},
    {"#usda", "a USD file"},
    {"ply\n", "a PLY file"},
    {"ply\r", "a PLY file"},
    {"solid ", "an STL file"},
    {"PK\x03\x04", "a ZIP archive"},
    {"\x1F\x8B", "a gzip archive"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
});

std::string_view firstText(std::string_view content) {
    return trimmed(withoutByteOrderMark(content));
}

}  // namespace

void refusePlaceholder(std::string_view content) {
    const std::string start = lowerCase(firstText(content).substr(0, 32));
    if (start.starts_with("version https://git-lfs")) {
        refuse("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        refuse("this is an HTML page, not the file itself; download the raw file");
    }
}

Format identifyFormat(const std::filesystem::path& path, std::string_view content) {
    if (firstText(content).empty()) refuse("the file is empty");
    if (content.starts_with("glTF") || firstText(content).starts_with('{')) return Format::Gltf;

    refusePlaceholder(content);
    if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
        refuse("this is UTF-16 text; save it as UTF-8");
    }
    for (const auto& [start, description] : kOtherFormats) {
        if (content.starts_with(start)) refuse("this is {}; {}", description, kConvert);
    }
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".obj") return Format::Obj;
    if (extension == ".gltf") return Format::Gltf;
    if (extension == ".glb") refuse("this is not a GLB file: it does not begin with \"glTF\"");
    if (extension == ".mtl") refuse("this is a material library; open the .obj file that uses it");
    refuse("the format is unknown; {}", kConvert);
}

}  // namespace raypool::importer
