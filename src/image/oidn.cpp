#include "image/oidn.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <mutex>
#include <new>

#include "platform/folders.hpp"
#include "platform/libraries.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

// From the library's C interface, which is stable within version 2.
using Handle = void*;
constexpr int kCpuDevice = 1;
constexpr int kFloat3 = 3;
constexpr int kOutOfMemory = 4;

std::filesystem::path libraryPath() {
    const std::filesystem::path name = platform::libraryFileName("OpenImageDenoise", 2);
    const char* folder = std::getenv("RAYPOOL_OIDN_DIR");
    if (folder != nullptr && *folder != 0) return folder / name;
    const auto beside = platform::programFolder() / "oidn" / name;
    std::error_code absent;
    return beside.is_absolute() && exists(beside, absent) ? beside : name;
}

void* requireLoaded(void* address) {
    if (address != nullptr) return address;
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("denoising needs Open Image Denoise 2: run tools/install-denoiser, or "
                            "set RAYPOOL_OIDN_DIR to the folder that holds it ({})",
                            platform::libraryFailure()));
}

// The library and one device. Neither is ever released, since the library's threads outlive main.
class Oidn {
public:
    Oidn() {
        check();
        // Pinning the threads that it shares with the renderer would slow them for good.
        call("oidnSetDeviceBool", device_, "setAffinity", false);
        call("oidnCommitDevice", device_);
        check();
    }

    void run(const OidnJob& job) {
        const std::scoped_lock turn(mutex_);
        const auto release = [this](Handle filter) { call("oidnReleaseFilter", filter); };
        const std::unique_ptr<void, decltype(release)> filter(
            call<Handle>("oidnNewFilter", device_, "RT"), release);
        check();
        const auto bind = [&](const char* name, const OidnPlane& plane) {
            if (plane.values == nullptr) return;
            call("oidnSetSharedFilterImage", filter.get(), name, Handle{plane.values}, kFloat3,
                 size_t{job.width}, size_t{job.height}, size_t{0}, plane.pixelBytes, size_t{0});
        };
        bind("color", job.colour);
        bind("output", job.colour);
        bind("albedo", job.albedo);
        bind("normal", job.normal);
        call("oidnSetFilterBool", filter.get(), "hdr", true);
        call("oidnCommitFilter", filter.get());
        call("oidnExecuteFilter", filter.get());
        check();
    }

private:
    // The arguments' types must be exactly the function's.
    template <typename Result = void, typename... Arguments>
    Result call(const char* name, Arguments... arguments) const {
        void* address = requireLoaded(platform::findSymbol(library_, name));
        return reinterpret_cast<Result (*)(Arguments...)>(address)(arguments...);
    }

    void check() const {
        const char* message = nullptr;
        const int code = call<int>("oidnGetDeviceError", device_, &message);
        if (code == kOutOfMemory) throw std::bad_alloc();
        if (code == 0 && device_ != nullptr) return;
        throw Error(ErrorCode::Device,
                    fmt::format("Open Image Denoise failed: {}", message ? message : "no device"));
    }

    void* library_ = requireLoaded(platform::loadLibrary(libraryPath()));
    Handle device_ = call<Handle>("oidnNewDevice", kCpuDevice);
    std::mutex mutex_;
};

Oidn& theOidn() {
    static Oidn oidn;
    return oidn;
}

}  // namespace

void loadOidn() {
    theOidn();
}

void runOidn(const OidnJob& job) {
    theOidn().run(job);
}

}  // namespace raypool::image
