#pragma once

#include <future>
#include <memory>
#include <string>

#include "raypool/renderer.hpp"

namespace raypool::api {

// Opens a device on another thread, while the caller loads the scene. If the renderer is never
// taken, any failure to open goes unreported, so a fault in the scene comes first.
class EarlyRenderer {
public:
    explicit EarlyRenderer(std::string device);
    EarlyRenderer(const EarlyRenderer&) = delete;
    EarlyRenderer& operator=(const EarlyRenderer&) = delete;
    ~EarlyRenderer();

    // It has no scene yet.
    Renderer take() &&;

private:
    std::promise<bool> wanted_;
    std::future<std::unique_ptr<Renderer>> renderer_;
};

}  // namespace raypool::api
