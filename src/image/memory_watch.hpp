#pragma once

#include <cerrno>
#include <new>

namespace raypool::image {

// The decoders do not always tell a failed allocation from a damaged file, and a scene goes on
// without a damaged texture. Make one of these before calling them, and ask it when they fail.
class MemoryWatch {
public:
    MemoryWatch() { errno = 0; }

    void throwIfItRanOut() const {
        if (errno == ENOMEM) throw std::bad_alloc();
    }
};

}  // namespace raypool::image
