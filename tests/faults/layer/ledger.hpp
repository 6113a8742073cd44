#pragma once

#include <cstdint>

namespace raypool::test::layer {

// What this process has made through the layer and not yet destroyed.
struct Ledger {
    uint64_t objects = 0;
    uint64_t deviceBytes = 0;
    uint64_t pipelinesEverMade = 0;  // destroyed or not
};

Ledger readLedger();

}  // namespace raypool::test::layer
