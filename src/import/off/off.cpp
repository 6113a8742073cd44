#include "import/off/off.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <optional>
#include <utility>

#include "core/letters.hpp"
#include "import/bytes.hpp"
#include "import/lines.hpp"

namespace raypool::importer::off {
namespace {

// The letters before "OFF" say what a vertex has.
struct Header {
    bool hasUvs = false;       // ST
    bool hasColors = false;    // C
    bool hasNormals = false;   // N
    bool hasWeights = false;   // 4: homogeneous coordinates
    bool colorsFirst = false;  // MeshLab's "NCOFF" has them before the normals
    uint64_t vertices = 0;
    uint64_t faces = 0;
    std::optional<Bytes> binary;  // at the first vertex
};

Header readHeader(Lines& lines) {
    if (!lines.advance()) refuse("the file is cut short before its counts");
    Header header;
    bool hasDimension = false;
    const std::string_view first = lines.rest();
    if (const size_t end = lowerCase(first.substr(0, 9)).find("off"); end != std::string::npos) {
        const std::string_view letters = first.substr(0, end);
        if (letters.find_first_not_of("STCN4n") != std::string_view::npos)
            lines.refuse("{} is no kind of OFF", inQuotes(lines.word()));
        const auto has = [&](char letter) {
            return letters.find(letter) != std::string_view::npos;
        };
        header = {has('T'), has('C'), has('N'), has('4'), letters.starts_with("NC")};
        hasDimension = has('n');
        lines.skip(end + 3);  // ModelNet has no space before the counts
    }
    if (lowerCase(lines.rest()) == "binary")
        header.binary.emplace(lines.unread(), std::endian::big);

    const auto count = [&]() -> uint64_t {
        if (header.binary) return header.binary->take<uint32_t>();
        if (lines.rest().empty() && !lines.advance())
            refuse("the file is cut short before its counts");
        return lines.count("the header");
    };
    if (const uint64_t dimension = hasDimension ? count() : 3; dimension != 3)
        refuse("the vertices have {} dimensions, not 3", dimension);
    header.vertices = count();
    header.faces = count();
    if (header.binary) count();  // of the edges
    checkCounts(header.vertices, header.faces);
    return header;
}

// The numbers of one vertex or one face.
class Records {
public:
    Records(Lines& lines, Header& header) : lines_(lines), header_(header) {}

    std::span<const double> vertex(uint64_t index) {
        const size_t least = 3 + (header_.hasWeights ? 1 : 0) + (header_.hasNormals ? 3 : 0) +
                             (header_.hasUvs ? 2 : 0);
        numbers_.clear();
        if (header_.binary) return append<float>(least + (header_.hasColors ? 4 : 0));
        advance("vertices", index, header_.vertices);
        readRest();
        if (numbers_.size() < least)
            lines_.refuse("the vertex has {} of its {} numbers", numbers_.size(), least);
        return numbers_;
    }

    // Its corners, and then its colour.
    std::pair<std::span<const double>, std::span<const double>> face(uint64_t index) {
        numbers_.clear();
        uint64_t corners = 0;
        if (header_.binary) {
            append<int32_t>(corners = header_.binary->take<uint32_t>());
            append<float>(header_.binary->take<uint32_t>());
        } else {
            advance("faces", index, header_.faces);
            corners = lines_.count("the face");
            readRest();
            if (numbers_.size() < corners)
                lines_.refuse("the face has {} of its {} corners", numbers_.size(), corners);
        }
        return {std::span(numbers_).first(corners), std::span(numbers_).subspan(corners)};
    }

private:
    template <typename Number>
    std::span<const double> append(uint64_t count) {
        for (uint64_t i = 0; i < count; ++i) numbers_.push_back(header_.binary->take<Number>());
        return numbers_;
    }

    void advance(std::string_view kind, uint64_t index, uint64_t count) {
        if (!lines_.advance())
            refuse("the file is cut short after {} of its {} {}", index, count, kind);
    }

    void readRest() {
        while (!lines_.rest().empty()) numbers_.push_back(lines_.number("the line"));
    }

    Lines& lines_;
    Header& header_;
    std::vector<double> numbers_;
};

// One number would be a place in Geomview's own palette.
glm::vec4 colorOf(std::span<const double> numbers, Report& report) {
    if (numbers.size() >= 3) return {numbers[0], numbers[1], numbers[2], 1};
    if (!numbers.empty()) report.ignored.add("colours that are places in a palette");
    return glm::vec4(0.0f);
}

void addVertex(std::span<const double> numbers, const Header& header, PolygonMesh& polygons,
               Report& report) {
    const auto take = [&](size_t count) {
        return std::exchange(numbers, numbers.subspan(count)).data();
    };
    glm::dvec3& position = polygons.positions.emplace_back(glm::make_vec3(take(3)));
    if (header.hasWeights) position /= *take(1);
    const auto takeLast = [&](size_t count) {
        return std::exchange(numbers, numbers.first(numbers.size() - count)).last(count).data();
    };
    if (header.hasUvs) polygons.uvs.emplace_back(glm::make_vec2(takeLast(2)));
    if (header.hasNormals)
        polygons.normals.emplace_back(glm::make_vec3(header.colorsFirst ? takeLast(3) : take(3)));
    if (header.hasColors) {
        polygons.colors.push_back(colorOf(numbers, report));
    } else if (!numbers.empty()) {
        report.ignored.add(
            "numbers of a vertex that the header does not announce, as COFF would colours");
    }
}

}  // namespace

void checkStart(std::string_view start) {
    if (start.find("BINARY") == std::string_view::npos) refuseAllButText(start);
    // The counts may lie further on, behind long comments.
    Lines probe(start.substr(0, start.find_last_of("\r\n") + 1), Lines::Comments::AfterHash);
    if (!probe.advance() || !probe.advance() || !probe.advance()) return;
    Lines lines(start, Lines::Comments::AfterHash);
    readHeader(lines);
}

PolygonMesh read(std::string_view content, Report& report) {
    Lines lines(content, Lines::Comments::AfterHash);
    Header header = readHeader(lines);
    Records records(lines, header);
    PolygonMesh polygons;
    for (uint64_t i = 0; i < header.vertices; ++i)
        addVertex(records.vertex(i), header, polygons, report);
    for (uint64_t i = 0; i < header.faces; ++i) {
        const auto [corners, colorNumbers] = records.face(i);
        if (!polygons.addFace(corners, header.vertices, report)) continue;
        const glm::vec4 color = colorOf(colorNumbers, report);
        if (color.a == 0 && polygons.faceColors.empty()) continue;
        polygons.faceColors.resize(polygons.faceCount(), glm::vec4(0.0f));
        polygons.faceColors.back() = color;
    }
    if (!header.binary && lines.advance())
        report.warnings.add("the file goes on after all that its header counts");
    return polygons;
}

}  // namespace raypool::importer::off
