#pragma once

#include <future>
#include <memory>
#include <span>
#include <vector>

#include "gpu/queue.hpp"
#include "image/layers.hpp"
#include "raypool/image.hpp"
#include "render/film.hpp"

namespace raypool::render {

// Where the host wants some of the four values that each pixel has in one view of the film.
struct Destination {
    uint32_t filmView;
    uint32_t firstComponent;
    uint32_t components;
    bool isWhole;                 // they become uint32_t
    std::vector<void*> pictures;  // room for each picture's pixels, with no gaps
};

// The host touches each value once, on all its cores. Destinations of one view stand together.
void readInto(const Film& film, std::span<const Destination> destinations);

// Brings each view's picture, and the AOVs asked for, to the host.
std::vector<Image> readBack(const Film& film, const Aovs& aovs);

// Does the same, but leaves the host's share to another thread, so the device can go on at once.
class AsyncReadback {
public:
    // The system cannot page out memory that a device writes to. So a film of more than
    // `mostBytes` is read before `start` returns.
    explicit AsyncReadback(gpu::Queue& queue, uint64_t mostBytes = uint64_t{256} << 20)
        : queue_(queue), mostBytes_(mostBytes) {}
    AsyncReadback(const AsyncReadback&) = delete;
    AsyncReadback& operator=(const AsyncReadback&) = delete;
    ~AsyncReadback() { waitForUnpacking(); }

    // The result may outlive this object and the device.
    std::vector<std::future<Image>> start(const Film& film, const Aovs& aovs);

private:
    void waitForUnpacking() const;

    gpu::Queue& queue_;
    uint64_t mostBytes_;
    gpu::Buffer copy_;
    std::shared_future<std::unique_ptr<std::vector<Image>>> unpacking_;
};

}  // namespace raypool::render
