#pragma once

#include <cstdint>

namespace raypool::bvh {

enum class Effort {
    Quick,     // binned splits between whole triangles
    Thorough,  // also spatial splits and reinsertion
};

// Whichever should finish sooner, building and tracing together. With no paths expected, which
// means that their number is unknown, the BVH is worth the wait.
constexpr Effort effortFor(uint64_t triangles, uint64_t expectedPaths, bool softwareDevice) {
    // Round estimates for a desktop's cores. Counting the real ones would make the BVH depend on
    // the machine, and near the balance either choice takes about as long.
    constexpr double kExtraSecondsPerTriangle = 4e-7;
    const double secondsSavedPerPath = softwareDevice ? 1e-7 : 1e-9;
    const bool pays = secondsSavedPerPath * static_cast<double>(expectedPaths) >
                      kExtraSecondsPerTriangle * static_cast<double>(triangles);
    return expectedPaths == 0 || pays ? Effort::Thorough : Effort::Quick;
}

}  // namespace raypool::bvh
