// Makes lavapipe pass for another device. DISGUISE in the environment has any of these, with commas
// between them:
//   type=N    a VkPhysicalDeviceType
//   vendor=N  a PCI vendor's id
//   driver=N  a VkDriverId
//   heap=N    MiB of memory, past which allocations fail
//   taken=N   MiB of it that other programs hold, which VK_EXT_memory_budget reports
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <optional>

namespace raypool::test::layer {

// `key` ends with its "=".
inline std::optional<uint64_t> disguised(const char* key) {
    const char* all = std::getenv("DISGUISE");
    const char* found = all != nullptr ? std::strstr(all, key) : nullptr;
    if (found == nullptr) return std::nullopt;
    return std::strtoull(found + std::strlen(key), nullptr, 0);
}

inline std::optional<uint64_t> disguisedBudgetBytes() {
    const std::optional<uint64_t> heap = disguised("heap=");
    if (!heap) return std::nullopt;
    return (*heap - disguised("taken=").value_or(0)) << 20;
}

}  // namespace raypool::test::layer
