#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "cli/command.hpp"

namespace raypool::cli {
namespace {

// `timeout` signals its child and then its whole group. That echo is no second request.
constexpr int64_t kEchoMs = 50;

std::atomic<bool> deferring = false;
std::atomic<int> firstSignal = 0;
std::atomic<int64_t> firstSignalMs = 0;

// It may run on any thread, and calls only what POSIX allows in a handler.
void onSignal(int number) {
    if (!deferring) ::_exit(StoppedBySignal + number);
    timespec now{};
    ::clock_gettime(CLOCK_MONOTONIC, &now);
    const int64_t nowMs = int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
    int64_t earlierMs = 0;
    if (firstSignalMs.compare_exchange_strong(earlierMs, nowMs)) {
        firstSignal = number;
    } else if (nowMs - earlierMs > kEchoMs) {
        ::_exit(StoppedBySignal + number);
    }
}

}  // namespace

void handleSignals() {
    struct sigaction action {};
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
    // A limit on file sizes then fails the write, which cleans up after itself.
    std::signal(SIGXFSZ, SIG_IGN);
}

void deferFirstSignal() {
    deferring = true;
}

int stopSignal() {
    return firstSignal;
}

}  // namespace raypool::cli
