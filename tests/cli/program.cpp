#include "cli/program.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "raypool/image.hpp"

namespace raypool::test {
namespace {

constexpr const char* kLampScene = R"({
  "asset": {"version": "2.0"},
  "extensionsUsed": ["KHR_materials_emissive_strength", "VENDOR_sparkle"],
  "scenes": [{"nodes": [0, 1, 2]}, {}],
  "nodes": [{"mesh": 0},
            {"name": "near", "camera": 0, "translation": [0.25, 0.25, 0.1]},
            {"name": "away", "camera": 1, "translation": [0, 0, -1]}],
  "cameras": [
    {"name": "near", "type": "perspective",
     "perspective": {"yfov": 0.5, "znear": 0.01, "aspectRatio": 0.025}},
    {"name": "away", "type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.01}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"emissiveFactor": [1, 1, 1],
                 "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"uri": "lamp.bin", "byteLength": 36}]
})";

}  // namespace

Program::Program() {
    folder.write("wall.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    copyFixture("gem.gltf");
    folder.write("lamp.gltf", kLampScene);
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.write("lamp.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
}

Program::~Program() {
    if (child_ == 0) return;
    sendSignal(SIGKILL);
    finish();
}

void Program::start(const std::string& arguments, const std::string& prefix) {
    logs_.write("err", "");
    const std::string script = fmt::format(
        "cd '{0}' && exec env {1} '{2}' >'{3}/out' 2>'{3}/err' {4}", folder.path().string(), prefix,
        RAYPOOL_PROGRAM, logs_.path().string(), arguments);
    const char* const argv[] = {"sh", "-c", script.c_str(), nullptr};
    if (::posix_spawnp(&child_, "sh", nullptr, nullptr, const_cast<char**>(argv), environ) != 0) {
        throw std::runtime_error("cannot start a shell");
    }
}

Outcome Program::finish() {
    int state = 0;
    EXPECT_EQ(::waitpid(child_, &state, 0), child_);
    child_ = 0;
    return {WIFEXITED(state) ? WEXITSTATUS(state) : -WTERMSIG(state), logs_.read("out"),
            logs_.read("err")};
}

Outcome Program::run(const std::string& arguments, const std::string& prefix) {
    start(arguments, prefix);
    return finish();
}

Outcome Program::render(const std::string& scene, const std::string& arguments) {
    return run(fmt::format("render {} -o out.exr --device reference --size 8x6 --spp 4 {}", scene,
                           arguments));
}

std::string Program::rendered(const std::string& scene, const std::string& arguments) {
    const Outcome outcome = render(scene, arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
    return exists(folder / "out.exr") ? pixelsOf("out.exr") : "";
}

Outcome Program::batch(const std::string& arguments) {
    return run("batch -o out --device reference --size 16x12 --spp 2 --quiet " + arguments);
}

std::map<std::string, std::string> Program::filesBelow(const std::string& name) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / name)) {
        if (entry.is_directory()) continue;
        files[entry.path().lexically_relative(folder / name)] = folder.read(entry.path());
    }
    return files;
}

std::string Program::pixelsOf(const std::string& name) const {
    const std::vector<float> values = readImage(folder / name).rgba;
    return {reinterpret_cast<const char*>(values.data()), sizeof(float) * values.size()};
}

void Program::copyFixture(const std::string& name) const {
    copy(std::filesystem::path(RAYPOOL_FIXTURES) / name, folder / name,
         std::filesystem::copy_options::recursive);
}

void Program::sendSignal(int number) const {
    EXPECT_EQ(::kill(child_, number), 0);
}

void Program::awaitMessage(const std::string& words) const {
    awaitCondition([&] { return logs_.read("err").find(words) != std::string::npos; });
}

void Program::awaitFile(const std::string& name) const {
    awaitCondition([&] { return exists(folder / name); });
}

void Program::awaitCondition(const std::function<bool()>& holds) const {
    while (!holds()) {
        siginfo_t ended{};
        ::waitid(P_PID, child_, &ended, WEXITED | WNOHANG | WNOWAIT);
        ASSERT_EQ(ended.si_pid, 0) << "it ended, saying: " << logs_.read("err");
        ::usleep(2'000);
    }
}

void expectOneLine(const Outcome& outcome, int status, const std::string& words) {
    EXPECT_EQ(outcome.status, status) << words;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    EXPECT_EQ(outcome.out, "");
}

}  // namespace raypool::test
