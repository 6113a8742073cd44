#pragma once

#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/heap.hpp"

namespace raypool::render {

// An array on the device and its copy on the host, so that only what differs need be sent.
template <typename Element>
class DeviceTable {
public:
    DeviceTable(gpu::Heap& heap, std::string_view contents) : heap_(heap), contents_(contents) {}

    // Stages the stretch that differs, and returns whether there is any. The queue must be flushed
    // between two calls.
    bool set(std::vector<Element> elements) {
        const std::span bytes = std::as_bytes(std::span(elements));
        if (block_.address() == 0 || bytes.size() > block_.bytes()) {
            held_.clear();
            block_ = {};
            block_ = heap_.allocate(bytes.size() + bytes.size() / 8, contents_);
        }
        const auto isHeld = [&](size_t i) {
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the device gets these bytes
            return i < held_.size() && std::memcmp(&elements[i], &held_[i], sizeof(Element)) == 0;
        };
        size_t first = 0;
        size_t end = elements.size();
        while (first < end && isHeld(first)) ++first;
        while (first < end && isHeld(end - 1)) --end;
        heap_.queue().stage(
            block_.buffer(), block_.offset() + first * sizeof(Element),
            bytes.subspan(first * sizeof(Element), (end - first) * sizeof(Element)));
        const bool differs = first < end || elements.size() != held_.size();
        held_ = std::move(elements);
        return differs;
    }

    uint64_t address() const { return block_.address(); }
    const std::vector<Element>& held() const { return held_; }

private:
    gpu::Heap& heap_;
    std::string_view contents_;
    gpu::Block block_;
    std::vector<Element> held_;
};

}  // namespace raypool::render
