// A libcuda whose one device is lavapipe and whose memory is the host's. It shows that the right
// bytes go to the right places, but nothing of how a GPU orders its work.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr int kInvalidValue = 1;
int context = 0;  // only its address counts

// Results may be freed while the process ends. The test calls from one thread at a time.
std::map<void*, std::vector<std::byte>>& allocations() {
    static auto& all = *new std::map<void*, std::vector<std::byte>>;
    return all;
}

// How lavapipe begins the file of exported memory (Mesa's util/os_memory_fd.c).
struct FileHeader {
    size_t bytes;
    size_t offset;
};

struct Import {
    std::byte* mapping;
    FileHeader header;
};

// The start of CUDA_EXTERNAL_MEMORY_HANDLE_DESC.
struct MemoryHandle {
    int type;
    alignas(void*) int descriptor;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's
#define SUCCEEDS(name) \
    int name() {       \
        return 0;      \
    }

extern "C" {

SUCCEEDS(cuInit)
SUCCEEDS(cuDeviceGet)
SUCCEEDS(cuCtxPushCurrent_v2)
SUCCEEDS(cuCtxPopCurrent_v2)
SUCCEEDS(cuCtxSynchronize)
SUCCEEDS(cuStreamCreate)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuGetErrorString)

int cuDeviceGetCount(int* count) {
    *count = 1;
    return 0;
}

int cuDeviceGetUuid(uint8_t* uuid, int) {
    const char* digits = std::getenv("STAND_IN_UUID");
    if (digits == nullptr) return kInvalidValue;
    for (size_t i = 0; i < 16; ++i)
        uuid[i] = std::stoi(std::string(digits + 2 * i, 2), nullptr, 16);
    return 0;
}

int cuDevicePrimaryCtxRetain(void** made, int) {
    *made = &context;
    return 0;
}

// It starts out as rubbish, so that a byte which is never written shows.
int cuMemAlloc_v2(void** made, size_t bytes) {
    std::vector<std::byte> block(bytes, std::byte{0x7f});
    *made = block.data();
    allocations()[*made] = std::move(block);
    return 0;
}

// It is also given the address of each import.
int cuMemFree_v2(void* address) {
    allocations().erase(address);
    return 0;
}

int cuMemsetD8Async(void* address, uint8_t value, size_t bytes, void*) {
    std::memset(address, value, bytes);
    return 0;
}

int cuMemcpyDtoH_v2(void* to, const void* from, size_t bytes) {
    std::memcpy(to, from, bytes);
    return 0;
}

int cuMemcpyDtoDAsync_v2(void* to, const void* from, size_t bytes, void*) {
    return cuMemcpyDtoH_v2(to, from, bytes);
}

int cuImportExternalMemory(Import** made, const MemoryHandle* handle) {
    FileHeader header{};
    if (pread(handle->descriptor, &header, sizeof(header), 0) != sizeof(header))
        return kInvalidValue;
    void* mapping = mmap(nullptr, header.bytes, PROT_READ, MAP_SHARED, handle->descriptor, 0);
    if (mapping == MAP_FAILED) return kInvalidValue;
    close(handle->descriptor);
    *made = new Import{static_cast<std::byte*>(mapping), header};
    return 0;
}

int cuExternalMemoryGetMappedBuffer(void** address, const Import* imported, const void*) {
    *address = imported->mapping + imported->header.offset;
    return 0;
}

int cuDestroyExternalMemory(Import* imported) {
    munmap(imported->mapping, imported->header.bytes);
    delete imported;
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
