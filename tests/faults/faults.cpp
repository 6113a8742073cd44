#include "faults/faults.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "raypool/image.hpp"

namespace raypool::test {

Faults::Faults() {
    constexpr uint32_t kSide = 96;
    Image texture{kSide, kSide, std::vector<float>(4 * kSide * kSide, 1)};
    for (size_t i = 0; i < texture.rgba.size(); i += 4) {
        texture.rgba[i] = static_cast<float>(i * i % 251) / 251;
    }
    writeImage(folder / "tile.png", texture);
    folder.write("tile.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd tile.png\n");
    folder.write("tile.obj",
                 "mtllib tile.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\n"
                 "vt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3\n");
    create_directory(folder / "out");
}

Faults::Files Faults::unbroken(const std::string& command) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return results();
}

std::optional<Outcome> Faults::runWith(const std::string& fault, const std::string& command) {
    remove_all(folder / "out");
    create_directory(folder / "out");
    Outcome outcome = run(command, injecting(fault));
    if (remove(folder / "struck")) return outcome;
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return std::nullopt;
}

void Faults::sweep(const std::string& fault, int stride, const std::string& command,
                   const std::function<void(const Outcome&)>& check) {
    if (std::getenv("FAULTS_AT_EVERY_CALL") != nullptr) stride = 1;
    const size_t plus = std::min(fault.find('+'), fault.size());
    int call = 1;
    for (; !HasFailure(); call += stride) {
        const std::string plan =
            fmt::format("{}:{}{}", fault.substr(0, plus), call, fault.substr(plus));
        SCOPED_TRACE(plan);
        const std::optional<Outcome> outcome = runWith(plan, command);
        if (!outcome) break;
        SCOPED_TRACE(outcome->err);
        check(*outcome);
    }
    EXPECT_GT(call, 1) << fault << " never struck";
    RecordProperty(fault, (call - 1) / stride);
}

Faults::Files Faults::results() const {
    Files files = filesBelow("out");
    std::erase_if(files, [](const auto& file) {
        const std::string& name = file.first;
        return name.ends_with(".jsonl") || name == "stats.json" || name.starts_with(".batch/");
    });
    return files;
}

void Faults::expectNothingWrong(const Outcome& outcome, const Files& whole) const {
    const Files left = results();
    for (const auto& [name, bytes] : left) {
        EXPECT_TRUE(whole.contains(name) && whole.at(name) == bytes) << name << " is wrong";
    }
    EXPECT_TRUE(outcome.status != 0 || left.size() == whole.size()) << "a file is missing";
}

void Faults::expectASecondRunCompletes(const std::string& command, const Files& whole,
                                       const std::string& words) {
    const Outcome second = run(command);
    EXPECT_EQ(second.status, 0) << second.err;
    EXPECT_THAT(second.err, testing::HasSubstr(words));
    expectNothingWrong(second, whole);
}

std::string injecting(const std::string& fault) {
    return fmt::format(
        "FAULT={} FAULT_MARK=struck LD_PRELOAD='{}' VK_LAYER_PATH='{}' "
        "VK_INSTANCE_LAYERS=VK_LAYER_RAYPOOL_faults",
        fault, RAYPOOL_PRELOAD, RAYPOOL_LAYERS);
}

void expectError(const Outcome& outcome, int status, const std::string& pattern) {
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex("raypool: error: [^\n]*" + pattern + "[^\n]*\n$"));
    EXPECT_EQ(outcome.err.find("error: "), outcome.err.rfind("error: "));
}

}  // namespace raypool::test
