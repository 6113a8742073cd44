#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "gpu/device.hpp"

namespace raypool::gpu {

// What the driver compiled for one kernel in an earlier run. It is only ever a saving: a file that
// is missing, damaged or another driver's is written anew, if it can be.
class PipelineCache {
public:
    PipelineCache(const Device& device, std::span<const uint32_t> code,
                  std::span<const uint32_t> constants);

    VkPipelineCache handle() const { return cache_.get(); }

    // Call it once the pipeline is made.
    void store() const;

private:
    const Device& device_;
    std::filesystem::path file_;
    bool wasStored_ = false;
    Owned<VkPipelineCache> cache_;
};

}  // namespace raypool::gpu
