#include "apps/cli/failures.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <new>
#include <string_view>
#include <system_error>

#include "apps/cli/command.hpp"
#include "apps/cli/terminal.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {
namespace {

// Several threads may meet one fault.
std::atomic<bool> failureReported = false;

// TBB says so only in words.
bool isRefusedThread(const std::exception& error) {
    const auto* ofSystem = dynamic_cast<const std::system_error*>(&error);
    return ofSystem != nullptr ? ofSystem->code() == std::errc::resource_unavailable_try_again
                               : std::string_view(error.what()).starts_with("pthread_create");
}

int fail(ExitStatus status, const char* message) {
    if (!failureReported) say("error: ", message);
    failureReported = true;
    return status;
}

// Throws std::bad_alloc, whether it is the failure or comes of describing one.
int describeFailure() try { throw; } catch (const Error& error) {
    const bool ofDevice =
        error.code() == ErrorCode::Device || error.code() == ErrorCode::OutOfMemory;
    return fail(ofDevice ? DeviceFailed : BadInput, error.what());
} catch (const std::bad_alloc&) {
    throw;
} catch (const std::exception& error) {
    // Input is refused with an Error, so this is the system's doing.
    return fail(DeviceFailed, isRefusedThread(error) ? "cannot start a thread: memory has run out, "
                                                       "or the limit on processes (ulimit -u)"
                                                     : error.what());
}

}  // namespace

int reportFailure() noexcept try {
    static std::mutex mutex;
    const std::scoped_lock turn(mutex);
    return describeFailure();
} catch (const std::bad_alloc&) {
    if (!failureReported.exchange(true)) std::fputs("raypool: error: out of memory\n", stderr);
    return DeviceFailed;
}

void reportUncaughtFailures() {
    std::set_terminate([] {
        if (std::current_exception()) std::_Exit(reportFailure());
        std::abort();
    });
}

}  // namespace raypool::cli
