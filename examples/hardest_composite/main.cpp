// Which composite number below a million takes trial division longest? The pool evaluates every
// candidate, and a reduction chooses the best.
#include <iostream>
#include <thread>

#include "device.hpp"
#include "pool/plan.hpp"
#include "pool/reduce.h"

namespace {

namespace pool = raypool::pool;

constexpr uint32_t kEvaluate[] = {
#include "spirv/evaluate.inc"
};
constexpr uint32_t kChoose[] = {
#include "spirv/choose.inc"
};

constexpr uint32_t kCandidates = 1'000'000;

struct Memory {
    pool::PoolCounters counters;
    pool::Summary summaries[1 + pool::kReduceWorkgroups];
    uint32_t fitness[kCandidates];
};

template <typename Job>
struct Arguments {
    uint64_t fitness;
    Job job;
};

// Dispatches until the pool is dry, and returns how often.
uint32_t evaluateAll(Device& device, Memory& memory) {
    VkPipeline kernel = device.compile(kEvaluate);
    pool::Pacer pacer(device.isCpu() ? pool::cpuShape(std::thread::hardware_concurrency())
                                     : pool::Shape{});
    uint32_t dispatches = 0;
    for (pacer.start(kCandidates); !pacer.done(); ++dispatches) {
        const pool::Dispatch dispatch = pacer.next(device.addressOf(&memory.counters));
        const Arguments<pool::PoolJob> arguments{device.addressOf(memory.fitness), dispatch.job};
        memory.counters = {};
        const double ms = device.run(kernel, dispatch.workgroups, &arguments, sizeof(arguments));
        pacer.report(dispatch, memory.counters, ms);
    }
    return dispatches;
}

pool::Summary chooseBest(Device& device, Memory& memory) {
    VkPipeline kernel = device.compile(kChoose);
    Arguments<pool::ReduceJob> arguments{device.addressOf(memory.fitness),
                                         {device.addressOf(memory.summaries), kCandidates, 0}};
    device.run(kernel, pool::kReduceWorkgroups, &arguments, sizeof(arguments));
    arguments.job.stage = 1;
    device.run(kernel, 1, &arguments, sizeof(arguments));
    return memory.summaries[0];
}

}  // namespace

int main() try {
    Device device(sizeof(Memory));
    Memory& memory = *static_cast<Memory*>(device.memory());
    const uint32_t dispatches = evaluateAll(device, memory);
    const pool::Summary best = chooseBest(device, memory);
    std::cout << "Of " << best.count << " composites, the hardest is " << best.mostAt
              << ", whose least factor is " << best.most << " (" << dispatches << " dispatches)\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
