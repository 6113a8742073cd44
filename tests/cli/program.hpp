#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <string>

#include "core/scratch.hpp"

namespace raypool::test {

// Processor time, since the clock's depends on what else runs. AddressSanitizer needs terabytes of
// address space, and several times as long.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define RAYPOOL_SANITIZED
#endif
#endif
#if defined(RAYPOOL_SANITIZED) || defined(__SANITIZE_ADDRESS__)
constexpr const char* kQuickAndSmall = "prlimit --cpu=20";
#else
constexpr const char* kQuickAndSmall = "prlimit --cpu=1 --data=500000000";
#endif

struct Outcome {
    int status = 0;  // minus the signal, if one killed it
    std::string out;
    std::string err;
};

// Runs the real program in a folder that holds these scenes:
//   wall.obj   a grey square of side 2 that faces +Z, with no light and no camera
//   lamp.gltf  a triangle that emits 2, with the cameras 'near' (aspect ratio 1/40) and 'away'
//   gem.gltf   see fixtures/gem.gltf
class Program : public testing::Test {
protected:
    Program();
    ~Program() override;

    // Runs `env PREFIX raypool ARGUMENTS` in a shell.
    void start(const std::string& arguments, const std::string& prefix = "");
    Outcome finish();
    Outcome run(const std::string& arguments, const std::string& prefix = "");

    // A tiny, quick render of `scene` to out.exr. Later arguments win.
    Outcome render(const std::string& scene, const std::string& arguments = "");

    // The bytes of the pixels of such a render, which must succeed.
    std::string rendered(const std::string& scene, const std::string& arguments = "");

    // A tiny, quick batch into the folder `out`. Later arguments win.
    Outcome batch(const std::string& arguments);

    // The bytes of every file below a folder, by their paths from it.
    std::map<std::string, std::string> filesBelow(const std::string& name) const;

    std::string pixelsOf(const std::string& name) const;
    void copyFixture(const std::string& name) const;

    void awaitFile(const std::string& name) const;
    void sendSignal(int number) const;
    void awaitMessage(const std::string& words) const;

    Scratch folder;

private:
    void awaitCondition(const std::function<bool()>& holds) const;

    Scratch logs_;
    pid_t child_ = 0;
};

// Exactly one line, with these words, and this status.
void expectOneLine(const Outcome& outcome, int status, const std::string& words);

}  // namespace raypool::test
