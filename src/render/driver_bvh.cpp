#include "render/driver_bvh.hpp"

#include <fmt/core.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <map>
#include <span>

#include "gpu/ray_support.hpp"
#include "raypool/error.hpp"

namespace raypool::render {
namespace {

// The driver reads the corners where they lie, as vertices of a third of a Triangle each.
constexpr uint32_t kCornerStride = sizeof(interop::Triangle) / 3;
static_assert(offsetof(interop::Triangle, b) == kCornerStride &&
              offsetof(interop::Triangle, c) == size_t{2} * kCornerStride);

// The least maxInstanceCount that Vulkan allows.
constexpr size_t kMostInstances = (size_t{1} << 24) - 1;

// Consecutive elements of Parts::meshes.
struct BvhRange {
    uint32_t first = 0;
    uint32_t end = 0;
};

// The triangles of each BVH that the driver is to hold, in one part that is opaque and one that
// needs the any-hit shader. Parts that would be empty are left out.
struct Parts {
    std::vector<uint32_t> triangles;
    std::vector<uint32_t> firstOfPart;
    std::vector<gpu::AccelerationStructures::Mesh> meshes;  // with `indices` counted from 0
    std::vector<uint32_t> firstPartOfMesh;

    // Spatial splits put some triangles in the stretch more than once.
    BvhRange addStretch(std::span<const interop::Triangle> all, uint32_t first, uint32_t end,
                        size_t trianglesPerBvh) {
        std::vector<uint64_t> keys;
        for (uint32_t i = first; i < end; ++i) {
            if (!(all[i].flags & interop::kTriangleIsPlacement))
                keys.push_back(uint64_t{all[i].id} << 32 | i);
        }
        tbb::parallel_sort(keys);
        const auto shareId = [](uint64_t a, uint64_t b) { return a >> 32 == b >> 32; };
        keys.erase(std::unique(keys.begin(), keys.end(), shareId), keys.end());
        // In the order of raypool's own leaves, each BVH's triangles lie close together.
        if (keys.size() > trianglesPerBvh) {
            tbb::parallel_sort(keys, [](uint64_t a, uint64_t b) { return a << 32 < b << 32; });
        }

        const auto firstBvh = static_cast<uint32_t>(meshes.size());
        for (size_t done = 0; done < keys.size(); done += trianglesPerBvh) {
            const auto ofBvh =
                std::span(keys).subspan(done, std::min(trianglesPerBvh, keys.size() - done));
            meshes.emplace_back();
            firstPartOfMesh.push_back(static_cast<uint32_t>(firstOfPart.size()));
            for (const bool isOpaque : {true, false}) addPart(all, ofBvh, isOpaque);
        }
        return {firstBvh, static_cast<uint32_t>(meshes.size())};
    }

    void addPart(std::span<const interop::Triangle> all, std::span<const uint64_t> keys,
                 bool isOpaque) {
        constexpr uint32_t kJudged =
            interop::kTriangleCutOut | interop::kTrianglePane | interop::kTriangleGlass;
        const auto first = static_cast<uint32_t>(triangles.size());
        for (const uint64_t key : keys) {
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

// Where each placement's triangles begin. Those of one BVH lie together, and its root's are first.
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

// In the order that interop::DriverNames describes.
struct Instances {
    std::vector<VkAccelerationStructureInstanceKHR> all;
    std::vector<uint32_t> laterPlacements;
};

// The last placement is the rest of the scene, which alone can be without BVHs.
Instances instancesOf(std::span<const interop::Placement> placements,
                      std::span<const BvhRange> trees, const Parts& parts) {
    size_t count = 0;
    for (const BvhRange& range : trees) count += range.end - range.first;
    if (count > kMostInstances) {
        throw Error(
            ErrorCode::InvalidInput,
            fmt::format("--traversal driver needs {} instances for the scene, and the limit is {}",
                        count, kMostInstances));
    }
    Instances instances;
    const auto add = [&](uint32_t placement, uint32_t tree) {
        instances.all.push_back(
            instanceOf(placements[placement], tree, parts.firstPartOfMesh[tree]));
    };
    const auto rest = static_cast<uint32_t>(placements.size() - 1);
    for (uint32_t i = 0; i < rest; ++i) add(i, trees[i].first);
    for (uint32_t i = 0; i <= rest; ++i) {
        for (uint32_t tree = trees[i].first + (i < rest ? 1 : 0); tree < trees[i].end; ++tree) {
            add(i, tree);
            instances.laterPlacements.push_back(i < rest ? i : interop::kNoPlacement);
        }
    }
    return instances;
}

}  // namespace

DriverBvh::DriverBvh(gpu::Queue& queue, const DeviceScene& scene, uint32_t trianglesPerBvh) {
    gpu::requireRayPipelines(queue.device().adapter());
    const interop::Geometry& geometry = scene.geometry();
    const auto triangles = downloadAt<interop::Triangle>(queue, scene, geometry.triangles);
    auto placements = downloadAt<interop::Placement>(queue, scene, geometry.placements);
    names_.placementCount = static_cast<uint32_t>(placements.size());
    names_.trianglesPerBvh = trianglesPerBvh;
    placements.push_back({.root = 0, .worldFromObject = glm::mat3(1.0f)});
    const std::vector<uint32_t> starts = startsOf(queue, scene, placements);

    std::map<uint32_t, BvhRange> bvhsAtStart;
    for (const uint32_t start : starts) bvhsAtStart[start];
    Parts parts;
    for (auto mesh = bvhsAtStart.begin(); mesh != bvhsAtStart.end(); ++mesh) {
        const auto next = std::next(mesh);
        const size_t end = next == bvhsAtStart.end() ? triangles.size() : next->first;
        mesh->second =
            parts.addStretch(triangles, mesh->first, static_cast<uint32_t>(end), trianglesPerBvh);
    }
    std::vector<BvhRange> trees;
    trees.reserve(starts.size());
    for (const uint32_t start : starts) trees.push_back(bvhsAtStart[start]);
    Instances instances = instancesOf(placements, trees, parts);

    const gpu::Buffer corners = queue.upload(parts.corners(), "the driver's vertex indices");
    for (gpu::AccelerationStructures::Mesh& mesh : parts.meshes) {
        for (gpu::TrianglePart& part : mesh) {
            part.vertices = geometry.triangles;
            part.indices += corners.address();
        }
    }
    bvhs_.emplace(queue, parts.meshes, std::move(instances.all));
    triangles_ = queue.upload(parts.triangles, "the driver's triangle numbers");
    firstOfPart_ = queue.upload(parts.firstOfPart, "the driver's triangle numbers");
    laterPlacements_ = queue.upload(instances.laterPlacements, "the driver's instances");
    names_.laterPlacements = laterPlacements_.address();
    names_.triangles = triangles_.address();
    names_.firstOfPart = firstOfPart_.address();
}

}  // namespace raypool::render
