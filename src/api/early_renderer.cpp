#include "api/early_renderer.hpp"

#include <chrono>

namespace raypool::api {
namespace {

// A driver that has begun to start must be waited for. Most bad files are refused before this.
constexpr std::chrono::milliseconds kHeadStartOfScene{20};

std::unique_ptr<Renderer> openIfWanted(const std::string& device, std::future<bool> wanted) {
    const bool decided = wanted.wait_for(kHeadStartOfScene) == std::future_status::ready;
    return decided && !wanted.get() ? nullptr : std::make_unique<Renderer>(device);
}

}  // namespace

// Where no thread is to be had, this policy opens the device in `take`.
EarlyRenderer::EarlyRenderer(std::string device)
    : renderer_(std::async(std::launch::async | std::launch::deferred, openIfWanted,
                           std::move(device), wanted_.get_future())) {}

EarlyRenderer::~EarlyRenderer() {
    if (renderer_.valid()) wanted_.set_value(false);
}

Renderer EarlyRenderer::take() && {
    wanted_.set_value(true);
    return std::move(*renderer_.get());
}

}  // namespace raypool::api
