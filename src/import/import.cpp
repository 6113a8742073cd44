#include "import/import.hpp"

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "import/format.hpp"
#include "import/gltf/gltf.hpp"
#include "import/messages.hpp"
#include "import/obj/counts.hpp"
#include "import/obj/obj.hpp"
#include "import/tangents.hpp"
#include "scene/validate.hpp"

namespace raypool::importer {

Imported importScene(const std::filesystem::path& path, const Options& options) {
    const std::vector<uint8_t> start = readStart(path);
    try {
        const Format format = identifyFormat(path, asText(start));
        checkFileSize(path, limits::kSceneFileBytes, "a scene file");
        if (format == Format::Obj) obj::checkCountsInFile(path);
        const std::vector<uint8_t> bytes = readFile(path);
        Report report;
        Imported imported = format == Format::Gltf
                                ? gltf::read(path, bytes, options, report)
                                : obj::read(path, asText(bytes), options, report);
        if (imported.world.meshes.empty()) report.warnings.add("the scene has no triangles");
        scene::validate(imported.world);
        generateMissingTangents(imported.world, imported.rig, imported.variants);
        imported.ignored = report.ignored.lines();
        imported.warnings = report.warnings.lines();
        imported.corrections = report.corrections.lines();
        return imported;
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace raypool::importer
