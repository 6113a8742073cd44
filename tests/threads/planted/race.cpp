// usage: planted_race loop|task|none
// Two threads add to one sum with no lock, in a parallel loop or a background task, or they do not.
#include <array>
#include <string_view>

#include "core/tasks.hpp"
#include "core/workers.hpp"

int main(int argc, char** argv) {
    const std::string_view where = argc > 1 ? argv[1] : "";
    std::array<long, 2> sums{};
    raypool::forEachInParallel(2, [&](size_t i) { ++sums[where == "loop" ? 0 : i]; });
    auto task = raypool::startTask([&] { ++sums[0]; });
    ++sums[where == "task" ? 0 : 1];
    task.get();
}
