#include "import/import.hpp"

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "import/format.hpp"
#include "import/gltf/gltf.hpp"
#include "import/messages.hpp"
#include "import/obj/counts.hpp"
#include "import/obj/obj.hpp"
#include "import/off/off.hpp"
#include "import/ply/ply.hpp"
#include "import/stl/stl.hpp"
#include "import/tangents.hpp"
#include "scene/validate.hpp"

namespace raypool::importer {
namespace {

// Reading a file that is past a limit would take minutes and gigabytes.
void checkBeforeReading(Format format, const std::filesystem::path& path, std::string_view start,
                        uint64_t size) {
    checkFileSize(path, limits::kSceneFileBytes, "a scene file");
    switch (format) {
        case Format::Gltf: return;
        case Format::Obj: return obj::checkCountsInFile(path);
        case Format::Ply: return ply::checkStart(start);
        case Format::Stl: return stl::checkStart(start, size);
        case Format::Off: return off::checkStart(start);
    }
}

Imported readAs(Format format, const std::filesystem::path& path, const Options& options,
                Report& report) {
    const auto readPolygons = [&](auto read, const char* name) {
        PolygonMesh polygons = read(asText(readFile(path)), report);
        Imported imported = lower(std::move(polygons), path, options, report);
        imported.format = name;
        return imported;
    };
    switch (format) {
        case Format::Ply: return readPolygons(ply::read, "PLY");
        case Format::Stl: return readPolygons(stl::read, "STL");
        case Format::Off: return readPolygons(off::read, "OFF");
        case Format::Obj: return obj::read(path, asText(readFile(path)), options, report);
        case Format::Gltf: break;
    }
    return gltf::read(path, readFile(path), options, report);
}

}  // namespace

Imported importScene(const std::filesystem::path& path, const Options& options) {
    const std::vector<uint8_t> start = readStart(path);
    try {
        std::error_code unknown;
        const uint64_t size = start.size() < kStartBytes ? start.size() : file_size(path, unknown);
        const Format format = identifyFormat(path, asText(start), size);
        checkBeforeReading(format, path, asText(start), size);
        Report report;
        Imported imported = readAs(format, path, options, report);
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
