#include "render/driver_tree.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <map>
#include <span>

#include "gpu/ray_support.hpp"

namespace raypool::render {
namespace {

// The driver reads the corners where they lie, as vertices of a third of a Triangle each.
constexpr uint32_t kCornerStride = sizeof(interop::Triangle) / 3;
static_assert(offsetof(interop::Triangle, b) == kCornerStride &&
              offsetof(interop::Triangle, c) == size_t{2} * kCornerStride);

// The triangles of each mesh that the driver is to hold, in one part that is opaque and one that
// needs the any-hit shader. Parts that would be empty are left out.
struct Parts {
    std::vector<uint32_t> triangles;
    std::vector<uint32_t> firstOfPart;
    std::vector<gpu::RayTrees::Mesh> meshes;  // with `indices` counted from 0
    std::vector<uint32_t> firstPartOfMesh;

    // Returns whether the stretch has any triangle. Spatial splits put some there more than once.
    bool addMesh(std::span<const interop::Triangle> all, uint32_t first, uint32_t end) {
        std::vector<uint64_t> byId;
        for (uint32_t i = first; i < end; ++i) {
            if (!(all[i].flags & interop::kTriangleIsPlacement))
                byId.push_back(uint64_t{all[i].id} << 32 | i);
        }
        if (byId.empty()) return false;
        tbb::parallel_sort(byId);
        const auto shareId = [](uint64_t a, uint64_t b) { return a >> 32 == b >> 32; };
        byId.erase(std::unique(byId.begin(), byId.end(), shareId), byId.end());

        meshes.emplace_back();
        firstPartOfMesh.push_back(static_cast<uint32_t>(firstOfPart.size()));
        for (const bool isOpaque : {true, false}) addPart(all, byId, isOpaque);
        return true;
    }

    void addPart(std::span<const interop::Triangle> all, std::span<const uint64_t> byId,
                 bool isOpaque) {
        constexpr uint32_t kJudged = interop::kTriangleCutOut | interop::kTrianglePane;
        const auto first = static_cast<uint32_t>(triangles.size());
        for (const uint64_t key : byId) {
            const auto index = static_cast<uint32_t>(key);
            if (((all[index].flags & kJudged) == 0) == isOpaque) triangles.push_back(index);
        }
        if (triangles.size() == first) return;
        firstOfPart.push_back(first);
        meshes.back().push_back({.vertexStride = kCornerStride,
                                 .vertexCount = static_cast<uint32_t>(3 * all.size()),
                                 .indices = first * sizeof(glm::uvec3),
                                 .triangleCount = static_cast<uint32_t>(triangles.size()) - first,
                                 .isOpaque = isOpaque});
    }

    std::vector<glm::uvec3> corners() const {
        std::vector<glm::uvec3> indices;
        indices.reserve(triangles.size());
        for (const uint32_t triangle : triangles)
            indices.push_back(3 * triangle + glm::uvec3(0, 1, 2));
        return indices;
    }
};

template <typename Element>
std::vector<Element> downloadAt(gpu::Queue& queue, const DeviceScene& scene, uint64_t address) {
    const gpu::Buffer* array = scene.arrayAt(address);
    return array ? queue.download<Element>(*array) : std::vector<Element>();
}

// Where each placement's triangles begin. Those of one tree lie together, and its root's are first.
std::vector<uint32_t> startsOf(gpu::Queue& queue, const DeviceScene& scene,
                               std::span<const interop::Placement> placements) {
    if (placements.size() == 1) return {0};
    const auto nodes = downloadAt<interop::WideNode>(queue, scene, scene.geometry().nodes);
    std::vector<uint32_t> starts;
    starts.reserve(placements.size());
    for (const interop::Placement& placement : placements)
        starts.push_back(nodes[placement.root].firstTriangle);
    return starts;
}

VkAccelerationStructureInstanceKHR instanceOf(const interop::Placement& placement, uint32_t mesh,
                                              uint32_t firstPart) {
    VkAccelerationStructureInstanceKHR instance{
        .instanceCustomIndex = firstPart & 0xffffff,  // limits::kInstances keeps it smaller
        .mask = 0xff,
        .flags = VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR,
        .accelerationStructureReference = mesh,
    };
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column)
            instance.transform.matrix[row][column] = placement.worldFromObject[column][row];
        instance.transform.matrix[row][3] = placement.translation[row];
    }
    return instance;
}

}  // namespace

DriverTree::DriverTree(gpu::Queue& queue, const DeviceScene& scene) {
    gpu::requireRayPipelines(queue.device().adapter());
    const interop::Geometry& geometry = scene.geometry();
    const auto triangles = downloadAt<interop::Triangle>(queue, scene, geometry.triangles);
    auto placements = downloadAt<interop::Placement>(queue, scene, geometry.placements);
    names_.placementCount = static_cast<uint32_t>(placements.size());
    // The rest of the scene, which alone can be without triangles.
    placements.push_back({.root = 0, .worldFromObject = glm::mat3(1.0f)});
    const std::vector<uint32_t> starts = startsOf(queue, scene, placements);

    std::map<uint32_t, std::optional<uint32_t>> meshAtStart;
    for (const uint32_t start : starts) meshAtStart[start];
    Parts parts;
    for (auto tree = meshAtStart.begin(); tree != meshAtStart.end(); ++tree) {
        const auto next = std::next(tree);
        const size_t end = next == meshAtStart.end() ? triangles.size() : next->first;
        if (parts.addMesh(triangles, tree->first, static_cast<uint32_t>(end)))
            tree->second = parts.meshes.size() - 1;
    }
    std::vector<VkAccelerationStructureInstanceKHR> instances;
    for (size_t i = 0; i < placements.size(); ++i) {
        if (const std::optional<uint32_t> mesh = meshAtStart[starts[i]])
            instances.push_back(instanceOf(placements[i], *mesh, parts.firstPartOfMesh[*mesh]));
    }

    const gpu::Buffer corners = queue.upload(parts.corners(), "the driver's vertex indices");
    for (gpu::RayTrees::Mesh& mesh : parts.meshes) {
        for (gpu::TrianglePart& part : mesh) {
            part.vertices = geometry.triangles;
            part.indices += corners.address();
        }
    }
    trees_.emplace(queue, parts.meshes, std::move(instances));
    triangles_ = queue.upload(parts.triangles, "the driver's triangle numbers");
    firstOfPart_ = queue.upload(parts.firstOfPart, "the driver's triangle numbers");
    names_.triangles = triangles_.address();
    names_.firstOfPart = firstOfPart_.address();
}

}  // namespace raypool::render
