#include "gpu/cuda_library.hpp"

#include <fmt/core.h>

#include <array>

#include "gpu/adapter.hpp"
#include "platform/libraries.hpp"
#include "raypool/error.hpp"

namespace raypool::gpu::cuda {
namespace {

constexpr int kOutOfMemory = 2;
constexpr int kNotInitialized = 3;

void* requireFound(void* address) {
    if (address != nullptr) return address;
    throw Error(ErrorCode::Device,
                fmt::format("output to CUDA needs NVIDIA's driver, whose libcuda cannot be "
                            "loaded ({})",
                            platform::libraryFailure()));
}

}  // namespace

void* findFunction(const char* name) {
    static void* const library =
        requireFound(platform::loadLibrary(platform::libraryFileName("cuda", 1)));
    return requireFound(platform::findSymbol(library, name));
}

void check(int status, const char* name) {
    if (status == 0) return;
    const char* reason = nullptr;
    attempt("cuGetErrorString", status, &reason);
    throw Error(status == kOutOfMemory ? ErrorCode::OutOfMemory : ErrorCode::Device,
                fmt::format("CUDA failed in {}: {}", name, reason ? reason : "an unknown error"));
}

std::vector<std::string> listDevices() {
    const int status = attempt("cuInit", 0u);
    if (status == kNotInitialized) {
        throw Error(ErrorCode::Device,
                    "CUDA cannot start, as happens in a process that was forked from one that had "
                    "used it; start processes with \"spawn\"");
    }
    check(status, "cuInit");
    int count = 0;
    call("cuDeviceGetCount", &count);
    std::vector<std::string> uuids;
    for (int index = 0; index < count; ++index) {
        int handle = 0;
        std::array<uint8_t, VK_UUID_SIZE> uuid{};
        call("cuDeviceGet", &handle, index);
        call("cuDeviceGetUuid", uuid.data(), handle);
        uuids.push_back(formatUuid(uuid));
    }
    return uuids;
}

}  // namespace raypool::gpu::cuda
