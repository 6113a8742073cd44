#include "pool/reducer.hpp"

#include "raypool/error.hpp"

namespace raypool::pool {

Reducer::Reducer(gpu::Queue& queue, gpu::Spirv code)
    : queue_(queue),
      kernel_(queue.device(), code),
      summaries_(queue.device(), (1 + kReduceWorkgroups) * sizeof(Summary), "a reduction") {}

ReduceJob Reducer::firstStage(uint64_t count) const {
    // It also keeps a lane's loop within old lavapipe's limit.
    if (count > 1u << 30) {
        throw Error(ErrorCode::InvalidArgument, "a reduction takes at most 2^30 values");
    }
    return {.summaries = summaries_.address(), .count = static_cast<uint32_t>(count)};
}

}  // namespace raypool::pool
