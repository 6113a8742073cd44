#pragma once

#include <future>
#include <memory>

#include "gpu/queue.hpp"
#include "raypool/image.hpp"
#include "render/film.hpp"

namespace raypool::render {

// Brings the picture and the AOVs asked for to the host.
Image readBack(gpu::Queue& queue, const Film& film, const Aovs& aovs);

// Does the same, but leaves the host's share to another thread, so the device can go on at once.
class AsyncReadback {
public:
    // The system cannot page out memory that a device writes to. So a picture of more than
    // `mostBytes` is developed before `start` returns.
    explicit AsyncReadback(gpu::Queue& queue, uint64_t mostBytes = uint64_t{256} << 20)
        : queue_(queue), mostBytes_(mostBytes) {}
    AsyncReadback(const AsyncReadback&) = delete;
    AsyncReadback& operator=(const AsyncReadback&) = delete;
    ~AsyncReadback() { waitForUnpacking(); }

    // The result may outlive this object and the device.
    std::future<Image> start(const Film& film, const Aovs& aovs);

private:
    void waitForUnpacking() const;

    gpu::Queue& queue_;
    uint64_t mostBytes_;
    gpu::Buffer views_;
    std::shared_future<std::unique_ptr<Image>> unpacking_;
};

}  // namespace raypool::render
