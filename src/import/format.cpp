#include "import/format.hpp"

#include "core/inputs.hpp"
#include "core/letters.hpp"
#include "import/messages.hpp"
#include "import/text.hpp"

namespace raypool::importer {

Format identifyFormat(const std::filesystem::path& path, std::string_view start) {
    constexpr std::string_view kConvert = "raypool reads glTF 2.0 (.gltf, .glb) and OBJ (.obj)";
    const std::string_view text = trimmed(withoutByteOrderMark(start));
    if (text.empty() && start.size() < kStartBytes) refuse("the file is empty");
    if (start.starts_with("glTF")) return Format::Gltf;
    if (const std::string_view kind = kindOfFile(start); !kind.empty()) {
        refuse("this is {}; {}", kind, kConvert);
    }
    const std::string extension = lowerCase(path.extension().string());
    // Of other names only the first bytes are judged, which still shows a page or UTF-16.
    const bool isObj = extension == ".obj";
    const bool isJson = text.starts_with('{') || extension == ".gltf";
    refuseAllButText(isObj || isJson ? start : start.substr(0, start.find('\0')));
    if (isJson) return Format::Gltf;
    if (isObj) return Format::Obj;
    if (extension == ".glb") refuse("this is not a GLB file: it does not begin with \"glTF\"");
    if (extension == ".mtl") refuse("this is a material library; open the .obj file that uses it");
    refuse("the format is unknown; {}", kConvert);
}

}  // namespace raypool::importer
