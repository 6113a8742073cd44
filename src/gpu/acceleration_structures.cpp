#include "gpu/acceleration_structures.hpp"

#include <vector>

#include "gpu/ray_support.hpp"

namespace raypool::gpu {
namespace {

// Small meshes share a submit and its scratch memory.
constexpr uint64_t kBatchBytes = uint64_t{32} << 20;
// Compacting about halves a BLAS, and takes a further submit.
constexpr uint32_t kFewestToCompact = 1u << 14;

// One BVH that is yet to be built.
struct Plan {
    AccelerationStructure* into;
    VkAccelerationStructureTypeKHR type;
    VkBuildAccelerationStructureFlagsKHR flags = 0;
    bool refits = false;
    std::vector<VkAccelerationStructureGeometryKHR> geometries;
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges;
    uint64_t bytes = 0;
    uint64_t scratchBytes = 0;

    VkAccelerationStructureBuildGeometryInfoKHR info() const {
        return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
                .type = type,
                .flags = flags | VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
                .mode = refits ? VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR
                               : VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR,
                .srcAccelerationStructure = refits ? into->handle.get() : VK_NULL_HANDLE,
                .dstAccelerationStructure = into->handle.get(),
                .geometryCount = static_cast<uint32_t>(geometries.size()),
                .pGeometries = geometries.data()};
    }

    void measure(const Device& device) {
        if (!refits) *into = {};  // the old and the new may not both fit
        std::vector<uint32_t> counts;
        counts.reserve(ranges.size());
        for (const auto& range : ranges) counts.push_back(range.primitiveCount);
        const auto structure = info();
        VkAccelerationStructureBuildSizesInfoKHR sizes{
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
        device.table().vkGetAccelerationStructureBuildSizesKHR(
            device.handle(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &structure,
            counts.data(), &sizes);
        bytes = sizes.accelerationStructureSize;
        scratchBytes = refits ? sizes.updateScratchSize : sizes.buildScratchSize;
    }
};

Plan planOf(const BlasJob& job) {
    Plan plan{.into = job.blas,
              .type = VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
              .refits = job.work == BlasWork::Refit};
    uint32_t count = 0;
    for (const TriangleRun& run : job.runs) {
        const VkAccelerationStructureGeometryTrianglesDataKHR triangles{
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
            .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
            .vertexData = {run.corners},
            .vertexStride = run.cornerStride,
            .maxVertex = 3 * run.count - 1,
            .indexType = VK_INDEX_TYPE_NONE_KHR,
        };
        plan.geometries.push_back(
            {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
             .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
             .geometry = {.triangles = triangles},
             .flags = run.isOpaque ? VkGeometryFlagsKHR{VK_GEOMETRY_OPAQUE_BIT_KHR} : 0});
        plan.ranges.push_back({.primitiveCount = run.count});
        count += run.count;
    }
    if (job.work != BlasWork::Build) {
        plan.flags = VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR;
    } else if (count >= kFewestToCompact) {
        plan.flags = VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR;
    }
    return plan;
}

// A heap's places begin on the multiples of 256 that Vulkan asks for.
AccelerationStructure createStructure(Heap& heap, VkAccelerationStructureTypeKHR type,
                                      uint64_t bytes) {
    const Device& device = heap.queue().device();
    const VolkDeviceTable& vk = device.table();
    AccelerationStructure made{heap.allocate(bytes, "the driver's BVH")};
    const VkAccelerationStructureCreateInfoKHR place{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = made.storage.buffer().handle(),
        .offset = made.storage.offset(),
        .size = bytes,
        .type = type,
    };
    made.handle =
        device.create(vk.vkCreateAccelerationStructureKHR, vk.vkDestroyAccelerationStructureKHR,
                      place, "create the driver's BVH");
    const VkAccelerationStructureDeviceAddressInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = made.handle.get(),
    };
    made.address = vk.vkGetAccelerationStructureDeviceAddressKHR(device.handle(), &info);
    return made;
}

void buildTogether(Heap& heap, std::span<const Plan> plans) {
    const Device& device = heap.queue().device();
    const uint64_t alignment = rayLimitsOf(device.adapter()).scratchAlignment;
    uint64_t scratchBytes = 0;
    for (const Plan& plan : plans) scratchBytes += plan.scratchBytes + alignment;
    const Block scratch = heap.allocate(scratchBytes, "building the driver's BVH");

    std::vector<VkAccelerationStructureBuildGeometryInfoKHR> infos;
    std::vector<const VkAccelerationStructureBuildRangeInfoKHR*> ranges;
    uint64_t freeScratch = scratch.address();
    for (const Plan& plan : plans) {
        if (!plan.refits) *plan.into = createStructure(heap, plan.type, plan.bytes);
        auto& info = infos.emplace_back(plan.info());
        info.scratchData.deviceAddress = alignUp(freeScratch, alignment);
        ranges.push_back(plan.ranges.data());
        freeScratch = info.scratchData.deviceAddress + plan.scratchBytes;
    }
    heap.queue().submit([&](Commands& commands) {
        device.table().vkCmdBuildAccelerationStructuresKHR(
            commands.handle(), static_cast<uint32_t>(infos.size()), infos.data(), ranges.data());
    });
}

uint64_t compactedBytes(Queue& queue, const AccelerationStructure& blas) {
    const Device& device = queue.device();
    const VolkDeviceTable& vk = device.table();
    constexpr std::string_view kAction = "measure the driver's BVH";
    constexpr VkQueryType kType = VK_QUERY_TYPE_ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR;
    const VkQueryPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = kType, .queryCount = 1};
    const auto pool = device.create(vk.vkCreateQueryPool, vk.vkDestroyQueryPool, info, kAction);
    queue.submit([&](Commands& commands) {
        vk.vkCmdResetQueryPool(commands.handle(), pool.get(), 0, 1);
        vk.vkCmdWriteAccelerationStructuresPropertiesKHR(commands.handle(), 1, &blas.handle.get(),
                                                         kType, pool.get(), 0);
    });
    uint64_t bytes = 0;
    check(
        vk.vkGetQueryPoolResults(device.handle(), pool.get(), 0, 1, sizeof(bytes), &bytes,
                                 sizeof(bytes), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        kAction);
    return bytes;
}

void compact(Heap& heap, AccelerationStructure& blas) {
    Queue& queue = heap.queue();
    AccelerationStructure smaller = createStructure(
        heap, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, compactedBytes(queue, blas));
    const VkCopyAccelerationStructureInfoKHR copy{
        .sType = VK_STRUCTURE_TYPE_COPY_ACCELERATION_STRUCTURE_INFO_KHR,
        .src = blas.handle.get(),
        .dst = smaller.handle.get(),
        .mode = VK_COPY_ACCELERATION_STRUCTURE_MODE_COMPACT_KHR,
    };
    queue.submit([&](Commands& commands) {
        queue.device().table().vkCmdCopyAccelerationStructureKHR(commands.handle(), &copy);
    });
    blas = std::move(smaller);
}

}  // namespace

void buildBlases(Heap& heap, std::span<const BlasJob> jobs) {
    std::vector<Plan> batch;
    uint64_t batchBytes = 0;
    for (const BlasJob& job : jobs) {
        Plan& added = batch.emplace_back(planOf(job));
        added.measure(heap.queue().device());
        batchBytes += added.bytes + added.scratchBytes;
        if (batchBytes < kBatchBytes && &job != &jobs.back()) continue;
        buildTogether(heap, batch);
        for (const Plan& plan : batch) {
            if (plan.flags & VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR)
                compact(heap, *plan.into);
        }
        batch.clear();
        batchBytes = 0;
    }
}

void buildTlas(Heap& heap, AccelerationStructure& tlas, uint64_t instances, uint32_t count) {
    const VkAccelerationStructureGeometryInstancesDataKHR data{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
        .data = {instances},
    };
    Plan plan{.into = &tlas,
              .type = VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR,
              .geometries = {{.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
                              .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
                              .geometry = {.instances = data}}},
              .ranges = {{.primitiveCount = count}}};
    plan.measure(heap.queue().device());
    buildTogether(heap, {&plan, 1});
}

}  // namespace raypool::gpu
