#pragma once

#include <future>
#include <memory>
#include <vector>

#include "gpu/queue.hpp"
#include "raypool/image.hpp"
#include "render/film.hpp"

namespace raypool::render {

// Brings each view's picture, and the AOVs asked for, to the host.
std::vector<Image> readBack(gpu::Queue& queue, const Film& film, const Aovs& aovs);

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
