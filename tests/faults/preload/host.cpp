// The host's faults, for LD_PRELOAD with glibc. Their kinds, as in trigger.hpp:
//   malloc  a large allocation fails
//   thread  a thread cannot start
//   disk    a step of writing a file finds no space
// FAULT_CORES=N also makes the machine seem to have N cores.
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdio_ext.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>

#include <cerrno>
#include <cstdio>

#include "faults/trigger.hpp"

#define REAL(function) reinterpret_cast<decltype(&::function)>(::dlsym(RTLD_NEXT, #function))

namespace {

bool refuses(const char* kind, int reason) {
    if (!raypool::test::strikes(kind)) return false;
    errno = reason;
    return true;
}

// Smaller blocks come from memory that the process has already, and are too many to sweep.
bool lacksMemory(size_t bytes) {
    static const char* const least = std::getenv("FAULT_LEAST_BYTES");
    return bytes >= (least != nullptr ? std::strtoul(least, nullptr, 10) : 16384) &&
           refuses("malloc", ENOMEM);
}

bool lacksSpace() {
    return refuses("disk", ENOSPC);
}

int pretendedCores() {
    const char* const cores = std::getenv("FAULT_CORES");
    return cores != nullptr ? std::atoi(cores) : 0;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): glibc's names
extern "C" {

// dlsym allocates, so it cannot find these.
void* __libc_malloc(size_t bytes);
void* __libc_calloc(size_t count, size_t bytes);
void* __libc_realloc(void* block, size_t bytes);

void* malloc(size_t bytes) noexcept {
    return lacksMemory(bytes) ? nullptr : __libc_malloc(bytes);
}

void* calloc(size_t count, size_t bytes) noexcept {
    return lacksMemory(count * bytes) ? nullptr : __libc_calloc(count, bytes);
}

void* realloc(void* block, size_t bytes) noexcept {
    return lacksMemory(bytes) ? nullptr : __libc_realloc(block, bytes);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                   void* argument) noexcept {
    return refuses("thread", EAGAIN) ? EAGAIN
                                     : REAL(pthread_create)(thread, attributes, run, argument);
}

// TBB counts cores by the first two of these, and the standard library by the third.
long sysconf(int name) noexcept {
    const bool pretends = name == _SC_NPROCESSORS_ONLN && pretendedCores() > 0;
    return pretends ? pretendedCores() : REAL(sysconf)(name);
}

int sched_getaffinity(pid_t process, size_t bytes, cpu_set_t* cores) noexcept {
    const int result = REAL(sched_getaffinity)(process, bytes, cores);
    for (int core = 0; core < pretendedCores(); ++core) CPU_SET_S(core, bytes, cores);
    return result;
}

int get_nprocs() noexcept {
    return pretendedCores() > 0 ? pretendedCores() : REAL(get_nprocs)();
}

FILE* fopen(const char* path, const char* mode) {
    return mode[0] != 'r' && lacksSpace() ? nullptr : REAL(fopen)(path, mode);
}

// As on a real disk, a part of the bytes stays in the file.
int fflush(FILE* file) {
    const bool isOwn = file != nullptr && ::fileno(file) > STDERR_FILENO;
    const auto pending = isOwn ? static_cast<off_t>(::__fpending(file)) : 0;
    const int result = REAL(fflush)(file);
    if (!isOwn || !lacksSpace()) return result;
    const off_t end = ::lseek(::fileno(file), 0, SEEK_END);
    if (::ftruncate(::fileno(file), end - pending / 2) != 0) std::abort();
    return EOF;
}

int fsync(int descriptor) {
    return lacksSpace() ? -1 : REAL(fsync)(descriptor);
}

int rename(const char* from, const char* to) noexcept {
    return lacksSpace() ? -1 : REAL(rename)(from, to);
}

int mkdir(const char* path, mode_t mode) noexcept {
    return lacksSpace() ? -1 : REAL(mkdir)(path, mode);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
