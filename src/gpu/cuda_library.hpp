#pragma once

#include <string>
#include <vector>

// Calls into libcuda, which is part of NVIDIA's driver and is loaded at the first call.
namespace raypool::gpu::cuda {

// Each throws Device or OutOfMemory, with the reason.
void* findFunction(const char* name);
void check(int status, const char* name);

// The arguments' types must be as wide as the function's.
template <typename... Arguments>
int attempt(const char* name, Arguments... arguments) {
    return reinterpret_cast<int (*)(Arguments...)>(findFunction(name))(arguments...);
}

template <typename... Arguments>
void call(const char* name, Arguments... arguments) {
    check(attempt(name, arguments...), name);
}

// The UUIDs of the devices that this process may use, in CUDA's order.
std::vector<std::string> listDevices();

}  // namespace raypool::gpu::cuda
