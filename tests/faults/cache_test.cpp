#include <fmt/core.h>

#include <cstdlib>

#include "faults/faults.hpp"

namespace raypool::test {
namespace {

// raypool's cache is the test's own. Mesa's stays where it was, since filling it takes seconds.
class CacheFaults : public Faults {
protected:
    CacheFaults() {
        const char* home = std::getenv("HOME");
        const char* caches = std::getenv("XDG_CACHE_HOME");
        const std::string usual = caches ? caches : fmt::format("{}/.cache", home ? home : "");
        environment = fmt::format("MESA_SHADER_CACHE_DIR='{}' XDG_CACHE_HOME='{}'", usual,
                                  (folder / "cache").string());
    }

    void expectAQuietRender(const std::string& prefix = "") {
        remove(folder / "out/a.exr");
        const Outcome outcome = run(command, environment + " " + prefix);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("cache")));
        expectNothingWrong(outcome, whole);
    }

    std::map<std::string, std::filesystem::file_time_type> times() const {
        std::map<std::string, std::filesystem::file_time_type> found;
        for (const auto& [name, bytes] : filesBelow("cache/raypool")) {
            EXPECT_THAT(name, testing::EndsWith(".pipeline"));
            found[name] = last_write_time(folder / "cache/raypool" / name);
        }
        return found;
    }

    std::string environment;
    const std::string command = "render gem.gltf -o out/a.exr" + kClay;
    const Files whole = unbroken(command);
};

TEST_F(CacheFaults, DamagedFilesAreReplaced) {
    expectAQuietRender();
    const Files sound = filesBelow("cache/raypool");
    ASSERT_GE(sound.size(), 4);
    size_t turn = 0;
    for (const auto& [name, bytes] : sound) {
        std::string flipped = bytes;
        flipped[bytes.size() / 2] ^= 1;
        const std::string damaged[] = {"", bytes.substr(0, bytes.size() - 1), flipped,
                                       std::string(bytes.size(), '\0')};
        folder.write("cache/raypool/" + name, damaged[turn++ % 4]);
    }
    const Files damaged = filesBelow("cache/raypool");
    expectAQuietRender();
    for (const auto& [name, bytes] : filesBelow("cache/raypool")) {
        EXPECT_NE(bytes, damaged.at(name));
    }
}

TEST_F(CacheFaults, ACacheThatCannotBeWrittenOrThatTheDriverRefusesIsPassedOver) {
    folder.write("cache/raypool", "a file where the folder should be");
    expectAQuietRender();
    remove(folder / "cache/raypool");

    const std::string refusing = injecting("cache:1+");
    expectAQuietRender(refusing);
    EXPECT_TRUE(remove(folder / "struck")) << "when it was read back";
    expectAQuietRender();
    expectAQuietRender(refusing);
    EXPECT_TRUE(remove(folder / "struck")) << "when it was opened";
}

TEST_F(CacheFaults, AnotherDriversFilesAreWrittenAgainOnce) {
    expectAQuietRender();
    const Files old = filesBelow("cache/raypool");
    expectAQuietRender(injecting("driver:1"));
    ASSERT_GE(old.size(), 4);
    for (const auto& [name, bytes] : filesBelow("cache/raypool")) EXPECT_NE(bytes, old.at(name));
    const auto rewritten = times();
    expectAQuietRender(injecting("driver:1"));
    EXPECT_TRUE(times() == rewritten);
}

TEST_F(CacheFaults, AKernelThatFailsOnItsOwnThreadEndsTheRenderAtItsFirstUse) {
    const std::optional<Outcome> outcome = runWith("compile:4+", command);
    ASSERT_TRUE(outcome);
    expectError(outcome.value(), 3, "cannot compile a kernel: the driver is out of host memory");
    expectNothingWrong(outcome.value(), whole);
}

TEST_F(CacheFaults, ProcessesFillOneCacheAtOnce) {
    const std::string twice = R"(sh -c '"$0" "$@" -o b.exr & "$0" "$@" && wait $!')";
    expectAQuietRender(twice);
    EXPECT_TRUE(folder.read("b.exr") == whole.at("a.exr"));

    // A file that was not sound would now be written again.
    const auto before = times();
    expectAQuietRender();
    EXPECT_TRUE(times() == before);
}

}  // namespace
}  // namespace raypool::test
