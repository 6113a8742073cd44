#include "pack/soup.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/box.hpp"
#include "scene/measure.hpp"
#include "scene/vectors.hpp"

namespace raypool::pack {
namespace {

uint32_t attributesOf(const scene::Mesh& mesh) {
    const auto bitIfAny = [](const auto& values, uint32_t bit) { return values.empty() ? 0 : bit; };
    return bitIfAny(mesh.normals, interop::kWithNormals) |
           bitIfAny(mesh.tangents, interop::kWithTangents) |
           bitIfAny(mesh.uvs[0], interop::kWithFirstUvs) |
           bitIfAny(mesh.uvs[1], interop::kWithSecondUvs) |
           bitIfAny(mesh.colors, interop::kWithColors);
}

std::span<const glm::uvec3> trianglesOf(const Piece& piece) {
    return std::span(piece.mesh->triangles).subspan(piece.firstTriangle, piece.triangleCount);
}

// The piece as a mesh of its own, with only the vertices that it uses.
scene::Mesh cutOut(const Piece& piece) {
    const std::span triangles = trianglesOf(piece);
    std::vector<uint32_t> used;
    for (const glm::uvec3& t : triangles) used.insert(used.end(), {t.x, t.y, t.z});
    tbb::parallel_sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());

    scene::Mesh cut;
    cut.triangles.resize(triangles.size());
    tbb::parallel_for(size_t{0}, triangles.size(), [&](size_t i) {
        for (int k = 0; k < 3; ++k) {
            const auto place = std::ranges::lower_bound(used, triangles[i][k]);
            cut.triangles[i][k] = static_cast<uint32_t>(place - used.begin());
        }
    });
    const auto gather = [&](auto& to, const auto& from) {
        if (from.empty()) return;
        for (const uint32_t vertex : used) to.push_back(from[vertex]);
    };
    gather(cut.positions, piece.mesh->positions);
    gather(cut.normals, piece.mesh->normals);
    gather(cut.tangents, piece.mesh->tangents);
    gather(cut.colors, piece.mesh->colors);
    for (uint32_t set = 0; set < scene::kUvSets; ++set) gather(cut.uvs[set], piece.mesh->uvs[set]);
    return cut;
}

void appendAttributes(const scene::Mesh& mesh, const glm::dmat3& linear, uint32_t attributes,
                      Soup& soup) {
    const auto append = [&](uint32_t bit, auto& to, const auto& own, const auto& absent,
                            auto convert) {
        if (!(attributes & bit)) return;
        if (own.empty()) to.insert(to.end(), mesh.positions.size(), absent);
        for (const auto& value : own) to.push_back(convert(value));
    };
    const double handedness = glm::determinant(linear) < 0 ? -1 : 1;
    const glm::dmat3 forNormals = scene::normalMatrix(linear);
    append(interop::kWithNormals, soup.normals, mesh.normals, glm::vec4(0.0f),
           [&](const glm::vec3& n) { return glm::vec4(scene::unitOrZero(forNormals * n), 0); });
    append(interop::kWithTangents, soup.tangents, mesh.tangents, glm::vec4(0.0f),
           [&](const glm::vec4& t) {
               return glm::vec4(scene::unitOrZero(linear * glm::dvec3(t)), handedness * t.w);
           });
    append(interop::kWithFirstUvs, soup.uvs[0], mesh.uvs[0], glm::vec2(0.0f), std::identity());
    append(interop::kWithSecondUvs, soup.uvs[1], mesh.uvs[1], glm::vec2(0.0f), std::identity());
    append(interop::kWithColors, soup.colors, mesh.colors, glm::vec4(1.0f), std::identity());
}

// `first` has the slot and the first primitive.
void appendTriangles(const scene::Mesh& mesh, const glm::dmat4& soupFromMesh,
                     const interop::Triangle& first, uint32_t firstVertex, Soup& soup) {
    std::vector<glm::vec3> positions;
    positions.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions)
        positions.emplace_back(soupFromMesh * glm::dvec4(position, 1.0));
    const bool mirrors = glm::determinant(glm::dmat3(soupFromMesh)) < 0;
    const size_t start = soup.triangles.size();
    soup.triangles.resize(start + mesh.triangles.size());
    soup.vertices.resize(soup.triangles.size());
    const auto place = [&](const tbb::blocked_range<uint32_t>& range) {
        for (uint32_t i = range.begin(); i < range.end(); ++i) {
            glm::uvec3 t = mesh.triangles[i];
            if (mirrors) std::swap(t.y, t.z);
            soup.triangles[start + i] = {positions[t.x], first.primitive + i, positions[t.y],
                                         first.slot, positions[t.z]};
            soup.vertices[start + i] = {t + firstVertex, 0};
        }
    };
    constexpr size_t kTrianglesPerTask = 8192;
    const auto count = static_cast<uint32_t>(mesh.triangles.size());
    tbb::parallel_for(tbb::blocked_range<uint32_t>(0, count, kTrianglesPerTask), place);
}

bool hasArea(const Piece& piece) {
    const std::vector<glm::vec3>& at = piece.mesh->positions;
    const glm::dmat3 linear(piece.spaceFromMesh);
    return std::ranges::any_of(trianglesOf(piece), [&](const glm::uvec3& t) {
        const glm::dvec3 a(at[t.x]);
        return glm::cross(linear * (glm::dvec3(at[t.y]) - a), linear * (glm::dvec3(at[t.z]) - a)) !=
               glm::dvec3(0.0);
    });
}

}  // namespace

bool haveSameBits(const glm::dmat4& a, const glm::dmat4& b) {
    using Bits = std::array<uint64_t, 16>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

bool Piece::operator==(const Piece& other) const {
    return mesh.get() == other.mesh.get() && firstTriangle == other.firstTriangle &&
           triangleCount == other.triangleCount && haveSameBits(spaceFromMesh, other.spaceFromMesh);
}

glm::dvec3 centreOf(std::span<const Piece> pieces) {
    scene::Box all;
    for (const Piece& piece : pieces) {
        if (!hasArea(piece)) continue;
        const Bounds box = scene::boundsOf(piece.mesh);
        for (int i = 0; i < 8; ++i) {
            const glm::vec3 corner = glm::mix(box.lo, box.hi, glm::bvec3(i & 1, i & 2, i & 4));
            all.grow(piece.spaceFromMesh * glm::dvec4(corner, 1.0));
        }
    }
    return all.empty() ? glm::dvec3(0.0) : glm::clamp(glm::dvec3(0.0), all.lo, all.hi);
}

Soup packSoup(std::span<const Piece> pieces, const glm::dvec3& centre, uint32_t attributes) {
    uint32_t present = 0;
    size_t triangles = 0;
    for (const Piece& piece : pieces) {
        present |= attributesOf(*piece.mesh);
        triangles += piece.triangleCount;
    }
    Soup soup;
    soup.triangles.reserve(triangles);
    soup.vertices.reserve(triangles);
    uint32_t vertexCount = 0;
    for (uint32_t slot = 0; slot < pieces.size(); ++slot) {
        const Piece& piece = pieces[slot];
        const bool isWhole = piece.triangleCount == piece.mesh->triangles.size();
        const scene::Mesh cut = isWhole ? scene::Mesh() : cutOut(piece);
        const scene::Mesh& mesh = isWhole ? *piece.mesh : cut;
        glm::dmat4 soupFromMesh = piece.spaceFromMesh;
        soupFromMesh[3] -= glm::dvec4(centre, 0.0);
        appendTriangles(mesh, soupFromMesh, {.primitive = piece.firstTriangle, .slot = slot},
                        vertexCount, soup);
        appendAttributes(mesh, glm::dmat3(soupFromMesh), attributes & present, soup);
        vertexCount += static_cast<uint32_t>(mesh.positions.size());
    }
    return soup;
}

bool hasArea(const interop::Triangle& triangle) {
    const glm::dvec3 a(triangle.a);
    return glm::cross(glm::dvec3(triangle.b) - a, glm::dvec3(triangle.c) - a) != glm::dvec3(0.0);
}

Bounds dropTrianglesWithoutArea(Soup& soup) {
    Bounds bounds;
    size_t kept = 0;
    for (size_t i = 0; i < soup.triangles.size(); ++i) {
        const interop::Triangle triangle = soup.triangles[i];
        if (!hasArea(triangle)) continue;
        for (const glm::vec3& corner : {triangle.a, triangle.b, triangle.c}) bounds.grow(corner);
        soup.triangles[kept] = triangle;
        soup.vertices[kept++] = soup.vertices[i];
    }
    soup.triangles.resize(kept);
    soup.vertices.resize(kept);
    return bounds;
}

std::vector<interop::WideNode> buildBvh(Soup& soup, const bvh::BuildOptions& options) {
    std::vector<bvh::Corners> corners(soup.triangles.size());
    tbb::parallel_for(size_t{0}, corners.size(), [&](size_t i) {
        corners[i] = {soup.triangles[i].a, soup.triangles[i].b, soup.triangles[i].c};
    });
    bvh::WideBvh built = bvh::buildWideBvh(corners, options);
    corners = std::vector<bvh::Corners>();

    const auto reorder = [&]<typename Element>(std::vector<Element>& elements) {
        std::vector<Element> ordered(built.triangles.size());
        tbb::parallel_for(size_t{0}, ordered.size(),
                          [&](size_t i) { ordered[i] = elements[built.triangles[i]]; });
        elements = std::move(ordered);
    };
    reorder(soup.triangles);
    reorder(soup.vertices);
    return std::move(built.nodes);
}

}  // namespace raypool::pack
