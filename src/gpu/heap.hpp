#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/queue.hpp"

namespace raypool::gpu {

// Room for any number of arrays, where a device may allow only 4,096 allocations. Small arrays
// share buffers, in places whose sizes are powers of two. A place that falls free is used again.
class Heap {
    struct Place {
        std::shared_ptr<const Buffer> buffer;
        uint64_t offset = 0;
    };

public:
    // One array. It must not outlive its heap.
    class Block {
    public:
        Block() = default;
        explicit Block(Buffer own);
        Block(Block&& other) noexcept { *this = std::move(other); }
        Block& operator=(Block&& other) noexcept;
        ~Block();

        const Buffer& buffer() const { return *place_.buffer; }
        uint64_t offset() const { return place_.offset; }
        uint64_t bytes() const { return bytes_; }
        uint64_t address() const { return place_.buffer ? buffer().address() + offset() : 0; }

    private:
        friend Heap;
        Place place_;
        uint64_t bytes_ = 0;
        std::vector<Place>* home_ = nullptr;
    };

    explicit Heap(Queue& queue) : queue_(queue) {}
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    Queue& queue() const { return queue_; }

    // Even an empty block has an address that can be read. `contents` names it in errors.
    Block allocate(uint64_t bytes, std::string_view contents);

    // The elements are staged, so the block must last until the queue's next submit.
    template <typename Element>
    Block upload(const std::vector<Element>& elements, std::string_view contents) {
        Block block = allocate(elements.size() * sizeof(Element), contents);
        queue_.stage(block.buffer(), block.offset(), std::as_bytes(std::span(elements)));
        return block;
    }

private:
    struct SizeClass {
        std::vector<Place> free;
        uint64_t places = 0;
    };

    Queue& queue_;
    std::map<uint64_t, SizeClass> classes_;
};

using Block = Heap::Block;

}  // namespace raypool::gpu
