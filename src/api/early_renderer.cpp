#include "api/early_renderer.hpp"

#include <chrono>

#include "core/tasks.hpp"

namespace raypool::api {
namespace {

// A driver that has begun to start must be waited for. Most bad files are refused before this.
constexpr std::chrono::milliseconds kHeadStartOfScene{20};

std::unique_ptr<Renderer> openIfWanted(const std::string& device, std::future<bool>& wanted) {
    const bool decided = wanted.wait_for(kHeadStartOfScene) == std::future_status::ready;
    return decided && !wanted.get() ? nullptr : std::make_unique<Renderer>(device);
}

}  // namespace

EarlyRenderer::EarlyRenderer(std::string device)
    : renderer_(startTask([device = std::move(device), wanted = wanted_.get_future()]() mutable {
          return openIfWanted(device, wanted);
      })) {}

EarlyRenderer::~EarlyRenderer() {
    if (renderer_.valid()) wanted_.set_value(false);
}

Renderer EarlyRenderer::take() && {
    wanted_.set_value(true);
    return std::move(*renderer_.get());
}

}  // namespace raypool::api
