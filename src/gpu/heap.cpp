#include "gpu/heap.hpp"

#include <algorithm>
#include <bit>

namespace raypool::gpu {
namespace {

constexpr uint64_t kSmallestPlace = 256;
constexpr uint64_t kLargestPlace = uint64_t{4} << 20;
constexpr uint64_t kSmallestSlab = uint64_t{64} << 10;
constexpr uint64_t kLargestSlab = uint64_t{64} << 20;

}  // namespace

Heap::Block::Block(Buffer own)
    : place_{std::make_shared<Buffer>(std::move(own))}, bytes_(place_.buffer->bytes()) {}

Heap::Block& Heap::Block::operator=(Block&& other) noexcept {
    std::swap(place_, other.place_);
    std::swap(bytes_, other.bytes_);
    std::swap(home_, other.home_);
    return *this;
}

Heap::Block::~Block() {
    if (home_) home_->push_back(std::move(place_));  // it has the capacity
}

Block Heap::allocate(uint64_t bytes, std::string_view contents) {
    if (bytes > kLargestPlace) return Block(Buffer(queue_.device(), bytes, contents));
    const uint64_t size = std::bit_ceil(std::max(bytes, kSmallestPlace));
    SizeClass& kind = classes_[size];
    if (kind.free.empty()) {
        // Each slab doubles its class, so a small scene takes little and a large one few slabs.
        const uint64_t slabBytes =
            std::clamp(kind.places * size, std::max(size, kSmallestSlab), kLargestSlab);
        const auto slab = std::make_shared<Buffer>(queue_.device(), slabBytes, contents);
        kind.free.reserve(kind.places + slabBytes / size);
        kind.places += slabBytes / size;
        for (uint64_t offset = 0; offset < slabBytes; offset += size)
            kind.free.push_back({slab, offset});
    }
    Block block;
    block.place_ = std::move(kind.free.back());
    block.bytes_ = bytes;
    block.home_ = &kind.free;
    kind.free.pop_back();
    return block;
}

}  // namespace raypool::gpu
