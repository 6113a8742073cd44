#include "render/driver_bvh.hpp"

#include <fmt/core.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>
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

// The triangles of each BLAS that the driver is to hold, in one geometry that is opaque and one
// that needs the any-hit shader. Geometries that would be empty are left out.
struct DriverMeshes {
    std::vector<uint32_t> triangles;
    std::vector<uint32_t> firstOfGeometry;
    std::vector<gpu::AccelerationStructures::Mesh> meshes;  // with `indices` counted from 0
    std::vector<uint32_t> firstGeometryOfMesh;

    // Adds one of raypool's BLASes, as one or more of the driver's.
    void add(std::span<const interop::Triangle> all, uint64_t address,
             const std::vector<bool>& isJudged, size_t trianglesPerBlas) {
        // Spatial splits list some triangles more than once.
        const auto nameOf = [&](uint32_t i) { return std::pair(all[i].slot, all[i].primitive); };
        std::vector<uint32_t> places(all.size());
        std::iota(places.begin(), places.end(), 0);
        tbb::parallel_sort(places, [&](uint32_t a, uint32_t b) {
            return std::pair(nameOf(a), a) < std::pair(nameOf(b), b);
        });
        const auto alike = [&](uint32_t a, uint32_t b) { return nameOf(a) == nameOf(b); };
        places.erase(std::unique(places.begin(), places.end(), alike), places.end());
        // In the order of raypool's own leaves, each piece's triangles lie close together.
        if (places.size() > trianglesPerBlas) tbb::parallel_sort(places);

        for (size_t done = 0; done < places.size(); done += trianglesPerBlas) {
            const auto piece =
                std::span(places).subspan(done, std::min(trianglesPerBlas, places.size() - done));
            meshes.emplace_back();
            firstGeometryOfMesh.push_back(static_cast<uint32_t>(firstOfGeometry.size()));
            for (const bool isOpaque : {true, false}) {
                const auto first = static_cast<uint32_t>(triangles.size());
                for (const uint32_t i : piece) {
                    if (isJudged[all[i].slot] != isOpaque) triangles.push_back(i);
                }
                if (triangles.size() == first) continue;
                firstOfGeometry.push_back(first);
                meshes.back().push_back(
                    {address, kCornerStride, static_cast<uint32_t>(3 * all.size()),
                     first * sizeof(glm::uvec3), static_cast<uint32_t>(triangles.size()) - first,
                     isOpaque});
            }
        }
    }

    std::vector<glm::uvec3> corners() const {
        std::vector<glm::uvec3> indices;
        indices.reserve(triangles.size());
        for (const uint32_t triangle : triangles)
            indices.push_back(3 * triangle + glm::uvec3(0, 1, 2));
        return indices;
    }
};

// For each slot of each BLAS, whether a ray may have to pass it in any instance.
std::vector<std::vector<bool>> judgedSlots(const DeviceScene& scene) {
    constexpr uint32_t kJudged = interop::kPartCutOut | interop::kPartPane | interop::kPartGlass;
    const pack::Layout& layout = scene.layout();
    std::vector<std::vector<bool>> judged;
    judged.reserve(layout.blases.size());
    for (const pack::BlasSource& source : layout.blases) judged.emplace_back(source.pieces.size());
    for (const pack::Layout::Instance& instance : layout.instances) {
        std::vector<bool>& slots = judged[instance.blas];
        for (size_t slot = 0; slot < slots.size(); ++slot) {
            if (scene.parts()[instance.firstPart + slot].flags & kJudged) slots[slot] = true;
        }
    }
    return judged;
}

VkAccelerationStructureInstanceKHR driverInstance(const interop::Instance& of, uint32_t mesh,
                                                  uint32_t firstGeometry) {
    VkAccelerationStructureInstanceKHR instance{
        .instanceCustomIndex = firstGeometry & 0xffffff,  // limits::kInstances keeps it smaller
        .mask = 0xff,
        .flags = VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR,
        .accelerationStructureReference = mesh,
    };
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column)
            instance.transform.matrix[row][column] = of.worldFromObject[column][row];
        instance.transform.matrix[row][3] = of.translation[row];
    }
    return instance;
}

}  // namespace

DriverBvh::DriverBvh(gpu::Queue& queue, const DeviceScene& scene, uint32_t trianglesPerBlas) {
    gpu::requireRayPipelines(queue.device().adapter());
    const std::vector<std::vector<bool>> judged = judgedSlots(scene);
    DriverMeshes made;
    std::vector<uint32_t> firstMeshes{0};
    for (size_t i = 0; i < judged.size(); ++i) {
        const gpu::Block& block = scene.blases()[i]->arrays.triangles();
        std::vector<interop::Triangle> triangles(block.bytes() / sizeof(interop::Triangle));
        queue.read(block.buffer(), block.offset(), std::as_writable_bytes(std::span(triangles)));
        made.add(triangles, block.address(), judged[i], trianglesPerBlas);
        firstMeshes.push_back(static_cast<uint32_t>(made.meshes.size()));
    }

    std::vector<VkAccelerationStructureInstanceKHR> instances;
    std::vector<uint32_t> ownInstances;
    const interop::Instance unmoved{.worldFromObject = glm::mat3(1.0f)};
    for (uint32_t i = 0; i < scene.layout().instances.size(); ++i) {
        const uint32_t blas = scene.layout().instances[i].blas;
        const interop::Instance& own = scene.layout().isFlat() ? unmoved : scene.instances()[i];
        for (uint32_t mesh = firstMeshes[blas]; mesh < firstMeshes[blas + 1]; ++mesh) {
            instances.push_back(driverInstance(own, mesh, made.firstGeometryOfMesh[mesh]));
            ownInstances.push_back(i);
        }
        if (instances.size() > kMostInstances) {
            throw Error(ErrorCode::InvalidInput,
                        fmt::format("‹traversal=driver› needs more than its limit of {} instances",
                                    kMostInstances));
        }
    }

    const gpu::Buffer corners = queue.upload(made.corners(), "the driver's vertex indices");
    for (gpu::AccelerationStructures::Mesh& mesh : made.meshes) {
        for (gpu::TrianglePart& part : mesh) part.indices += corners.address();
    }
    structures_.emplace(queue, made.meshes, std::move(instances));
    const auto upload = [&](const std::vector<uint32_t>& table) {
        return tables_.emplace_back(queue.upload(table, "the driver's names")).address();
    };
    names_ = {upload(made.triangles), upload(made.firstOfGeometry), upload(ownInstances),
              trianglesPerBlas};
}

}  // namespace raypool::render
