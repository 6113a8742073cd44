#pragma once

#include "gpu/queue.hpp"

namespace raypool::test {

// On the default device. It is never destroyed, since drivers unload themselves at exit.
inline gpu::Queue& sharedQueue() {
    static auto* const queue = new gpu::Queue(*new gpu::Device("auto"));
    return *queue;
}

}  // namespace raypool::test
