#include "gpu/acceleration_structures.hpp"

#include "gpu/ray_support.hpp"

namespace raypool::gpu {
namespace {

constexpr uint64_t kBvhAlignment = 256;
// Small meshes share a buffer and a submit, since a device allows only a few thousand allocations.
constexpr uint64_t kBatchBytes = uint64_t{32} << 20;

VkAccelerationStructureGeometryKHR geometryOf(const TrianglePart& part) {
    const VkAccelerationStructureGeometryTrianglesDataKHR triangles{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
        .vertexData = {part.vertices},
        .vertexStride = part.vertexStride,
        .maxVertex = part.vertexCount - 1,
        .indexType = VK_INDEX_TYPE_UINT32,
        .indexData = {part.indices},
    };
    return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
            .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
            .geometry = {.triangles = triangles},
            .flags = part.isOpaque ? VkGeometryFlagsKHR{VK_GEOMETRY_OPAQUE_BIT_KHR} : 0};
}

VkAccelerationStructureGeometryKHR geometryOf(const Buffer& instances) {
    const VkAccelerationStructureGeometryInstancesDataKHR data{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
        .data = {instances.address()},
    };
    return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
            .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
            .geometry = {.instances = data}};
}

uint64_t addressOf(const Device& device, VkAccelerationStructureKHR structure) {
    const VkAccelerationStructureDeviceAddressInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = structure,
    };
    return device.table().vkGetAccelerationStructureDeviceAddressKHR(device.handle(), &info);
}

}  // namespace

// One BVH that is yet to be built.
struct AccelerationStructures::Plan {
    VkAccelerationStructureTypeKHR type = VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
    std::vector<VkAccelerationStructureGeometryKHR> geometries;
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges;
    uint64_t bytes = 0;
    uint64_t scratchBytes = 0;

    VkAccelerationStructureBuildGeometryInfoKHR info() const {
        return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
                .type = type,
                .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
                .geometryCount = static_cast<uint32_t>(geometries.size()),
                .pGeometries = geometries.data()};
    }

    void measure(const Device& device) {
        std::vector<uint32_t> counts;
        counts.reserve(ranges.size());
        for (const auto& range : ranges) counts.push_back(range.primitiveCount);
        const auto structure = info();
        VkAccelerationStructureBuildSizesInfoKHR sizes{
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
        device.table().vkGetAccelerationStructureBuildSizesKHR(
            device.handle(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &structure,
            counts.data(), &sizes);
        bytes = alignUp(sizes.accelerationStructureSize, kBvhAlignment);
        scratchBytes = sizes.buildScratchSize;
    }
};

AccelerationStructures::AccelerationStructures(
    Queue& queue, std::span<const Mesh> meshes,
    std::vector<VkAccelerationStructureInstanceKHR> instances) {
    std::vector<Plan> batch;
    uint64_t batchBytes = 0;
    for (const Mesh& mesh : meshes) {
        Plan& plan = batch.emplace_back();
        for (const TrianglePart& part : mesh) {
            plan.geometries.push_back(geometryOf(part));
            plan.ranges.push_back({.primitiveCount = part.triangleCount});
        }
        plan.measure(queue.device());
        batchBytes += plan.bytes + plan.scratchBytes;
        if (batchBytes >= kBatchBytes || &mesh == &meshes.back()) {
            build(queue, batch);
            batch.clear();
            batchBytes = 0;
        }
    }

    for (VkAccelerationStructureInstanceKHR& instance : instances) {
        uint64_t& reference = instance.accelerationStructureReference;
        reference = addressOf(queue.device(), bvhs_.at(reference).get());
    }
    const Buffer uploaded = queue.upload(instances, "the driver's instances");
    Plan top{.type = VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR,
             .geometries = {geometryOf(uploaded)},
             .ranges = {{.primitiveCount = static_cast<uint32_t>(instances.size())}}};
    top.measure(queue.device());
    build(queue, std::span(&top, 1));
}

void AccelerationStructures::build(Queue& queue, std::span<Plan> plans) {
    const Device& device = queue.device();
    const VolkDeviceTable& vk = device.table();
    const uint64_t alignment = rayLimitsOf(device.adapter()).scratchAlignment;
    uint64_t bytes = 0;
    uint64_t scratchBytes = 0;
    for (const Plan& plan : plans) {
        bytes += plan.bytes;
        scratchBytes += plan.scratchBytes + alignment;
    }
    const Buffer& storage = storage_.emplace_back(device, bytes, "the driver's BVH");
    const Buffer scratch(device, scratchBytes, "building the driver's BVH");

    std::vector<VkAccelerationStructureBuildGeometryInfoKHR> infos;
    std::vector<const VkAccelerationStructureBuildRangeInfoKHR*> ranges;
    uint64_t offset = 0;
    uint64_t freeScratch = scratch.address();
    for (const Plan& plan : plans) {
        const VkAccelerationStructureCreateInfoKHR place{
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
            .buffer = storage.handle(),
            .offset = offset,
            .size = plan.bytes,
            .type = plan.type,
        };
        bvhs_.push_back(device.create(vk.vkCreateAccelerationStructureKHR,
                                      vk.vkDestroyAccelerationStructureKHR, place,
                                      "create the driver's BVH"));
        auto& info = infos.emplace_back(plan.info());
        info.dstAccelerationStructure = bvhs_.back().get();
        info.scratchData.deviceAddress = alignUp(freeScratch, alignment);
        ranges.push_back(plan.ranges.data());
        offset += plan.bytes;
        freeScratch = info.scratchData.deviceAddress + plan.scratchBytes;
    }
    queue.submit([&](Commands& commands) {
        vk.vkCmdBuildAccelerationStructuresKHR(
            commands.handle(), static_cast<uint32_t>(infos.size()), infos.data(), ranges.data());
    });
}

}  // namespace raypool::gpu
