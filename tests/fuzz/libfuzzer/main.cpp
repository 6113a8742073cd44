// libFuzzer's hooks. It ignores arguments that begin with two dashes, so those are ours:
//   --target=NAME   which parser to feed
//   --seeds=FOLDER  where to write that parser's seeds first

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "core/files.hpp"
#include "fuzz/targets/mutate.hpp"
#include "fuzz/targets/targets.hpp"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

namespace {

using namespace raypool;

const fuzz::Target* chosen = nullptr;

std::string_view valueOf(std::span<char*> arguments, std::string_view option) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(option)) return argument.substr(option.size());
    }
    return "";
}

void mutateWithFeedback(std::string& bytes, size_t capacity) {
    const size_t size = bytes.size();
    bytes.resize(std::max({size, capacity, size_t{1}}));
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, bytes.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
    static const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    const std::span arguments(*values, *count);
    for (const fuzz::Target& target : fuzz::kTargets) {
        if (target.name == valueOf(arguments, "--target=")) chosen = &target;
    }
    if (chosen == nullptr) {
        fmt::print(stderr, "give --target=gltf, poses, checkpoint, obj, ply, stl, off or toml\n");
        std::exit(2);
    }
    if (const std::filesystem::path folder = valueOf(arguments, "--seeds="); !folder.empty()) {
        int index = 0;
        for (const std::string& seed : chosen->seeds()) {
            writeFileAtomically(folder / fmt::format("seed-{}", index++), seed);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    chosen->feed({data, data + size});
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity,
                                          unsigned seed) {
    std::mt19937 random(seed);
    const std::string mutant = fuzz::mutate({data, data + size}, random, mutateWithFeedback);
    return mutant.copy(reinterpret_cast<char*>(data), capacity);
}
