#pragma once

#include <sys/types.h>

#include <string>

#include "core/scratch.hpp"

namespace raypool::test {

struct Outcome {
    int status = 0;  // minus the signal, if one killed it
    std::string out;
    std::string err;
};

// Runs the real program in a folder that holds these scenes:
//   wall.obj   a grey square of side 2 that faces +Z, with no light and no camera
//   lamp.gltf  a triangle that emits 2, with the cameras 'near' (aspect ratio 1/40) and 'away'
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

    // The bytes of such a render, which must succeed.
    std::string rendered(const std::string& scene, const std::string& arguments = "");

    void sendSignal(int number) const;
    void awaitMessage(const std::string& words) const;

    Scratch folder;

private:
    Scratch logs_;
    pid_t child_ = 0;
};

// Exactly one line, with these words, and this status.
void expectOneLine(const Outcome& outcome, int status, const std::string& words);

}  // namespace raypool::test
