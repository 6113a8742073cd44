#include "jobs/groups.hpp"

#include <algorithm>

#include "jobs/batch/shots.hpp"
#include "jobs/budget.hpp"

namespace raypool::jobs {

bool mayShareGroup(const Job& job, const Shot& a, const Shot& b) {
    return shareScene(job, a, b) && a.size == b.size && a.lightTurnDegrees == b.lightTurnDegrees;
}

uint64_t mostPixelsOfGroup(const DeviceInfo& device) {
    constexpr uint64_t kDeviceBytesPerPixel = 2048;
    if (!isGpu(device)) return uint64_t{1} << 16;
    return std::min(uint64_t{1} << 22, device.memoryBytes / kDeviceBytesPerPixel);
}

}  // namespace raypool::jobs
