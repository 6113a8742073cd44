#pragma once

#include <span>
#include <string_view>

#include "import/obj/mtl.hpp"

namespace raypool::importer::obj {

// MTL has too few keywords for today's materials, so each exporter bends them in its own way.
struct Dialect {
    // Blender is 2.80 or later, which writes its Principled BSDF. Earlier ones write Phong's model.
    enum class Writer { Other, EarlyBlender, Blender, MeshLab, Max };

    Writer writer = Writer::Other;
    float blenderVersion = 0;  // as in 2.93; 0 if it is not known
    bool trIsOpacity = false;  // and not transparency

    // Else, as MTL's specification has it, the map multiplies Kd.
    bool mapReplacesKd() const { return writer != Writer::Other; }
};

// Knows the writer of one MTL file by the headerOf that file, or else of the OBJ.
Dialect identifyDialect(std::string_view mtlHeader, std::string_view objHeader,
                        std::span<const MtlMaterial> materials);

}  // namespace raypool::importer::obj
