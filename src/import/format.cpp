#include "import/format.hpp"

#include <fmt/format.h>

#include "core/inputs.hpp"
#include "core/letters.hpp"
#include "import/messages.hpp"
#include "import/stl/stl.hpp"
#include "import/text.hpp"
#include "raypool/scene.hpp"

namespace raypool::importer {

Format identifyFormat(const std::filesystem::path& path, std::string_view start, uint64_t size) {
    const std::string extension = lowerCase(path.extension().string());
    const std::string convert = "raypool reads " + modelExtensionsText() + " files";
    const std::string_view text = trimmed(withoutByteOrderMark(start));
    if (text.empty() && start.size() < kStartBytes) refuse("the file is empty");
    if (extension == ".stl" && stl::hasBinarySize(start, size)) return Format::Stl;
    if (start.starts_with("glTF")) return Format::Gltf;
    if (text.starts_with("ply\n") || text.starts_with("ply\r")) return Format::Ply;
    if (text.starts_with("solid ")) return Format::Stl;
    if (const std::string_view kind = kindOfFile(start); !kind.empty())
        refuse("this is {}; {}", kind, convert);
    refusePlaceholder(start);
    if (extension == ".ply") return Format::Ply;
    if (extension == ".stl") return Format::Stl;
    if (extension == ".off" || text.starts_with("OFF")) return Format::Off;

    // Of other names only the first bytes are judged, which still shows a page or UTF-16.
    const bool isObj = extension == ".obj";
    const bool isJson = text.starts_with('{') || extension == ".gltf";
    refuseAllButText(isObj || isJson ? start : start.substr(0, start.find('\0')));
    if (isJson) return Format::Gltf;
    if (isObj) return Format::Obj;
    if (extension == ".glb") refuse("this is not a GLB file: it does not begin with \"glTF\"");
    if (extension == ".mtl") refuse("this is a material library; open the .obj file that uses it");
    refuse("the format is unknown; {}", convert);
}

}  // namespace raypool::importer

std::string raypool::modelExtensionsText() {
    return fmt::format("{} or {}",
                       fmt::join(kModelExtensions.begin(), kModelExtensions.end() - 1, ", "),
                       kModelExtensions.back());
}
