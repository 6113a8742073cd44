#include "import/obj/dialect.hpp"

#include <algorithm>
#include <charconv>

namespace raypool::importer::obj {
namespace {

using Writer = Dialect::Writer;

constexpr std::string_view kBlender = "# blender";

Writer writerOf(std::string_view header) {
    const auto says = [&](std::string_view words) { return header.find(words) != header.npos; };
    if (says("by meshlab")) return Writer::MeshLab;
    if (says("3ds max wavefront") || says("# max2mtl") || says("# max2obj")) return Writer::Max;
    return says(kBlender) ? Writer::Blender : Writer::Other;
}

// From "# Blender 4.2.1 LTS" or "# Blender v2.93.1 OBJ File".
float blenderVersionIn(std::string_view header) {
    const size_t at = header.find(kBlender);
    if (at == std::string_view::npos) return 0;
    const size_t digits = header.find_first_not_of(" v", at + kBlender.size());
    header.remove_prefix(std::min(digits, header.size()));
    float version = 0;
    std::from_chars(header.data(), header.data() + header.size(), version);
    return version;
}

// With no version to go by: only the Principled BSDF has an index above 1 by default.
bool isPrincipled(float version, std::span<const MtlMaterial> materials) {
    if (version > 0) return version >= 2.8f;
    return std::ranges::any_of(materials, [](const MtlMaterial& m) { return m.number("ni") > 1; });
}

// Until 2023 MeshLab wrote opacity as Tr, under the same header as now. Most surfaces are opaque,
// so the file's own values tell. Whoever wrote it, no file is meant to be invisible throughout.
bool trIsOpacity(Writer writer, std::span<const MtlMaterial> materials) {
    const auto countWith = [&](float tr) {
        return std::ranges::count_if(materials, [=](const MtlMaterial& m) {
            return !m.has("d") && m.number("tr", -1) == tr;
        });
    };
    return writer == Writer::MeshLab ? countWith(1) > countWith(0)
                                     : countWith(1) == std::ssize(materials);
}

}  // namespace

Dialect identifyDialect(std::string_view mtlHeader, std::string_view objHeader,
                        std::span<const MtlMaterial> materials) {
    Dialect dialect{writerOf(mtlHeader)};
    // Blender always signs its MTL files, so one that it did not sign was written by another hand.
    if (dialect.writer == Writer::Other && writerOf(objHeader) != Writer::Blender) {
        dialect.writer = writerOf(objHeader);
    }
    if (dialect.writer == Writer::Blender) {
        const float own = blenderVersionIn(mtlHeader);
        dialect.blenderVersion = own > 0 ? own : blenderVersionIn(objHeader);
        if (!isPrincipled(dialect.blenderVersion, materials)) dialect.writer = Writer::EarlyBlender;
    }
    dialect.trIsOpacity = trIsOpacity(dialect.writer, materials);
    return dialect;
}

}  // namespace raypool::importer::obj
