#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <string>

#include "core/scratch.hpp"

namespace raypool::test {

// Runs a shell command that must succeed, and returns its output without the last newline.
std::string shell(const std::string& command);

// Returns once `holds`. Its limit is only there to end a hang, so a loaded machine cannot reach it.
void await(const std::string& what, const std::function<bool()>& holds);

// A screen at one moment.
class Screenshot {
public:
    explicit Screenshot(std::string xwd);

    std::array<int, 3> rgbAt(size_t x, size_t y) const;

private:
    std::string bytes_;
    size_t first_;
    size_t rowBytes_;
};

// An X server of the test's own, with no window manager. A new window lies at its top left.
class Desktop {
public:
    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    // As "DISPLAY=:1".
    const std::string& variable() const { return variable_; }

    std::string xdotool(const std::string& arguments) const;
    Screenshot screenshot() const { return Screenshot(files_.read("Xvfb_screen0")); }

private:
    Scratch files_;
    pid_t server_ = 0;
    std::string variable_;
};

}  // namespace raypool::test
