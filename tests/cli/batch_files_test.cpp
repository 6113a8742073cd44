#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/program.hpp"

namespace raypool::test {
namespace {

using testing::HasSubstr;

int shell(const std::string& command) {
    const char* const argv[] = {"sh", "-c", command.c_str(), nullptr};
    pid_t child = 0;
    int state = -1;
    if (::posix_spawnp(&child, "sh", nullptr, nullptr, const_cast<char**>(argv), environ) == 0)
        ::waitpid(child, &state, 0);
    return WEXITSTATUS(state);
}

class BatchFiles : public Program {
protected:
    void expectNothingChanges(const std::string& arguments, const std::string& words) {
        const auto before = filesBelow("");
        expectOneLine(batch(arguments), 2, words);
        EXPECT_EQ(filesBelow(""), before);
    }

    // Runs a second raypool beside one that was started. Gives its exit status.
    int runMeanwhile(const std::string& arguments) {
        return shell(fmt::format("cd '{}' && '{}' {} 2>meanwhile", folder.path().string(),
                                 RAYPOOL_PROGRAM, arguments));
    }
};

TEST_F(BatchFiles, ThatAreDamagedAreMadeAgain) {
    for (const std::string format : {"exr", "npy"}) {
        const std::string job = "gem.gltf --turntable 2 --aov depth --aov-format " + format;
        remove_all(folder / "out");
        batch(job);
        const auto whole = filesBelow("out/gem");
        const std::vector<std::function<std::string(std::string)>> damages{
            [](const std::string&) { return ""; },
            [](const std::string& bytes) { return bytes.substr(0, bytes.size() - 9); },
            [](const std::string& bytes) { return bytes.substr(0, 30); },
            [](const std::string& bytes) { return std::string(bytes.size(), '\0'); }};
        for (const auto& damage : damages) {
            for (const auto& [name, bytes] : whole) {
                if (name != "0000.png") folder.write("out/gem/" + name, damage(bytes));
            }
            EXPECT_EQ(batch(job).status, 0);
            EXPECT_TRUE(filesBelow("out/gem") == whole);
        }
        folder.write("out/gem/0000.png", std::string(whole.at("0000.png")).replace(70, 4, "hole"));
        batch(job);
        EXPECT_TRUE(filesBelow("out/gem") == whole);
    }
}

TEST_F(BatchFiles, ThatWereEditedOrAreAnothersStay) {
    const std::string job = "gem.gltf --turntable 2 --aov depth";
    batch(job);
    folder.write("out/gem/0001.png", folder.read("out/gem/0000.png"));
    folder.write("out/gem/transforms.json", "// mine\n" + folder.read("out/gem/transforms.json"));
    const auto edited = filesBelow("out/gem");
    remove(folder / "out/gem/0001.exr");
    expectOneLine(batch(job), 0, "0001.png was edited or replaced, and stays as it is");
    EXPECT_TRUE(filesBelow("out/gem") == edited);

    folder.write("out/gem/0001.exr", "my notes");
    EXPECT_THAT(batch(job).err, HasSubstr("0001.exr that this batch did not make"));
    EXPECT_EQ(folder.read("out/gem/0001.exr"), "my notes");
    remove(folder / "out/gem/0001.exr");
    create_symlink(folder.write("empty", ""), folder / "out/gem/0001.exr");
    EXPECT_EQ(batch(job).status, 1);
    EXPECT_EQ(file_size(folder / "empty"), 0);
}

TEST_F(BatchFiles, OfABatchWithNoPictureGiveWayOnlyIfUnedited) {
    const auto leaveOnlyTheCameras = [&](const std::string& arguments) {
        EXPECT_EQ(batch("gem.gltf " + arguments).status, 0);
        remove(folder / "out/gem/0000.png");
    };
    leaveOnlyTheCameras("");
    leaveOnlyTheCameras("--size 9x9");
    const std::string cameras = folder.read("out/gem/transforms.json");
    EXPECT_THAT(cameras, HasSubstr("\"w\": 9"));
    expectNothingChanges("gem.gltf --poses out/gem/transforms.json", "would overwrite its input");

    folder.write("out/gem/transforms.json", cameras + '\n');
    EXPECT_EQ(batch("gem.gltf").status, 1);
    EXPECT_EQ(folder.read("out/gem/transforms.json"), cameras + '\n');
    folder.write("out/manifest.json", folder.read("out/manifest.json").insert(1, "\"note\": 1,"));
    expectNothingChanges("gem.gltf --spp 3", "--spp is 3, but was 2");
}

TEST_F(BatchFiles, AreUntouchedByARefusedBatch) {
    batch("gem.gltf");
    expectNothingChanges("gem.gltf --stats wall.obj -o new", "is not a file of statistics");
    expectNothingChanges("gem.gltf --stats out/gem/transforms.json", "is not a file of statistics");
    folder.write("out/status-1-of-2.jsonl", "{\"mine\": 1}\n");
    expectNothingChanges("gem.gltf --shard 1/2", "is not a batch's status file");
    rename(folder / "out/manifest.json", folder / "manifest.json");
    expectNothingChanges("gem.gltf --spp 3", "its manifest.json is gone");
    rename(folder / "manifest.json", folder / "out/manifest.json");
    remove_all(folder / "out/.batch");
    expectNothingChanges("wall.obj --spp 3", "--spp is 3, but was 2");
}

TEST_F(BatchFiles, AreSharedByShardsButNotWithOtherOptions) {
    const std::string job = "batch gem.gltf -o out --device reference --size 8x6 --turntable 2 ";
    start(job + "--time 0.5 --shard 0/2");
    awaitFile("out/gem/transforms.json");
    EXPECT_EQ(runMeanwhile(job + "--spp 1"), 2);
    EXPECT_THAT(folder.read("meanwhile"), HasSubstr("holds a batch with other options"));
    EXPECT_EQ(runMeanwhile(job + "--time 0.5 --shard 1/2"), 0);
    EXPECT_EQ(finish().status, 0);
    EXPECT_EQ(filesBelow("out/gem").size(), 3);
}

TEST_F(BatchFiles, AreNotDoneOnceAMissingTextureArrives) {
    folder.write("tile.obj", "mtllib tile.mtl\nusemtl a\n" + folder.read("wall.obj"));
    folder.write("tile.mtl", "newmtl a\nmap_Kd oak.png\n");
    for (int i = 0; i < 2; ++i) EXPECT_EQ(batch("tile.obj").status, 0);
    copy(folder / "out/tile/0000.png", folder / "oak.png");
    const Outcome outcome = batch("tile.obj");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the scene has changed"));
}

// What the tasks of an array run, with `echo` in raypool's place.
class SlurmScript : public Program {
protected:
    std::multiset<std::string> shardsOf(const std::vector<int>& tasks, int step = 1,
                                        const std::string& more = "") {
        std::multiset<std::string> shards;
        for (const int task : tasks) {
            const std::string command = fmt::format(
                "RAYPOOL=echo {5} {0}ID={1} {0}MIN={2} {0}MAX={3} {0}COUNT={4} {0}STEP={6} "
                "sh '{7}/../../../tools/batch.sbatch' >'{8}' 2>&1",
                "SLURM_ARRAY_TASK_", task, tasks.front(), tasks.back(), tasks.size(), more, step,
                RAYPOOL_FIXTURES, (folder / "said").string());
            const bool ran = shell(command) == 0;
            const std::string said = folder.read("said");
            shards.insert(ran ? said.substr(said.rfind(' ') + 1, 3) : "refused");
        }
        return shards;
    }
};

TEST_F(SlurmScript, DoesEveryShardOrRefuses) {
    using testing::ElementsAre;
    const auto all = ElementsAre("0/3", "1/3", "2/3");
    EXPECT_THAT(shardsOf({0, 1, 2}), all);
    EXPECT_THAT(shardsOf({1, 2, 3}), all);
    EXPECT_THAT(shardsOf({5, 8, 11}, 3), all);
    EXPECT_THAT(shardsOf({1, 2, 3}, 1, "RAYPOOL_SHARDS=3"), all);
    EXPECT_THAT(shardsOf({3}), ElementsAre("0/1"));
    EXPECT_THAT(shardsOf({3, 5}), ElementsAre("0/2", "1/2"));
    EXPECT_THAT(shardsOf({3, 5}, 1, "RAYPOOL_SHARDS=8"), ElementsAre("3/8", "5/8"));
    EXPECT_THAT(shardsOf({0, 1, 4}), testing::Each("refused"));
    EXPECT_THAT(shardsOf({0, 2, 4}, 2, "RAYPOOL_SHARDS=3"), testing::Each("refused"));
}

}  // namespace
}  // namespace raypool::test
