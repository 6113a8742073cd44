#include "pack/geometry.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numeric>
#include <optional>

#include "core/bounds.hpp"
#include "core/limits.hpp"
#include "pack/doubled_emitters.hpp"
#include "raypool/error.hpp"
#include "scene/measure.hpp"
#include "scene/ranks.hpp"

namespace raypool::pack {
namespace {

// Entering a placement costs several nodes' worth, so each should have a box of its own.
constexpr float kPlacementCost = 4;

// Marks a triangle that is to be dropped.
constexpr uint32_t kDropped = ~0u;

bvh::Corners cornersOf(const interop::Triangle& triangle) {
    return {triangle.a, triangle.b, triangle.c};
}

bool hasArea(const bvh::Corners& corners) {
    const glm::dvec3 a(corners[0]);
    return glm::cross(glm::dvec3(corners[1]) - a, glm::dvec3(corners[2]) - a) != glm::dvec3(0.0);
}

uint32_t triangleFlags(const scene::Material& material) {
    return (material.doubleSided ? 0 : interop::kTriangleSingleSided) |
           (material.alphaMode == scene::AlphaMode::Opaque ? 0 : interop::kTriangleCutOut) |
           (material.isPane() ? interop::kTrianglePane : 0) |
           (material.isGlass() ? interop::kTriangleGlass : 0);
}

// Drops the marked triangles, and finds the bounds of the rest.
void settle(Soup& soup) {
    size_t kept = 0;
    for (size_t i = 0; i < soup.triangles.size(); ++i) {
        if (soup.triangles[i].flags == kDropped) continue;
        for (const glm::vec3& corner : cornersOf(soup.triangles[i])) soup.bounds.grow(corner);
        soup.triangles[kept] = soup.triangles[i];
        soup.vertices[kept++] = soup.vertices[i];
    }
    soup.triangles.resize(kept);
    soup.vertices.resize(kept);
}

// Appends the BVH's nodes, and the soup in leaf order. Returns its root.
uint32_t addBvh(const Soup& soup, const bvh::WideBvh& tree, Geometry& to) {
    const auto firstNode = static_cast<uint32_t>(to.nodes.size());
    const auto firstTriangle = static_cast<uint32_t>(to.triangles.size());
    for (interop::WideNode node : tree.nodes) {
        node.firstChild += firstNode;
        node.firstTriangle += firstTriangle;
        to.nodes.push_back(node);
    }
    to.triangles.resize(firstTriangle + tree.triangles.size());
    to.vertices.resize(to.triangles.size());
    tbb::parallel_for(size_t{0}, tree.triangles.size(), [&](size_t i) {
        to.triangles[firstTriangle + i] = soup.triangles[tree.triangles[i]];
        to.vertices[firstTriangle + i] = soup.vertices[tree.triangles[i]];
    });
    return firstNode;
}

class Packer {
public:
    Packer(const scene::World& world, uint32_t features, uint64_t copiedTriangles,
           bvh::Effort effort)
        : world_(world), features_(features), shared_(world.meshes.size()) {
        // The centre is the box's point nearest the origin. Most scenes contain the origin, and so
        // keep their coordinates bit for bit.
        const scene::Box bounds = scene::worldBox(world);
        if (!bounds.empty()) {
            packed_.extent.centre = glm::clamp(glm::dvec3(0.0), bounds.lo, bounds.hi);
            packed_.extent.groundHeight = static_cast<float>(bounds.lo.y - packed_.extent.centre.y);
        }
        packed_.nodes.resize(1);
        top_.effort = effort;
        top_.triangles.reserve(copiedTriangles + world.instances.size());
        top_.vertices.reserve(top_.triangles.capacity());
    }

    void add(scene::Instance instance, bool repeats, uint32_t firstId) {
        instance.worldFromObject[3] -= glm::dvec4(packed_.extent.centre, 0.0);
        if (repeats) {
            addPlacement(instance, firstId);
        } else {
            addTriangles(instance, firstId, top_);
        }
    }

    PlacedGeometry finish() && {
        for (const uint32_t i : findDoubledEmitters(world_, top_.triangles))
            top_.triangles[i].flags = kDropped;
        settle(top_);
        if (!top_.bounds.empty())
            packed_.extent.radius = glm::length(glm::max(top_.bounds.hi, -top_.bounds.lo));
        if (!packed_.placements.empty()) top_.triangleCost = kPlacementCost;
        return {std::move(packed_), std::move(top_)};
    }

private:
    struct SharedMesh {
        uint32_t root;
        Bounds bounds;
    };

    void addTriangles(const scene::Instance& instance, uint32_t firstId, Soup& soup) {
        const scene::Mesh& mesh = *world_.meshes[instance.mesh];
        std::vector<glm::vec3> positions;
        positions.reserve(mesh.positions.size());
        for (const glm::vec3& position : mesh.positions) {
            positions.emplace_back(instance.worldFromObject * glm::dvec4(position, 1.0));
        }
        const glm::dmat3 linear(instance.worldFromObject);
        const bool mirrors = glm::determinant(linear) < 0;
        const uint32_t flags = triangleFlags(world_.materials[instance.material]);
        const size_t first = soup.triangles.size();
        soup.triangles.resize(first + mesh.triangles.size());
        soup.vertices.resize(soup.triangles.size());
        const auto place = [&](const tbb::blocked_range<uint32_t>& range) {
            for (uint32_t i = range.begin(); i < range.end(); ++i) {
                glm::uvec3 triangle = mesh.triangles[i];
                if (mirrors) std::swap(triangle.y, triangle.z);
                interop::Triangle& placed = soup.triangles[first + i];
                placed = {positions[triangle.x], firstId + i,           positions[triangle.y],
                          instance.material,     positions[triangle.z], flags};
                if (!hasArea(cornersOf(placed))) placed.flags = kDropped;
                soup.vertices[first + i] = {triangle + packed_.attributes.vertexCount,
                                            instance.object};
            }
        };
        constexpr size_t kTrianglesPerTask = 8192;
        const auto count = static_cast<uint32_t>(mesh.triangles.size());
        tbb::parallel_for(tbb::blocked_range<uint32_t>(0, count, kTrianglesPerTask), place);
        appendAttributes(mesh, linear, features_, packed_.attributes);
    }

    const SharedMesh& share(uint32_t mesh) {
        if (!shared_[mesh]) {
            Soup soup{.effort = top_.effort};
            addTriangles({.mesh = mesh}, 0, soup);
            settle(soup);
            shared_[mesh] = {addBvh(soup, buildBvh(soup), packed_), soup.bounds};
        }
        return *shared_[mesh];
    }

    void addPlacement(const scene::Instance& instance, uint32_t firstId) {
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
        top_.triangles.push_back({.a = centre - half,
                                  .b = centre + half,
                                  .material = static_cast<uint32_t>(packed_.placements.size()),
                                  .c = centre + half,
                                  .flags = interop::kTriangleIsPlacement});
        top_.vertices.emplace_back(0);
        packed_.placements.push_back(
            {translation, mesh.root, glm::inverse(linear), firstId, linear, instance.object});
    }

    const scene::World& world_;
    uint32_t features_;
    Geometry packed_;
    Soup top_;
    std::vector<std::optional<SharedMesh>> shared_;
};

// Of each instance's triangles. The smallest instance has the lowest.
std::vector<uint32_t> firstIdsOf(const scene::World& world) {
    std::vector<uint32_t> ids = scene::ranksBySize(world);
    std::vector<uint32_t> byRank(ids.size());
    for (size_t i = 0; i < ids.size(); ++i)
        byRank[ids[i]] =
            static_cast<uint32_t>(world.meshes[world.instances[i].mesh]->triangles.size());
    std::exclusive_scan(byRank.begin(), byRank.end(), byRank.begin(), 0u);
    for (uint32_t& id : ids) id = byRank[id];
    return ids;
}

uint64_t countCopies(const scene::World& world, const std::vector<bool>& repeats) {
    uint64_t copied = 0;
    for (size_t i = 0; i < repeats.size(); ++i) {
        if (!repeats[i]) copied += world.meshes[world.instances[i].mesh]->triangles.size();
    }
    if (copied > limits::kTriangles) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("the scene needs {} triangles, and the limit is {}; each instance "
                                "of an emitting or a flattened mesh counts in full",
                                copied, limits::kTriangles));
    }
    return copied;
}

// The triangles of the repeated meshes, once each, and a box for each placement.
uint64_t countShared(const scene::World& world, const std::vector<bool>& repeats) {
    std::vector<bool> counted(world.meshes.size());
    uint64_t shared = 0;
    for (size_t i = 0; i < repeats.size(); ++i) {
        if (!repeats[i]) continue;
        const uint32_t mesh = world.instances[i].mesh;
        shared += 1 + (counted[mesh] ? 0 : world.meshes[mesh]->triangles.size());
        counted[mesh] = true;
    }
    return shared;
}

}  // namespace

PlacedGeometry placeGeometry(const scene::World& world, uint32_t features, const Options& options) {
    const std::vector<bool> repeats = chooseRepeats(world, options.mostCopiedTriangles);
    const uint64_t copied = countCopies(world, repeats);
    Packer packer(world, features, copied,
                  bvh::effortFor(copied + countShared(world, repeats), options.expectedPaths,
                                 options.softwareDevice));
    const std::vector<uint32_t> firstIds = firstIdsOf(world);
    for (size_t i = 0; i < repeats.size(); ++i)
        packer.add(world.instances[i], repeats[i], firstIds[i]);
    return std::move(packer).finish();
}

bvh::WideBvh buildBvh(const Soup& soup) {
    std::vector<bvh::Corners> corners(soup.triangles.size());
    tbb::parallel_for(size_t{0}, corners.size(),
                      [&](size_t i) { corners[i] = cornersOf(soup.triangles[i]); });
    return bvh::buildWideBvh(corners, {soup.triangleCost, soup.effort});
}

Geometry withTopBvh(PlacedGeometry placed, const bvh::WideBvh& tree) {
    const uint32_t root = addBvh(placed.top, tree, placed.geometry);
    placed.geometry.nodes[0] = placed.geometry.nodes[root];
    return std::move(placed.geometry);
}

}  // namespace raypool::pack
