#include "import/stl/stl.hpp"

#include <algorithm>
#include <numeric>

#include "core/letters.hpp"
#include "import/bytes.hpp"
#include "import/lines.hpp"

namespace raypool::importer::stl {
namespace {

constexpr size_t kHeaderBytes = 80;
constexpr size_t kFirstFacet = kHeaderBytes + 4;
constexpr size_t kFacetBytes = 50;

uint64_t statedFacets(std::string_view start) {
    return Bytes(start.substr(std::min(start.size(), kHeaderBytes)), std::endian::little)
        .take<uint32_t>();
}

// Binary numbers soon have a zero byte, and text has them only as padding at its end.
bool isText(std::string_view start, uint64_t size) {
    if (hasBinarySize(start, size)) return false;
    const bool isWide =
        start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
        start.substr(0, 6).find(std::string_view("s\0o\0l", 5)) != std::string_view::npos;
    const size_t zero = start.find('\0');
    return isWide || zero == std::string_view::npos ||
           (zero >= kFirstFacet && start.find_first_not_of('\0', zero) == std::string_view::npos);
}

// Some programs that write as they go leave the count at 0.
uint64_t countFacets(std::string_view start, uint64_t size) {
    const uint64_t stated = statedFacets(start);
    const uint64_t present = (size - kFirstFacet) / kFacetBytes;
    if (stated > present)
        refuse(
            "the file is cut short, or is no STL: it has {} of the {} triangles that its header "
            "counts",
            present, stated);
    checkTriangleCount(stated == 0 ? present : stated);
    return stated == 0 ? present : stated;
}

// A facet's last two bytes may hold five bits each of a colour. VisCAM, SolidView and MeshLab set
// the top bit if they do. Magics clears it, has red and blue the other way round, and gives the
// other facets' colour after "COLOR=" in the header.
std::vector<glm::vec4> colorsOf(std::span<const uint16_t> words, std::string_view header) {
    constexpr uint16_t kTopBit = 0x8000;
    constexpr std::string_view kMark = "COLOR=";
    const auto all = [&](auto test) { return std::ranges::all_of(words, test); };
    const size_t mark = header.substr(0, kHeaderBytes - 3).find(kMark);
    const bool isMagics = mark != std::string_view::npos;
    if (!isMagics && all([](uint16_t word) { return word < kTopBit; })) return {};

    glm::vec4 usual(0.0f);
    for (int c = 0; isMagics && c < 3; ++c)
        usual[c] = static_cast<float>(header[mark + kMark.size() + c] & 0xFF) / 255;
    usual.a = isMagics ? 1 : 0;
    if (isMagics &&
        all([](uint16_t word) { return word == 0 || word == kTopBit || word == 0xFFFF; }) &&
        all([&](uint16_t word) { return word == words.front(); }))
        return std::vector(words.size(), usual);

    const bool topBitMarksColor = !isMagics || all([](uint16_t word) { return word >= kTopBit; });
    std::vector<glm::vec4> colors;
    colors.reserve(words.size());
    for (const uint16_t word : words) {
        const glm::vec3 fields = glm::vec3(word & 31, word >> 5 & 31, word >> 10 & 31) / 31.0f;
        const glm::vec4 own(isMagics ? fields : glm::vec3(fields.z, fields.y, fields.x), 1);
        colors.push_back((word >= kTopBit) == topBitMarksColor ? own : usual);
    }
    return colors;
}

// Makes a face of the positions that have none yet.
void closeFacet(PolygonMesh& polygons, Report& report) {
    std::vector<double> indices(polygons.positions.size() - polygons.corners.size());
    std::iota(indices.begin(), indices.end(), static_cast<double>(polygons.corners.size()));
    if (!polygons.addFace(indices, polygons.positions.size(), report))
        polygons.positions.resize(polygons.corners.size());
}

PolygonMesh readBinary(std::string_view content, Report& report) {
    std::vector<uint16_t> words(countFacets(content, content.size()));
    Bytes bytes(content.substr(kFirstFacet), std::endian::little);
    const auto point = [&] {
        return glm::dvec3{bytes.take<float>(), bytes.take<float>(), bytes.take<float>()};
    };
    PolygonMesh polygons;
    polygons.positions.reserve(3 * words.size());
    for (uint16_t& word : words) {
        point();  // the normal, which the corners give too
        for (int corner = 0; corner < 3; ++corner) polygons.positions.push_back(point());
        closeFacet(polygons, report);
        word = bytes.take<uint16_t>();
    }
    if (bytes.unread().size() >= kFacetBytes) {
        report.warnings.add("{} bytes follow the triangles that the header counts",
                            bytes.unread().size());
    }
    polygons.faceColors = colorsOf(words, content.substr(0, kHeaderBytes));
    return polygons;
}

void beginSolid(const Lines& lines, PolygonMesh& polygons) {
    if (lines.rest().size() > limits::kNameBytes)
        lines.refuse("the name is past the limit of {} bytes", limits::kNameBytes);
    if (polygons.parts.size() == limits::kInstances)
        lines.refuse("the file is past the limit of {} solids", limits::kInstances);
    polygons.parts.push_back({.object = static_cast<uint32_t>(polygons.parts.size())});
    polygons.objectNames.emplace_back(lines.rest());
}

PolygonMesh readText(std::string_view content, Report& report) {
    refuseAllButText(content);
    PolygonMesh polygons{.parts = {}, .objectNames = {}};
    Lines lines(content);
    bool isInSolid = false;
    bool isInFacet = false;
    // Word by word, since some programs put a whole facet on one line.
    while (!lines.rest().empty() || lines.advance()) {
        const std::string word = lowerCase(withoutByteOrderMark(lines.word()));
        if (word == "solid" && !isInFacet) {
            beginSolid(lines, polygons);
            isInSolid = true;
            lines.advance();
        } else if (polygons.parts.empty()) {
            lines.refuse("an STL in text begins with \"solid\", not {}", inQuotes(word));
        } else if (word == "vertex" && isInFacet) {
            glm::dvec3& position = polygons.positions.emplace_back();
            for (int axis = 0; axis < 3; ++axis) position[axis] = lines.number("a vertex");
        } else if (word == "facet" && !isInFacet) {
            isInFacet = true;
        } else if (word == "endfacet" && isInFacet) {
            closeFacet(polygons, report);
            polygons.faceParts.resize(polygons.faceCount(),
                                      static_cast<uint32_t>(polygons.parts.size() - 1));
            isInFacet = false;
        } else if (word == "normal" && isInFacet) {
            for (int axis = 0; axis < 3; ++axis) lines.word();
        } else if ((word == "endsolid" || word == "end" || word == "color") && !isInFacet) {
            if (word == "color") report.ignored.add("colours in an STL's text");
            isInSolid = word == "color";
            lines.advance();
        } else if (word != "outer" && word != "loop" && word != "endloop") {
            lines.refuse("{} does not belong here in an STL", inQuotes(word));
        }
    }
    if (isInFacet) refuse("the file is cut short in a facet");
    if (isInSolid) report.warnings.add("the file has no final endsolid, and may be cut short");
    return polygons;
}

}  // namespace

bool hasBinarySize(std::string_view start, uint64_t size) {
    return start.size() >= kFirstFacet && size == kFirstFacet + kFacetBytes * statedFacets(start);
}

void checkStart(std::string_view start, uint64_t size) {
    if (isText(start, size)) return refuseAllButText(start);
    countFacets(start, size);
}

PolygonMesh read(std::string_view content, Report& report) {
    return isText(content.substr(0, kStartBytes), content.size()) ? readText(content, report)
                                                                  : readBinary(content, report);
}

}  // namespace raypool::importer::stl
