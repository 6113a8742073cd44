#include "import/tangents.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "core/workers.hpp"
#include "import/vertices.hpp"
#include "scene/overrides.hpp"

namespace raypool::importer {
namespace {

// Indexes what a vertex keeps for each handedness. None is for a triangle with no area in UV.
enum Hand : uint8_t { Right, Left, None };

struct FaceTangent {
    glm::dvec3 alongU;
    Hand hand;
};

glm::dvec3 edgeFrom(const scene::Mesh& mesh, const glm::uvec3& triangle, int corner, int step) {
    return glm::dvec3(mesh.positions[triangle[(corner + step) % 3]]) -
           glm::dvec3(mesh.positions[triangle[corner]]);
}

// Gives each corner that has no normal a vertex of its own, with its triangle's normal.
void addFlatNormals(scene::Mesh& mesh) {
    std::vector<uint32_t> sources(mesh.positions.size());
    std::iota(sources.begin(), sources.end(), 0u);
    std::vector<glm::vec3> normals = std::exchange(mesh.normals, {});
    normals.resize(sources.size(), glm::vec3(0.0f));
    for (glm::uvec3& triangle : mesh.triangles) {
        const glm::vec3 flat =
            unitOrZero(glm::cross(edgeFrom(mesh, triangle, 0, 1), edgeFrom(mesh, triangle, 0, 2)));
        for (int corner = 0; corner < 3; ++corner) {
            if (normals[triangle[corner]] != glm::vec3(0.0f)) continue;
            sources.push_back(triangle[corner]);
            normals.push_back(flat);
            triangle[corner] = static_cast<uint32_t>(sources.size() - 1);
        }
    }
    gatherVertices(mesh, sources);
    mesh.normals = std::move(normals);
}

// Gives vertices of equal position, normal and UV one number, so that tangents do not depend on
// how the file indexed them.
std::vector<uint32_t> weldEqualVertices(const scene::Mesh& mesh, std::span<const glm::vec2> uvs) {
    const auto key = [&](uint32_t vertex) {
        const glm::vec3& p = mesh.positions[vertex];
        const glm::vec3& n = mesh.normals[vertex];
        return std::array{p.x, p.y, p.z, n.x, n.y, n.z, uvs[vertex].x, uvs[vertex].y};
    };
    std::vector<uint32_t> order(uvs.size());
    std::iota(order.begin(), order.end(), 0u);
    std::ranges::sort(order, {}, key);

    std::vector<uint32_t> welded(order.size());
    for (size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && key(order[i]) == key(order[i - 1]);
        welded[order[i]] = repeats ? welded[order[i - 1]] : order[i];
    }
    return welded;
}

FaceTangent faceTangent(const scene::Mesh& mesh, std::span<const glm::vec2> uvs,
                        const glm::uvec3& triangle) {
    const glm::dvec2 uv1 = glm::dvec2(uvs[triangle.y]) - glm::dvec2(uvs[triangle.x]);
    const glm::dvec2 uv2 = glm::dvec2(uvs[triangle.z]) - glm::dvec2(uvs[triangle.x]);
    const double uvArea = uv1.x * uv2.y - uv2.x * uv1.y;
    if (uvArea == 0) return {glm::dvec3(0.0), None};
    const glm::dvec3 alongU =
        (uv2.y * edgeFrom(mesh, triangle, 0, 1) - uv1.y * edgeFrom(mesh, triangle, 0, 2)) / uvArea;
    // v runs down the image but a normal map's green points up, so an unmirrored triangle is
    // clockwise in (u, v).
    return {alongU, uvArea < 0 ? Right : Left};
}

// A triangle's vote at one corner: its tangent in the vertex's plane, times its angle there.
glm::vec3 cornerVote(const scene::Mesh& mesh, const glm::uvec3& triangle, int corner,
                     const glm::dvec3& alongU) {
    const glm::dvec3 normal = mesh.normals[triangle[corner]];
    const auto inPlane = [&](const glm::dvec3& v) { return v - glm::dot(v, normal) * normal; };
    const double angle = angleBetween(inPlane(edgeFrom(mesh, triangle, corner, 1)),
                                      inPlane(edgeFrom(mesh, triangle, corner, 2)));
    return static_cast<float>(angle) * unitOrZero(inPlane(alongU));
}

void addTangentsToBase(scene::Deformer& deformer, uint32_t uvSet) {
    const std::vector<glm::vec3>& normals = deformer.base->normals;
    if (!deformer.deformable->targets.empty() || normals.empty() ||
        std::ranges::count(normals, glm::vec3(0.0f)) > 0) {
        return;
    }
    const std::vector<uint32_t> sources = generateTangents(deformer.base.edit(), uvSet);
    for (scene::Influences& set : deformer.deformable.edit().influences) {
        gatherAttribute(set.joints, sources);
        gatherAttribute(set.weights, sources);
    }
}

}  // namespace

std::vector<uint32_t> generateTangents(scene::Mesh& mesh, uint32_t uvSet) {
    addFlatNormals(mesh);
    const std::span<const glm::vec2> uvs = mesh.uvs[uvSet];
    const std::vector<uint32_t> welded = weldEqualVertices(mesh, uvs);

    std::vector<Hand> hands;
    std::vector<std::array<glm::vec3, 2>> votes(uvs.size(), {glm::vec3(0.0f), glm::vec3(0.0f)});
    for (const glm::uvec3& triangle : mesh.triangles) {
        const auto [alongU, hand] = faceTangent(mesh, uvs, triangle);
        hands.push_back(hand);
        if (hand == None) continue;
        for (int corner = 0; corner < 3; ++corner) {
            votes[welded[triangle[corner]]][hand] += cornerVote(mesh, triangle, corner, alongU);
        }
    }

    constexpr uint32_t kUnmade = std::numeric_limits<uint32_t>::max();
    std::vector<std::array<uint32_t, 2>> copies(uvs.size(), {kUnmade, kUnmade});
    std::vector<uint32_t> sources;
    std::vector<glm::vec4> tangents;
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        for (int corner = 0; corner < 3; ++corner) {
            uint32_t& vertex = mesh.triangles[i][corner];
            const std::array<glm::vec3, 2>& vote = votes[welded[vertex]];
            const Hand neighbours = vote[Left] == glm::vec3(0.0f) ? Right : Left;
            const Hand hand = hands[i] == None ? neighbours : hands[i];
            uint32_t& copy = copies[vertex][hand];
            if (copy == kUnmade) {
                copy = static_cast<uint32_t>(sources.size());
                sources.push_back(vertex);
                tangents.emplace_back(unitOrZero(vote[hand]), hand == Right ? 1.0f : -1.0f);
            }
            vertex = copy;
        }
    }
    gatherVertices(mesh, sources);
    mesh.tangents = std::move(tangents);
    return sources;
}

std::optional<uint32_t> tangentUvSet(const scene::Material& material) {
    if (material.normalTexture) return material.normalTexture->uvSet;
    if (material.clearcoatNormalTexture) return material.clearcoatNormalTexture->uvSet;
    if (material.anisotropy == 0) return std::nullopt;
    return material.anisotropyTexture ? material.anisotropyTexture->uvSet : 0;
}

bool lacksTangentsFor(const scene::Mesh& mesh, const scene::Material& material) {
    const std::optional<uint32_t> set = tangentUvSet(material);
    return set && mesh.tangents.empty() && !mesh.uvs[*set].empty();
}

scene::Shared<scene::Mesh> withTangentsFor(const scene::Shared<scene::Mesh>& mesh,
                                           const scene::Material& material) {
    if (!lacksTangentsFor(*mesh, material)) return mesh;
    const uint32_t set = tangentUvSet(material).value_or(0);
    return mesh.derived(set, [&] {
        scene::Shared<scene::Mesh> framed = *mesh;
        generateTangents(framed.edit(), set);
        return framed;
    });
}

void generateMissingTangents(scene::World& world, scene::Rig& rig,
                             std::span<const scene::Variant> variants) {
    std::vector<std::optional<uint32_t>> uvSets(world.meshes.size());
    for (const auto& [mesh, material] : scene::materialUses(world, rig, variants)) {
        if (!uvSets[mesh] && lacksTangentsFor(*world.meshes[mesh], world.materials[material])) {
            uvSets[mesh] = tangentUvSet(world.materials[material]);
        }
    }
    forEachInParallel(uvSets.size(), [&](size_t i) {
        if (const auto set = uvSets[i]) generateTangents(world.meshes[i].edit(), *set);
    });
    forEachInParallel(rig.deformers.size(), [&](size_t i) {
        if (const auto set = uvSets[rig.deformers[i].mesh])
            addTangentsToBase(rig.deformers[i], *set);
    });
}

}  // namespace raypool::importer
