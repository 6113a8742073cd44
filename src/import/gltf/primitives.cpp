#include "import/gltf/primitives.hpp"

#include <algorithm>
#include <numeric>

#include "import/gltf/accessor.hpp"
#include "import/tangents.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::gltf {
namespace {

enum class Mode { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

Mode readMode(const Json& primitive) {
    const uint64_t mode = primitive["mode"].wholeOr(static_cast<uint64_t>(Mode::Triangles));
    if (mode > static_cast<uint64_t>(Mode::TriangleFan)) {
        primitive["mode"].refuse("is {}, but must be from 0 to 6", mode);
    }
    return static_cast<Mode>(mode);
}

std::vector<uint32_t> readCorners(Document& document, const Json& indices, uint32_t vertexCount) {
    if (!indices) {
        std::vector<uint32_t> corners(vertexCount);
        std::iota(corners.begin(), corners.end(), 0u);
        return corners;
    }
    std::vector<uint32_t> corners = Accessor(document, indices, {"SCALAR"}).readIndices();
    if (const uint32_t last = std::ranges::max(corners); last >= vertexCount) {
        indices.refuse("uses vertex {}, but there are only {} vertices", last, vertexCount);
    }
    return corners;
}

std::vector<glm::uvec3> assembleTriangles(Mode mode, std::span<const uint32_t> corners) {
    std::vector<glm::uvec3> triangles(mode == Mode::Triangles ? corners.size() / 3
                                                              : corners.size() - 2);
    for (size_t i = 0; i < triangles.size(); ++i) {
        if (mode == Mode::Triangles) {
            triangles[i] = {corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]};
        } else if (mode == Mode::TriangleStrip) {
            triangles[i] = {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]};
        } else {
            triangles[i] = {corners[i + 1], corners[i + 2], corners[0]};
        }
    }
    return triangles;
}

// Reads the attributes of one primitive at the vertices that it uses.
struct AttributeReader {
    Document& document;
    Json attributes;
    uint32_t vertexCount;
    std::vector<uint32_t> used;

    // Empty if the primitive lacks the attribute.
    template <glm::length_t N>
    std::vector<glm::vec<N, float>> read(std::string_view name,
                                         std::initializer_list<std::string_view> types) const {
        const Json reference = attributes[name];
        if (!reference) return {};
        const Accessor accessor(document, reference, types);
        if (accessor.count() != vertexCount) {
            reference.refuse("has {} values, but POSITION has {}", accessor.count(), vertexCount);
        }
        return accessor.readVectors<N>(used);
    }
};

}  // namespace

uint64_t countTriangles(const Document& document, const Json& primitive, Report& report) {
    const Mode mode = readMode(primitive);
    if (mode < Mode::Triangles) {
        report.ignored.add("{}, which have no surface", mode == Mode::Points ? "points" : "lines");
        return 0;
    }
    const Json positions = primitive["attributes"]["POSITION"];
    if (!positions) {
        report.ignored.add("primitives that have no positions");
        return 0;
    }
    const Json source = primitive["indices"] ? primitive["indices"] : positions;
    const uint32_t corners = accessorCount(document, source);
    if (mode != Mode::Triangles) return std::max(corners, 2u) - 2;
    if (corners % 3 != 0) source.refuse("has {} values, which is not three a triangle", corners);
    return corners / 3;
}

scene::Mesh readPrimitive(Document& document, const Json& primitive, const Surface& surface,
                          Report& report) {
    const Json attributes = primitive["attributes"];
    const uint32_t vertexCount = Accessor(document, attributes["POSITION"], {"VEC3"}).count();
    scene::Mesh mesh;
    mesh.triangles = assembleTriangles(readMode(primitive),
                                       readCorners(document, primitive["indices"], vertexCount));

    const AttributeReader reader{document, attributes, vertexCount,
                                 renumberUsedVertices(mesh.triangles, vertexCount)};
    mesh.positions = reader.read<3>("POSITION", {"VEC3"});
    mesh.normals = reader.read<3>("NORMAL", {"VEC3"});
    // glTF has tangents ignored where normals are missing.
    if (tangentUvSet(surface.material) && !mesh.normals.empty()) {
        mesh.tangents = reader.read<4>("TANGENT", {"VEC4"});
    }
    mesh.colors = reader.read<4>("COLOR_0", {"VEC3", "VEC4"});
    for (size_t set = 0; set < surface.texCoords.size(); ++set) {
        if (!surface.texCoords[set]) continue;
        const std::string name = fmt::format("TEXCOORD_{}", *surface.texCoords[set]);
        mesh.uvs[set] = reader.read<2>(name, {"VEC2"});
        if (!mesh.uvs[set].empty()) continue;
        report.warnings.add("material {} has textures, but is on a mesh with no {} to place them",
                            inQuotes(surface.material.name), name);
    }
    if (tangentUvSet(surface.material) == 0u && mesh.tangents.empty() && !surface.texCoords[0]) {
        mesh.uvs[0] = reader.read<2>("TEXCOORD_0", {"VEC2"});
    }
    if (primitive["targets"].size() > 0) {
        report.ignored.add("morph targets (meshes keep their base shape)");
    }
    return mesh;
}

}  // namespace raypool::importer::gltf
