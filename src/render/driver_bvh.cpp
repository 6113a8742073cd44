#include "render/driver_bvh.hpp"

#include <cstddef>
#include <utility>

namespace raypool::render {
namespace {

// The driver reads the corners as vertices of a third of a Triangle each.
constexpr uint32_t kCornerStride = sizeof(interop::Triangle) / 3;
static_assert(offsetof(interop::Triangle, b) == kCornerStride &&
              offsetof(interop::Triangle, c) == size_t{2} * kCornerStride);

// For each slot of each BLAS, whether no ray can pass it in any instance.
std::vector<std::vector<bool>> opaqueSlots(const DriverBvh::Scene& scene) {
    constexpr uint32_t kPassable = interop::kPartCutOut | interop::kPartPane | interop::kPartGlass;
    std::vector<std::vector<bool>> opaque;
    opaque.reserve(scene.blases.size());
    for (const Blas* blas : scene.blases) opaque.emplace_back(blas->driver.slotSizes.size(), true);
    for (const pack::Layout::Instance& instance : scene.layout.instances) {
        std::vector<bool>& slots = opaque[instance.blas];
        for (size_t slot = 0; slot < slots.size(); ++slot) {
            if (scene.parts[instance.firstPart + slot].flags & kPassable) slots[slot] = false;
        }
    }
    return opaque;
}

std::vector<gpu::TriangleRun> runsOf(const Blas& blas, const std::vector<bool>& isOpaque) {
    std::vector<gpu::TriangleRun> runs;
    uint64_t corners = blas.arrays.geometry().triangles;
    for (size_t slot = 0; slot < isOpaque.size(); ++slot) {
        const uint32_t count = blas.driver.slotSizes[slot];
        if (count == 0) continue;
        if (runs.empty() || runs.back().isOpaque != isOpaque[slot])
            runs.push_back({corners, kCornerStride, 0, isOpaque[slot]});
        runs.back().count += count;
        corners += count * sizeof(interop::Triangle);
    }
    return runs;
}

// A BLAS with no triangles has the address 0, for which Vulkan leaves the instance out.
VkAccelerationStructureInstanceKHR driverInstance(const interop::Instance& of, uint64_t blas,
                                                  uint32_t firstRun) {
    VkAccelerationStructureInstanceKHR instance{
        .instanceCustomIndex = firstRun & 0xffffff,  // limits::kInstances keeps it smaller
        .mask = 0xff,
        .flags = VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR,
        .accelerationStructureReference = blas,
    };
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column)
            instance.transform.matrix[row][column] = of.worldFromObject[column][row];
        instance.transform.matrix[row][3] = of.translation[row];
    }
    return instance;
}

}  // namespace

bool DriverBvh::updateBlases(const Scene& scene) {
    const std::vector<std::vector<bool>> opaque = opaqueSlots(scene);
    std::vector<gpu::BlasJob> jobs;
    for (size_t i = 0; i < scene.blases.size(); ++i) {
        Blas& blas = *scene.blases[i];
        DriverBlas& driver = blas.driver;
        const bool hasNewPose = std::exchange(driver.hasNewPose, false);
        if (auto runs = runsOf(blas, opaque[i]); runs != driver.runs) {
            driver.runs = std::move(runs);
            jobs.push_back({&driver.structure, driver.runs,
                            blas.posable ? gpu::BlasWork::BuildForRefits : gpu::BlasWork::Build});
        } else if (hasNewPose) {
            jobs.push_back({&driver.structure, driver.runs, gpu::BlasWork::Refit});
        }
    }
    gpu::buildBlases(heap_, jobs);
    return !jobs.empty();
}

// Drivers build one of thousands of instances in well under a millisecond, so none is refitted.
void DriverBvh::buildTlas(const Scene& scene) {
    std::vector<uint32_t> firstOfRun;
    std::vector<uint32_t> firstRunOfBlas;
    bytes_ = 0;
    for (const Blas* blas : scene.blases) {
        firstRunOfBlas.push_back(static_cast<uint32_t>(firstOfRun.size()));
        uint32_t first = 0;
        for (const gpu::TriangleRun& run : blas->driver.runs)
            firstOfRun.push_back(std::exchange(first, first + run.count));
        bytes_ += blas->arrays.bvhBytes() + blas->driver.structure.storage.bytes();
    }
    firstOfRun_.set(std::move(firstOfRun));

    const interop::Instance unmoved{.worldFromObject = glm::mat3(1.0f)};
    std::vector<VkAccelerationStructureInstanceKHR> instances;
    instances.reserve(scene.layout.instances.size());
    for (size_t i = 0; i < scene.layout.instances.size(); ++i) {
        const uint32_t blas = scene.layout.instances[i].blas;
        instances.push_back(driverInstance(scene.layout.isFlat() ? unmoved : scene.instances[i],
                                           scene.blases[blas]->driver.structure.address,
                                           firstRunOfBlas[blas]));
    }
    instances_.set(std::move(instances));
    gpu::buildTlas(heap_, tlas_, instances_.address(),
                   static_cast<uint32_t>(instances_.held().size()));
    bytes_ += tlas_.storage.bytes();
}

interop::DriverScene DriverBvh::update(const Scene& scene) {
    if (updateBlases(scene) || scene.hasMoved) buildTlas(scene);
    return {{static_cast<uint32_t>(tlas_.address), static_cast<uint32_t>(tlas_.address >> 32)},
            firstOfRun_.address()};
}

}  // namespace raypool::render
