#include "image/oidn.hpp"

#include <fmt/core.h>

#include <memory>
#include <mutex>
#include <new>

#include "image/denoiser_files.hpp"
#include "platform/libraries.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

// From the library's C interface, which is stable within version 2.
using Handle = void*;
constexpr int kCpuDevice = 1;
constexpr int kFloat3 = 3;
constexpr int kOutOfMemory = 4;
constexpr int kCancelled = 6;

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

    bool run(OidnJob job) {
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
        bool (*const goesOn)(void*, double) = [](void* running, double) {
            const auto& keepGoing = static_cast<OidnJob*>(running)->keepGoing;
            return !keepGoing || keepGoing();
        };
        call("oidnSetFilterProgressMonitorFunction", filter.get(), goesOn, Handle{&job});
        call("oidnCommitFilter", filter.get());
        call("oidnExecuteFilter", filter.get());
        return check();
    }

private:
    // The arguments' types must be exactly the function's.
    template <typename Result = void, typename... Arguments>
    Result call(const char* name, Arguments... arguments) const {
        void* address = requireLoaded(platform::findSymbol(library_, name));
        return reinterpret_cast<Result (*)(Arguments...)>(address)(arguments...);
    }

    // False if the work was cancelled.
    bool check() const {
        const char* message = nullptr;
        const int code = call<int>("oidnGetDeviceError", device_, &message);
        if (code == kOutOfMemory) throw std::bad_alloc();
        if ((code == 0 || code == kCancelled) && device_ != nullptr) return code == 0;
        throw Error(ErrorCode::Device,
                    fmt::format("Open Image Denoise failed: {}", message ? message : "no device"));
    }

    void* library_ = requireLoaded(platform::loadLibrary(oidnLibraryPath()));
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

bool hasOidn() try {
    theOidn();
    return true;
} catch (const Error&) {
    return false;
}

bool runOidn(const OidnJob& job) {
    return theOidn().run(job);
}

}  // namespace raypool::image
