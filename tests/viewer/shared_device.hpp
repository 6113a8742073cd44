#pragma once

#include "gpu/device.hpp"

namespace raypool::test {

inline const gpu::Device& sharedDevice() {
    // Never destroyed, since the validation layers are gone by the time that statics are.
    static const auto* device = new gpu::Device("auto");
    return *device;
}

}  // namespace raypool::test
