#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <string_view>

namespace raypool::test {

// Counts the calls of one kind, and says whether this one is to fail. FAULT=KIND:N in the
// environment picks the Nth, and KIND:N+ all from there on. A strike makes the file FAULT_MARK, so
// a sweep knows when N has passed the last call. It allocates nothing, since malloc calls it.
inline bool strikes(std::string_view kind) {
    static std::atomic<long> calls = 0;
    const char* plan = std::getenv("FAULT");
    const std::string_view text = plan != nullptr ? plan : "";
    if (!text.starts_with(kind) || !text.substr(kind.size()).starts_with(':')) return false;
    const long first = std::atol(plan + kind.size() + 1);
    const long call = ++calls;
    if (const char* mark = std::getenv("FAULT_MARK"); mark != nullptr && call == first) {
        ::close(::creat(mark, 0600));
    }
    return call == first || (call > first && text.ends_with('+'));
}

}  // namespace raypool::test
