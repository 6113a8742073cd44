#include "import/import.hpp"

#include "core/files.hpp"
#include "import/format.hpp"
#include "import/gltf/gltf.hpp"
#include "import/messages.hpp"
#include "import/obj/obj.hpp"
#include "import/tangents.hpp"
#include "import/text.hpp"
#include "scene/validate.hpp"

namespace raypool::importer {

Imported importScene(const std::filesystem::path& path, const Options& options) {
    const std::vector<uint8_t> bytes = readFile(path);
    try {
        Report report;
        Imported imported = identifyFormat(path, asText(bytes)) == Format::Gltf
                                ? gltf::read(path, bytes, options, report)
                                : obj::read(path, asText(bytes), options, report);
        if (imported.world.instances.empty()) report.warnings.add("the scene has no triangles");
        scene::validate(imported.world);
        generateMissingTangents(imported.world, imported.variants);
        imported.ignored = report.ignored.lines();
        imported.warnings = report.warnings.lines();
        return imported;
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace raypool::importer
