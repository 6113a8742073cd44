#pragma once

#include <tbb/parallel_for.h>

#include <cstddef>

namespace raypool {

// Starts all of TBB's threads, once. If that fails, this call and every later one throw.
// It must come before other use of TBB, which would start them in the middle of some work, and
// which hangs or crashes from then on if one is refused.
void startWorkers();

template <typename Body>
void forEachInParallel(size_t count, const Body& body) {
    if (count > 1) startWorkers();
    tbb::parallel_for(size_t{0}, count, body);
}

}  // namespace raypool
