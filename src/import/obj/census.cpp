#include "import/obj/census.hpp"

#include <cstdint>
#include <fstream>
#include <string>

#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "import/messages.hpp"

namespace raypool::importer::obj {
namespace {

// Counts the third and later corners on the lines that begin with "f ".
struct Census {
    enum class Place { LineStart, AfterF, InFace, Elsewhere };
    Place place = Place::LineStart;
    uint64_t corners = 0;
    uint64_t triangles = 0;
    char before = '\n';

    void add(char c) {
        const auto isSpace = [](char letter) { return letter == ' ' || letter == '\t'; };
        if (c == '\n' || c == '\r') {
            place = Place::LineStart;
            corners = 0;
        } else if (place == Place::InFace) {
            if (c == '#' || c == '\\') place = Place::Elsewhere;
            if (place == Place::InFace && isSpace(before) && c > ' ' && ++corners > 2) ++triangles;
        } else if (place == Place::LineStart) {
            place = c == 'f' ? Place::AfterF : Place::Elsewhere;
        } else if (place == Place::AfterF) {
            place = isSpace(c) ? Place::InFace : Place::Elsewhere;
        }
        before = c;
    }
};

}  // namespace

void checkTrianglesInFile(const std::filesystem::path& path) {
    constexpr uint64_t kLeastBytesPerTriangle = 2;
    std::error_code unknown;
    if (file_size(path, unknown) <= kLeastBytesPerTriangle * limits::kTriangles) return;

    std::ifstream file(path, std::ios::binary);
    std::string block(kStartBytes, '\0');
    Census census;
    while (file.read(block.data(), std::ssize(block)) || file.gcount() > 0) {
        for (const char c : std::string_view(block).substr(0, file.gcount())) census.add(c);
        checkTriangleCount(census.triangles);
    }
}

}  // namespace raypool::importer::obj
