#include "import/ply/ply.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "import/ply/rows.hpp"

namespace raypool::importer::ply {
namespace {

using Spellings = std::initializer_list<std::string_view>;

// The places of a vector's components among an element's properties.
template <int N>
class Columns {
public:
    Columns(const Element& element, const std::array<Spellings, N>& names) {
        for (int i = 0; i < N; ++i) places_[i] = element.findScalar(names[i]);
    }

    explicit operator bool() const {
        return std::ranges::all_of(places_, [](auto place) { return place.has_value(); });
    }
    size_t first() const { return *places_[0]; }

    glm::vec<N, double> in(const Rows& rows) const {
        glm::vec<N, double> vector(0.0);
        for (int i = 0; i < N; ++i) vector[i] = rows.scalar(*places_[i]);
        return vector;
    }

private:
    std::array<std::optional<size_t>, N> places_;
};

class ColorColumns : public Columns<3> {
public:
    explicit ColorColumns(const Element& element)
        : Columns(element, {{{"red", "diffuse_red", "r"},
                             {"green", "diffuse_green", "g"},
                             {"blue", "diffuse_blue", "b"}}}),
          areBytes_(*this && element.properties[first()].type == Type::Uint8) {}

    glm::vec4 color(const Rows& rows) const {
        return {glm::vec3(in(rows)) / (areBytes_ ? 255.0f : 1.0f), 1};
    }

private:
    bool areBytes_;
};

// Colours from a laser scanner may have 16 bits.
void scaleWideColors(std::span<glm::vec4> colors) {
    const auto isWide = [](const glm::vec4& c) { return std::max({c.r, c.g, c.b}) > 256; };
    if (std::ranges::none_of(colors, isWide)) return;
    for (glm::vec4& color : colors) color = {glm::vec3(color) / 65535.0f, 1};
}

class Reader {
public:
    Reader(const Header& header, Lines& lines, Report& report)
        : rows_(header, lines),
          report_(report),
          vertexCount_(header.countOf("vertex")),
          isCloud_(header.countOf("face") + header.countOf("tristrips") == 0) {
        polygons_.textureFiles = header.textureFiles;
        for (uint32_t i = 0; i < header.textureFiles.size(); ++i) polygons_.parts.push_back({0, i});
        if (polygons_.parts.size() > limits::kInstances)
            refuse("the file is past the limit of {} textures", limits::kInstances - 1);
    }

    void read(const Element& element) {
        if (element.count == 0) return;
        if (element.name == "vertex") return readVertices(element);
        if (element.name == "face") return readFaces(element);
        if (element.name == "tristrips") return readStrips(element);
        if (element.name == "multi_texture_vertex") return readUvTable(element);
        if (element.name == "multi_texture_face") return readUvFaces(element);
        // The Point Cloud Library writes a camera whether or not it had one.
        if (element.name != "camera") report_.ignored.add("the element {}", inQuotes(element.name));
        if (!element.properties.empty()) forEachRow(element, [] {});
    }

    PolygonMesh finish() {
        if (!rows_.atEnd())
            report_.warnings.add("the file goes on after all that its header counts");
        scaleWideColors(polygons_.colors);
        scaleWideColors(polygons_.faceColors);
        // A file may have both faces and strips, and strips have no attributes.
        const size_t faces = polygons_.faceCount();
        if (!polygons_.faceColors.empty()) polygons_.faceColors.resize(faces, glm::vec4(0.0f));
        if (!polygons_.cornerUvs.empty())
            polygons_.cornerUvs.resize(polygons_.corners.size(), glm::vec2(0.0f));
        polygons_.faceParts.resize(faces, partOf(0));
        return std::move(polygons_);
    }

private:
    template <typename Visit>
    void forEachRow(const Element& element, const Visit& visit) {
        for (uint64_t i = 0; i < element.count; ++i) {
            rows_.read(element, i);
            visit();
        }
    }

    static size_t cornerListOf(const Element& element) {
        const auto list =
            element.findList({"vertex_indices", "vertex_index", "texture_vertex_indices"});
        if (!list) refuse("the element {} has no list of vertex_indices", inQuotes(element.name));
        return *list;
    }

    // The first part has no texture.
    uint32_t partOf(double texture) {
        if (texture >= 0 && texture < static_cast<double>(polygons_.textureFiles.size()))
            return static_cast<uint32_t>(texture) + 1;
        if (texture > 0)
            report_.warnings.add("faces use textures that no TextureFile comment names");
        return 0;
    }

    void readVertices(const Element& element);
    void readFaces(const Element& element);
    void readStrips(const Element& element);
    void readUvTable(const Element& element);
    void readUvFaces(const Element& element);

    Rows rows_;
    Report& report_;
    uint64_t vertexCount_;
    bool isCloud_;
    PolygonMesh polygons_;
    std::vector<glm::vec2> uvTable_;
};

void Reader::readVertices(const Element& element) {
    const Columns<3> position(element, {{{"x"}, {"y"}, {"z"}}});
    const Columns<3> normal(element,
                            {{{"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"}}});
    const Columns<2> uv(
        element, {{{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}}});
    const ColorColumns color(element);
    const Columns<3> harmonic(element, {{{"f_dc_0"}, {"f_dc_1"}, {"f_dc_2"}}});
    const auto opacity = element.findScalar({"opacity"});
    if (element.findScalar({"packed_position"}))
        refuse("this is a compressed file of Gaussian splats; export it as a plain PLY");
    if (!position) refuse("the vertices have no x, y and z");
    const bool areSplats = harmonic && isCloud_;
    if (areSplats)
        report_.ignored.add("the shapes of Gaussian splats, which are shown as coloured points");

    // Kerbl et al. 2023, 3D Gaussian splatting: a colour is 0.5 plus spherical harmonics, and an
    // opacity is stored as its logit. Splats under a tenth are haze, which a point would not be.
    constexpr double kConstantHarmonic = 0.28209479177387814;
    constexpr double kFaintestLogit = -2.2;
    forEachRow(element, [&] {
        if (areSplats && opacity && rows_.scalar(*opacity) < kFaintestLogit) return;
        polygons_.positions.push_back(position.in(rows_));
        if (normal) polygons_.normals.emplace_back(normal.in(rows_));
        if (uv) polygons_.uvs.emplace_back(uv.in(rows_));
        if (areSplats) {
            polygons_.colors.emplace_back(
                glm::clamp(0.5 + kConstantHarmonic * harmonic.in(rows_), 0.0, 1.0), 1);
        } else if (color) {
            polygons_.colors.push_back(color.color(rows_));
        }
    });
}

void Reader::readFaces(const Element& element) {
    const size_t corners = cornerListOf(element);
    const auto uvs = element.findList({"texcoord"});
    const auto texture = element.findScalar({"texnumber"});
    const ColorColumns color(element);
    // Strips may have come first.
    if (color) polygons_.faceColors.resize(polygons_.faceCount(), glm::vec4(0.0f));
    if (texture) polygons_.faceParts.resize(polygons_.faceCount(), partOf(0));
    forEachRow(element, [&] {
        const size_t first = polygons_.corners.size();
        if (!polygons_.addFace(rows_.list(corners), vertexCount_, report_)) return;
        if (color) polygons_.faceColors.push_back(color.color(rows_));
        if (texture) polygons_.faceParts.push_back(partOf(rows_.scalar(*texture)));
        if (!uvs || rows_.list(*uvs).empty()) return;
        const std::span<const double> numbers = rows_.list(*uvs);
        if (numbers.size() != 2 * (polygons_.corners.size() - first)) {
            refuse("face {} has {} corners, but a texcoord of {} numbers",
                   polygons_.faceCount() - 1, polygons_.corners.size() - first, numbers.size());
        }
        polygons_.cornerUvs.resize(first, glm::vec2(0.0f));
        for (size_t i = 0; i < numbers.size(); i += 2)
            polygons_.cornerUvs.emplace_back(numbers[i], numbers[i + 1]);
    });
}

// An index of -1 begins a new strip.
void Reader::readStrips(const Element& element) {
    const size_t list = cornerListOf(element);
    forEachRow(element, [&] {
        const std::span<const double> indices = rows_.list(list);
        for (size_t i = 0, start = 0; i < indices.size(); ++i) {
            if (indices[i] == -1) start = i + 1;
            if (i < start + 2) continue;
            std::array triangle{indices[i - 2], indices[i - 1], indices[i]};
            if ((i - start) % 2 == 1) std::swap(triangle[0], triangle[1]);
            const auto [a, b, c] = triangle;
            if (a != b && b != c && c != a) polygons_.addFace(triangle, vertexCount_, report_);
        }
    });
}

// Artec's scanners keep UVs in a table of their own, which a second list of the faces indexes.
void Reader::readUvTable(const Element& element) {
    const Columns<2> uv(element, {{{"u"}, {"v"}}});
    if (!uv) refuse("the element {} has no u and v", inQuotes(element.name));
    forEachRow(element, [&] { uvTable_.emplace_back(uv.in(rows_)); });
}

void Reader::readUvFaces(const Element& element) {
    const size_t list = cornerListOf(element);
    const auto texture = element.findScalar({"tx"});
    polygons_.cornerUvs.clear();
    polygons_.faceParts.clear();
    forEachRow(element, [&] {
        polygons_.faceParts.push_back(partOf(texture ? rows_.scalar(*texture) : 0));
        for (const double index : rows_.list(list)) {
            if (!(index >= 0 && index < static_cast<double>(uvTable_.size())))
                refuse("a face uses UV {}, but the file has {}", index, uvTable_.size());
            polygons_.cornerUvs.push_back(uvTable_[static_cast<size_t>(index)]);
        }
    });
    if (polygons_.cornerUvs.size() != polygons_.corners.size() ||
        element.count != polygons_.faceCount()) {
        refuse("the element {} does not match the faces", inQuotes(element.name));
    }
}

}  // namespace

void checkStart(std::string_view start) {
    const size_t end = start.find("end_header");
    // A binary file has zeros, but none in its header.
    refuseAllButText(start.substr(0, std::min<size_t>(end, 64)));
    Lines lines(start);
    if (start.find("\nend_header") != std::string_view::npos) readHeader(lines);
}

PolygonMesh read(std::string_view content, Report& report) {
    Lines lines(content);
    const Header header = readHeader(lines);
    Reader reader(header, lines, report);
    std::set<std::string_view> names;
    for (const Element& element : header.elements) {
        if (!names.insert(element.name).second)
            refuse("the header has two elements {}", inQuotes(element.name));
        reader.read(element);
    }
    return reader.finish();
}

}  // namespace raypool::importer::ply
