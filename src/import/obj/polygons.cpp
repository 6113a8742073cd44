#include "import/obj/polygons.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <map>
#include <sstream>

#include "core/letters.hpp"
#include "import/obj/census.hpp"
#include "import/obj/statements.hpp"
#include "import/text.hpp"

namespace raypool::importer::obj {
namespace {

// In the order of a corner's indices.
constexpr std::array<std::string_view, 3> kVertexKeywords{"v", "vt", "vn"};

// Sorts a file's statements: the vertices and corners go on to tinyobjloader, and the faces'
// sizes and names are kept here, since it counts corners in a byte and cuts names at a space.
class Outline {
public:
    explicit Outline(Report& report) : report_(report) {}

    void add(const Statement& statement);

    std::string tidy;
    Polygons polygons;  // only its parts and libraries
    bool hasColors = false;

private:
    void addVertex(const Statement& statement, size_t kind);
    void addFace(const Statement& statement);
    void checkCorner(const Statement& statement, std::string_view corner) const;
    void setSmoothing(const Statement& statement);
    void ignore(std::string_view keyword);

    Report& report_;
    std::array<int64_t, kVertexKeywords.size()> vertexCounts_{};
    size_t cornerCount_ = 0;
    uint64_t triangleCount_ = 0;
    uint32_t smoothingGroup_ = 0;
    std::pair<std::string, std::string> nameAndMaterial_{"default", ""};
    std::map<std::pair<std::string, std::string>, size_t> partIndices_;
};

void Outline::add(const Statement& statement) {
    const std::string& keyword = statement.keyword;
    const auto* kind = std::ranges::find(kVertexKeywords, keyword);
    if (kind != kVertexKeywords.end()) {
        addVertex(statement, kind - kVertexKeywords.begin());
    } else if (keyword == "f") {
        addFace(statement);
    } else if (keyword == "s") {
        setSmoothing(statement);
    } else if (keyword == "o" || keyword == "g") {
        if (!statement.rest.empty()) nameAndMaterial_.first = nameIn(statement);
    } else if (keyword == "usemtl") {
        nameAndMaterial_.second = nameIn(statement);
    } else if (keyword == "mtllib") {
        polygons.libraries.emplace_back(statement.rest);
    } else {
        ignore(keyword);
    }
}

void Outline::addVertex(const Statement& statement, size_t kind) {
    tidy += statement.keyword;
    const size_t count = appendNumbers(statement, statement.keyword == "vt" ? 1 : 3, tidy);
    tidy += '\n';
    if (statement.keyword == "v" && count >= 6) hasColors = true;
    ++vertexCounts_[kind];
}

void Outline::checkCorner(const Statement& statement, std::string_view corner) const {
    std::string_view rest = corner;
    for (size_t kind = 0; kind == 0 || !rest.empty(); ++kind) {
        std::string_view field = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
        if (field.empty() && kind == 1) continue;

        if (field.starts_with('+')) field.remove_prefix(1);
        int32_t index = 0;
        const char* end = field.data() + field.size();
        const char* stop = std::from_chars(field.data(), end, index).ptr;
        if (stop != end || index == 0 || kind >= kVertexKeywords.size()) {
            statement.refuse("{} is not a corner, such as 1, 1/2 or 1/2/3; indices count from 1",
                             inQuotes(corner));
        }
        if (index < -vertexCounts_[kind]) {
            statement.refuse("the face uses {} {}, but only {} come before it",
                             kVertexKeywords[kind], index, vertexCounts_[kind]);
        }
    }
}

// OBJ states no length, so a cut shows only as a last face that stops early.
void checkLastFace(const Statement& statement) {
    std::vector<std::string_view> corners;
    for (std::string_view rest = statement.rest; !rest.empty();) corners.push_back(takeWord(rest));
    const auto form = [](std::string_view corner) {
        return std::pair(std::ranges::count(corner, '/'), corner.ends_with('/'));
    };
    if (corners.size() < 3 || form(corners.back()) != form(corners.front())) {
        statement.refuse("the face is incomplete");
    }
}

void Outline::addFace(const Statement& statement) {
    if (statement.unfinished) checkLastFace(statement);
    Face face{statement.line, cornerCount_, 0, smoothingGroup_};
    std::string line = "f";
    for (std::string_view rest = statement.rest; !rest.empty(); ++face.cornerCount) {
        std::string_view corner = takeWord(rest);
        while (corner.ends_with('/')) corner.remove_suffix(1);
        checkCorner(statement, corner);
        line.append(" ").append(corner);
    }
    if (face.cornerCount < 3) {
        report_.warnings.add("faces with fewer than three corners are left out");
        return;
    }
    triangleCount_ += face.cornerCount - 2;
    checkTriangleCount(triangleCount_);
    cornerCount_ += face.cornerCount;
    tidy.append(line).append("\n");

    const auto [entry, isNew] = partIndices_.try_emplace(nameAndMaterial_, polygons.parts.size());
    if (isNew) polygons.parts.push_back({nameAndMaterial_.first, nameAndMaterial_.second});
    checkPartCount(polygons.parts.size());
    polygons.parts[entry->second].faces.push_back(face);
}

void Outline::setSmoothing(const Statement& statement) {
    const std::string group = lowerCase(statement.rest);
    smoothingGroup_ = group == "on" ? 1 : 0;
    std::from_chars(group.data(), group.data() + group.size(), smoothingGroup_);
}

void Outline::ignore(std::string_view keyword) {
    constexpr std::array kFreeForm = std::to_array<std::string_view>(
        {"vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole",
         "scrv", "sp", "end", "con"});
    if (keyword == "p" || keyword == "l") {
        report_.ignored.add("{}, which have no surface", keyword == "p" ? "points" : "lines");
    } else if (std::ranges::find(kFreeForm, keyword) != kFreeForm.end()) {
        report_.ignored.add("free-form curves and surfaces");
    } else {
        report_.ignored.add("lines that begin with {}", inQuotes(keyword));
    }
}

template <glm::length_t N>
std::vector<glm::vec<N, float>> toVectors(std::span<const float> numbers) {
    std::vector<glm::vec<N, float>> vectors(numbers.size() / N);
    for (size_t i = 0; i < numbers.size(); ++i) {
        vectors[i / N][static_cast<int>(i % N)] = numbers[i];
    }
    return vectors;
}

// Scanners and editors write sRGB, some from 0 to 255.
std::vector<glm::vec4> linearColors(std::span<const float> numbers) {
    const bool inBytes = std::ranges::any_of(numbers, [](float x) { return x >= 2 && x <= 255; });
    std::vector<glm::vec4> colors;
    for (const glm::vec3& color : toVectors<3>(numbers)) {
        const glm::vec3 encoded = glm::clamp(inBytes ? color / 255.0f : color, 0.0f, 1.0f);
        colors.emplace_back(glm::convertSRGBToLinear(encoded), 1.0f);
    }
    return colors;
}

void parseWithTinyObj(std::string tidy, bool hasColors, Polygons& polygons) {
    std::istringstream stream(std::move(tidy));
    tinyobj::attrib_t vertices;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> noMaterials;
    std::string error;
    // Its own triangulation gets concave polygons wrong.
    if (!tinyobj::LoadObj(&vertices, &shapes, &noMaterials, nullptr, &error, &stream, nullptr,
                          /*triangulate=*/false)) {
        refuse("{}", trimmed(error));
    }
    polygons.positions = toVectors<3>(vertices.vertices);
    polygons.normals = toVectors<3>(vertices.normals);
    polygons.uvs = toVectors<2>(vertices.texcoords);
    for (glm::vec2& uv : polygons.uvs) uv.y = 1 - uv.y;
    if (hasColors) polygons.colors = linearColors(vertices.colors);
    for (const tinyobj::index_t& index : shapes.at(0).mesh.indices) {
        polygons.corners.push_back({index.vertex_index, index.texcoord_index, index.normal_index});
    }
}

// Only now are the counts known, since a face may come before its vertices.
void checkIndices(Polygons& polygons, const Face& face, Report& report) {
    const auto check = [&](int32_t& index, std::string_view keyword, int64_t count) {
        if (index < count) return;
        if (count > 0 || keyword == "v") {
            refuse("line {}: the face uses {} {}, but the file has only {}", face.line, keyword,
                   index + 1, count);
        }
        report.warnings.add("faces refer to {} lines, but the file has none", keyword);
        index = -1;
    };
    for (Corner& corner : std::span(polygons.corners).subspan(face.firstCorner, face.cornerCount)) {
        check(corner.position, "v", std::ssize(polygons.positions));
        check(corner.uv, "vt", std::ssize(polygons.uvs));
        check(corner.normal, "vn", std::ssize(polygons.normals));
    }
}

}  // namespace

Polygons readPolygons(std::string_view text, Report& report) {
    Outline outline(report);
    forEachStatement(text, [&](const Statement& statement) { outline.add(statement); });
    Polygons polygons = std::move(outline.polygons);
    if (polygons.parts.empty()) {
        refuse("the file has no OBJ faces: it is a point cloud, is cut short, or is not OBJ");
    }

    parseWithTinyObj(std::move(outline.tidy), outline.hasColors, polygons);
    for (const Part& part : polygons.parts) {
        for (const Face& face : part.faces) checkIndices(polygons, face, report);
    }
    return polygons;
}

}  // namespace raypool::importer::obj
