#include "import/gltf/primitives.hpp"

#include <algorithm>
#include <numeric>

#include "import/gltf/accessor.hpp"
#include "import/tangents.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::gltf {
namespace {

constexpr std::string_view kDraco = "KHR_draco_mesh_compression";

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

Primitive::Primitive(Document& document, Json json, Report& report)
    : document_(document), json_(std::move(json)), report_(report) {}

template <glm::length_t N>
std::vector<glm::vec<N, float>> Primitive::readAccessor(const Json& reference, Types types) const {
    if (!reference) return {};
    const Accessor accessor(document_, reference, types);
    if (accessor.count() != vertexCount_) {
        reference.refuse("has {} values, but POSITION has {}", accessor.count(), vertexCount_);
    }
    return accessor.readVectors<N>(used_);
}

template <glm::length_t N>
std::vector<glm::vec<N, float>> Primitive::readAttribute(std::string_view name, Types types) const {
    const Json reference = json_["attributes"][name];
    const Json packed = json_.extension(kDraco)["attributes"][name];
    if (!draco_ || !packed || !reference) return readAccessor<N>(reference, types);
    const Json accessor = reference.lookUpIn(document_.root()["accessors"]);
    return draco_->readVectors<N>(packed, accessor["normalized"].flagOr(false), used_);
}

template <glm::length_t N>
std::vector<glm::vec<N, float>> Primitive::readOffsets(const Json& reference, Types types) const {
    if (!reference) return {};
    std::vector<glm::vec<N, float>> offsets = readAccessor<N>(reference, types);
    if (!std::ranges::all_of(offsets, allFinite<glm::vec<N, float>>)) {
        reference.refuse("has a value that is not finite");
    }
    return offsets;
}

std::vector<glm::uvec3> Primitive::readTriangles() {
    if (const Json extension = json_.extension(kDraco)) {
        const DracoMesh& packed =
            draco_.emplace(document_, extension, countTriangles(document_, json_, report_));
        vertexCount_ = packed.vertexCount();
        return packed.triangles();
    }
    vertexCount_ = Accessor(document_, json_["attributes"]["POSITION"], {"VEC3"}).count();
    return assembleTriangles(readMode(json_),
                             readCorners(document_, json_["indices"], vertexCount_));
}

// Whole numbers are fractions of their type's range, even where an exporter forgets to say so, or
// stores its bytes as floats.
std::vector<glm::vec4> Primitive::readColors() const {
    std::vector<glm::vec4> colors = readAttribute<4>("COLOR_0", {"VEC3", "VEC4"});
    if (colors.empty()) return colors;
    const Json accessor = json_["attributes"]["COLOR_0"].lookUpIn(document_.root()["accessors"]);
    if (accessor["normalized"].flagOr(false)) return colors;

    glm::vec4 most(0.0f);
    for (const glm::vec4& color : colors) {
        if (color != glm::round(color)) return colors;
        most = glm::max(most, color);
    }
    const float brightest = std::max({most.r, most.g, most.b, most.a});
    if (brightest <= 1) return colors;
    const float full = fullValueOf(accessor["componentType"]);
    if (full == 1 && brightest > UINT8_MAX) return colors;
    const float range = full > 1 && full <= UINT16_MAX ? full : UINT8_MAX;
    for (glm::vec4& color : colors) color /= glm::vec4(glm::vec3(range), most.a > 1 ? range : 1);
    report_.corrections.add("vertex colours that are not normalized");
    return colors;
}

void Primitive::readUvs(const Surface& surface, scene::Mesh& mesh) {
    for (size_t set = 0; set < scene::kUvSets; ++set) {
        const std::optional<uint64_t> wanted = surface.texCoords[set];
        if (!wanted) continue;
        const std::string name = fmt::format("TEXCOORD_{}", *wanted);
        if (!texCoords_[set]) {
            texCoords_[set] = wanted;
            mesh.uvs[set] = readAttribute<2>(name, {"VEC2"});
        }
        if (texCoords_[set] != wanted) {
            report_.ignored.add("{} of {}, since a mesh's variants share {} UV sets", name,
                                json_.place(), scene::kUvSets);
        } else if (mesh.uvs[set].empty()) {
            report_.warnings.add(
                "material {} has textures, but is on a mesh with no {} to place them",
                inQuotes(surface.material.name), name);
        }
    }
}

scene::Mesh Primitive::readMesh(std::string name, std::span<const Surface* const> surfaces) {
    scene::Mesh mesh{.name = std::move(name), .triangles = readTriangles()};
    used_ = renumberUsedVertices(mesh.triangles, vertexCount_);
    mesh.positions = readAttribute<3>("POSITION", {"VEC3"});
    mesh.normals = readAttribute<3>("NORMAL", {"VEC3"});
    mesh.colors = readColors();
    bool wantsTangents = false;
    for (const Surface* surface : surfaces) {
        readUvs(*surface, mesh);
        wantsTangents = wantsTangents || tangentUvSet(surface->material);
    }
    // glTF has tangents ignored where normals are missing.
    if (wantsTangents && !mesh.normals.empty())
        mesh.tangents = readAttribute<4>("TANGENT", {"VEC4"});
    // For anisotropy that has no texture, or for a material that it may be given later.
    if (!texCoords_[0] && ((wantsTangents && mesh.tangents.empty()) || document_.readsSpareUvs())) {
        texCoords_[0] = 0;
        mesh.uvs[0] = readAttribute<2>("TEXCOORD_0", {"VEC2"});
    }
    if (std::optional<std::vector<uint32_t>> kept = repairVertices(mesh, report_)) {
        for (uint32_t& vertex : *kept) vertex = used_[vertex];
        used_ = std::move(*kept);
    }
    return mesh;
}

std::vector<scene::MorphTarget> Primitive::readTargets() const {
    std::vector<scene::MorphTarget> targets;
    for (const Json& json : json_["targets"].elements()) {
        scene::MorphTarget& target = targets.emplace_back();
        target.positions = readOffsets<3>(json["POSITION"], {"VEC3"});
        target.normals = readOffsets<3>(json["NORMAL"], {"VEC3"});
        target.tangents = readOffsets<3>(json["TANGENT"], {"VEC3"});
        for (size_t set = 0; set < scene::kUvSets; ++set) {
            const std::optional<uint64_t> n = texCoords_[set];
            if (n) target.uvs[set] = readOffsets<2>(json[fmt::format("TEXCOORD_{}", *n)], {"VEC2"});
        }
        const Json colors = json["COLOR_0"];
        target.colors = readOffsets<4>(colors, {"VEC3", "VEC4"});
        if (colors && colors.lookUpIn(document_.root()["accessors"])["type"].text() == "VEC3") {
            for (glm::vec4& offset : target.colors) offset.a = 0;
        }
    }
    return targets;
}

std::vector<scene::Influences> Primitive::readInfluences(size_t jointCount) const {
    std::vector<scene::Influences> sets;
    for (;;) {
        const std::string jointsName = fmt::format("JOINTS_{}", sets.size());
        const std::string weightsName = fmt::format("WEIGHTS_{}", sets.size());
        const Json jointsJson = json_["attributes"][jointsName];
        const Json weightsJson = json_["attributes"][weightsName];
        if (!jointsJson) return sets;
        if (!weightsJson) weightsJson.refuse("is missing");

        const std::vector<glm::vec4> joints = readAttribute<4>(jointsName, {"VEC4"});
        scene::Influences& set = sets.emplace_back();
        set.weights = readAttribute<4>(weightsName, {"VEC4"});
        set.joints.resize(joints.size(), glm::uvec4(0));
        for (size_t vertex = 0; vertex < joints.size(); ++vertex) {
            if (!allFinite(set.weights[vertex])) {
                weightsJson.refuse("has a value that is not finite");
            }
            set.weights[vertex] = glm::max(set.weights[vertex], 0.0f);
            for (int i = 0; i < 4; ++i) {
                const double joint = joints[vertex][i];
                if (joint >= 0 && joint < static_cast<double>(jointCount)) {
                    set.joints[vertex][i] = static_cast<uint32_t>(joint);
                } else if (set.weights[vertex][i] > 0) {
                    jointsJson.refuse("gives vertex {} joint {}, but the skin has only {}",
                                      used_[vertex], joint, jointCount);
                }
            }
        }
    }
}

}  // namespace raypool::importer::gltf
