#include "apps/cli/signals.hpp"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>

#include "apps/cli/command.hpp"
#include "platform/console.hpp"

namespace raypool::cli {
namespace {

// `timeout` signals its child and then its whole group. That echo is no second request.
constexpr int64_t kEchoMs = 50;

std::atomic<bool> deferring = false;
std::atomic<int> firstSignal = 0;
std::atomic<int64_t> firstSignalMs = 0;

void onSignal(int number) {
    if (!deferring) std::_Exit(StoppedBySignal + number);
    const int64_t nowMs =
        std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    int64_t earlierMs = 0;
    if (firstSignalMs.compare_exchange_strong(earlierMs, nowMs)) {
        firstSignal = number;
    } else if (nowMs - earlierMs > kEchoMs) {
        std::_Exit(StoppedBySignal + number);
    }
}

}  // namespace

void handleSignals() {
    platform::onStopSignal(onSignal);
    platform::surviveFailedWrites();
}

void deferFirstSignal() {
    deferring = true;
}

int stopSignal() {
    return firstSignal;
}

}  // namespace raypool::cli
