#include "pack/geometry.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <optional>

#include "bvh/wide_tree.hpp"
#include "core/bounds.hpp"
#include "core/limits.hpp"
#include "raypool/error.hpp"
#include "scene/measure.hpp"

namespace raypool::pack {
namespace {

// What one tree is built over.
struct Soup {
    struct Entry {
        glm::uvec4 vertices;
        uint32_t id;
        uint32_t material;
        uint32_t flags;
    };
    std::vector<bvh::Corners> corners;
    std::vector<Entry> entries;
    Bounds bounds;

    void add(const bvh::Corners& triangle, const Entry& entry) {
        corners.push_back(triangle);
        entries.push_back(entry);
        for (const glm::vec3& corner : triangle) bounds.grow(corner);
    }
};

bool hasArea(const bvh::Corners& corners) {
    const glm::dvec3 a(corners[0]);
    return glm::cross(glm::dvec3(corners[1]) - a, glm::dvec3(corners[2]) - a) != glm::dvec3(0.0);
}

uint32_t triangleFlags(const scene::Material& material) {
    return (material.doubleSided ? 0 : interop::kTriangleSingleSided) |
           (material.alphaMode == scene::AlphaMode::Opaque ? 0 : interop::kTriangleCutOut) |
           (material.isPane() ? interop::kTrianglePane : 0);
}

class Packer {
public:
    Packer(const scene::World& world, uint32_t features)
        : world_(world), features_(features), shared_(world.meshes.size()) {
        // The centre is the box's point nearest the origin. Most scenes contain the origin, and so
        // keep their coordinates bit for bit.
        const Bounds bounds = scene::worldBounds(world);
        if (!bounds.empty()) {
            packed_.extent.centre = glm::clamp(glm::vec3(0.0f), bounds.lo, bounds.hi);
            packed_.extent.groundHeight = static_cast<float>(bounds.lo.y - packed_.extent.centre.y);
        }
        packed_.nodes.resize(1);
    }

    void add(scene::Instance instance, bool repeats) {
        instance.worldFromObject[3] -= glm::dvec4(packed_.extent.centre, 0.0);
        if (repeats) {
            addPlacement(instance);
        } else {
            addTriangles(instance, nextId_, top_);
        }
        nextId_ += static_cast<uint32_t>(world_.meshes[instance.mesh].triangles.size());
    }

    Geometry finish() && {
        if (!top_.bounds.empty())
            packed_.extent.radius = glm::length(glm::max(top_.bounds.hi, -top_.bounds.lo));
        packed_.nodes[0] = packed_.nodes[addTree(top_)];
        return std::move(packed_);
    }

private:
    struct SharedMesh {
        uint32_t root;
        Bounds bounds;
    };

    void addTriangles(const scene::Instance& instance, uint32_t firstId, Soup& soup) {
        const scene::Mesh& mesh = world_.meshes[instance.mesh];
        std::vector<glm::vec3> positions;
        positions.reserve(mesh.positions.size());
        for (const glm::vec3& position : mesh.positions) {
            positions.emplace_back(instance.worldFromObject * glm::dvec4(position, 1.0));
        }
        const glm::dmat3 linear(instance.worldFromObject);
        const bool mirrors = glm::determinant(linear) < 0;
        const uint32_t flags = triangleFlags(world_.materials[mesh.material]);
        for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
            glm::uvec3 triangle = mesh.triangles[i];
            if (mirrors) std::swap(triangle.y, triangle.z);
            const bvh::Corners corners{positions[triangle.x], positions[triangle.y],
                                       positions[triangle.z]};
            if (!hasArea(corners)) continue;
            const glm::uvec4 vertices(triangle + packed_.attributes.vertexCount, instance.object);
            soup.add(corners, {vertices, firstId + i, mesh.material, flags});
        }
        appendAttributes(mesh, linear, features_, packed_.attributes);
    }

    const SharedMesh& share(uint32_t mesh) {
        if (!shared_[mesh]) {
            Soup soup;
            addTriangles({.mesh = mesh}, 0, soup);
            shared_[mesh] = {addTree(soup), soup.bounds};
        }
        return *shared_[mesh];
    }

    void addPlacement(const scene::Instance& instance) {
        const SharedMesh& mesh = share(instance.mesh);
        if (mesh.bounds.empty()) return;
        const glm::dmat3 linear(instance.worldFromObject);
        const glm::dmat3 reach(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2]));
        const glm::dvec3 translation(instance.worldFromObject[3]);
        const glm::dvec3 middle(mesh.bounds.centre());
        // The margin covers a ray's rounding on its way into the mesh's space.
        glm::dvec3 half = reach * (0.5 * glm::dvec3(mesh.bounds.extent()));
        half += 1e-6 * (glm::length(half + reach * glm::abs(middle)) + glm::abs(translation));
        const glm::dvec3 centre = linear * middle + translation;
        top_.add({centre - half, centre + half, centre + half},
                 {.material = static_cast<uint32_t>(packed_.placements.size()),
                  .flags = interop::kTriangleIsPlacement});
        packed_.placements.push_back(
            {translation, mesh.root, glm::inverse(linear), nextId_, linear, instance.object});
    }

    // Returns its root.
    uint32_t addTree(const Soup& soup) {
        const bool holdsPlacements = &soup == &top_ && !packed_.placements.empty();
        const bvh::WideTree tree = bvh::buildWideTree(
            soup.corners, holdsPlacements ? kOverPlacements : bvh::BuildOptions{});
        const auto firstNode = static_cast<uint32_t>(packed_.nodes.size());
        const auto firstTriangle = static_cast<uint32_t>(packed_.triangles.size());
        for (interop::WideNode node : tree.nodes) {
            node.firstChild += firstNode;
            node.firstTriangle += firstTriangle;
            packed_.nodes.push_back(node);
        }
        packed_.triangles.resize(firstTriangle + tree.triangles.size());
        packed_.vertices.resize(packed_.triangles.size());
        tbb::parallel_for(size_t{0}, tree.triangles.size(), [&](size_t i) {
            const auto& [a, b, c] = soup.corners[tree.triangles[i]];
            const Soup::Entry& entry = soup.entries[tree.triangles[i]];
            packed_.triangles[firstTriangle + i] = {a, entry.id, b, entry.material, c, entry.flags};
            packed_.vertices[firstTriangle + i] = entry.vertices;
        });
        return firstNode;
    }

    // Entering a placement costs several nodes' worth, so each should have a box of its own.
    static constexpr bvh::BuildOptions kOverPlacements{.triangleCost = 4};

    const scene::World& world_;
    uint32_t features_;
    Geometry packed_;
    Soup top_;
    std::vector<std::optional<SharedMesh>> shared_;
    uint32_t nextId_ = 0;
};

void checkCopies(const scene::World& world, const std::vector<bool>& repeats) {
    uint64_t copied = 0;
    for (size_t i = 0; i < repeats.size(); ++i) {
        if (!repeats[i]) copied += world.meshes[world.instances[i].mesh].triangles.size();
    }
    if (copied > limits::kTriangles) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("the scene needs {} triangles, and the limit is {}; each instance "
                                "of an emitting or a flattened mesh counts in full",
                                copied, limits::kTriangles));
    }
}

}  // namespace

Geometry packGeometry(const scene::World& world, uint32_t features, const Options& options) {
    const std::vector<bool> repeats = chooseRepeats(world, options.mostCopiedTriangles);
    checkCopies(world, repeats);
    Packer packer(world, features);
    for (size_t i = 0; i < repeats.size(); ++i) packer.add(world.instances[i], repeats[i]);
    return std::move(packer).finish();
}

}  // namespace raypool::pack
