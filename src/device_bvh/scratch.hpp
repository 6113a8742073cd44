#pragma once

#include <algorithm>
#include <cstdint>

#include "gpu/buffer.hpp"
#include "pool/sorter.hpp"

namespace raypool::device_bvh {

// How many of the nodes over so many leaves try to move: a quarter, or all of a small BVH's.
constexpr uint32_t mostMovesFor(uint32_t leaves) {
    return leaves / 2 + std::min(2 * leaves, 4096u);
}

// A build's working arrays, as addresses. They share two buffers, since allocating is slow.
struct Scratch {
    Scratch() = default;
    Scratch(const gpu::Device& device, uint32_t mostLeaves);

    static constexpr std::string_view kContents = "building the scene's BVH";
    static constexpr uint64_t kTreeBytesPerLeaf = 80;
    static constexpr uint64_t kPhaseBytesPerLeaf = 40;

    gpu::Buffer tree;
    uint64_t nodes = 0;
    uint64_t plans = 0;
    uint64_t parents = 0;

    gpu::Buffer phase;  // holds each of these groups in turn
    pool::Sorter::Job sort{};

    uint64_t clusters = 0;
    uint64_t survivors = 0;
    uint64_t partners = 0;

    uint64_t moves = 0;
    uint64_t claims = 0;
    uint64_t stamps = 0;

    uint64_t costs = 0;
    uint64_t ready = 0;
    uint64_t readyNext = 0;

    uint64_t branches = 0;
};

}  // namespace raypool::device_bvh
