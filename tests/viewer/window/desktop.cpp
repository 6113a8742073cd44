#include "viewer/window/desktop.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <stdexcept>

#include "core/stopwatch.hpp"

namespace raypool::test {

std::string shell(const std::string& command) {
    std::FILE* pipe = ::popen(command.c_str(), "r");
    if (pipe == nullptr) throw std::runtime_error("cannot start a shell");
    std::string output;
    for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
    if (::pclose(pipe) != 0) throw std::runtime_error(command + " failed: " + output);
    if (output.ends_with('\n')) output.pop_back();
    return output;
}

void await(const std::string& what, const std::function<bool()>& holds) {
    for (const Stopwatch waiting; !holds(); ::usleep(20'000)) {
        if (waiting.seconds() > 240) throw std::runtime_error("gave up waiting for " + what);
    }
}

// An XWD file has a header of big-endian words, a colour map, and then four bytes a pixel.
Screenshot::Screenshot(std::string xwd) : bytes_(std::move(xwd)) {
    const auto word = [&](size_t index) {
        size_t value = 0;
        for (const unsigned char byte : bytes_.substr(4 * index, 4)) value = value << 8 | byte;
        return value;
    };
    constexpr size_t kHeaderBytes = 0, kRowBytes = 12, kColours = 19, kBytesPerColour = 12;
    first_ = word(kHeaderBytes) + kBytesPerColour * word(kColours);
    rowBytes_ = word(kRowBytes);
}

std::array<int, 3> Screenshot::rgbAt(size_t x, size_t y) const {
    const auto byte = [&](size_t c) {
        return static_cast<unsigned char>(bytes_.at(first_ + y * rowBytes_ + 4 * x + c));
    };
    return {byte(2), byte(1), byte(0)};
}

Desktop::Desktop() {
    // It takes a free display, and prints the number when it is ready.
    const std::string script = fmt::format(
        "cd '{}' && exec Xvfb -displayfd 1 -screen 0 800x600x24 -fbdir . -nolisten tcp -noreset "
        "-nocursor >number 2>log",
        files_.path().string());
    const char* const argv[] = {"sh", "-c", script.c_str(), nullptr};
    if (::posix_spawnp(&server_, "sh", nullptr, nullptr, const_cast<char**>(argv), environ) != 0) {
        throw std::runtime_error("cannot start a shell");
    }
    await("Xvfb", [&] {
        if (::waitpid(server_, nullptr, WNOHANG) != 0) throw std::runtime_error(files_.read("log"));
        return files_.read("number").ends_with('\n');
    });
    variable_ = fmt::format("DISPLAY=:{}", std::stoi(files_.read("number")));
}

Desktop::~Desktop() {
    ::kill(server_, SIGTERM);
    ::waitpid(server_, nullptr, 0);
}

std::string Desktop::xdotool(const std::string& arguments) const {
    return shell(fmt::format("{} xdotool {}", variable_, arguments));
}

}  // namespace raypool::test
