#pragma once

#include <cstdint>

namespace raypool::reference {

// Independent uniform numbers: SplitMix64 (Steele et al. 2014, Fast splittable pseudorandom number
// generators).
class Random {
public:
    explicit Random(uint64_t key) : state_(scramble(key + kStep)) {}

    // Another stream, which depends only on this one's state and on `key`.
    Random branch(uint64_t key) const { return Random(state_ ^ key); }

    uint64_t bits() { return scramble(state_ += kStep); }

    // In [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

private:
    static constexpr uint64_t kStep = 0x9e3779b97f4a7c15;

    static uint64_t scramble(uint64_t x) {
        x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
        x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
        return x ^ (x >> 31);
    }

    uint64_t state_;
};

}  // namespace raypool::reference
