#include "core/digest.hpp"
#include "core/scratch.hpp"
#include "jobs/batch/scene_list.hpp"
#include "jobs/batch/status_log.hpp"
#include "jobs/checkpoint.hpp"

namespace raypool::jobs {
namespace {

using test::isRefused;

TEST(SceneList, IsReadAsPeopleSaveIt) {
    const test::Scratch folder;
    const auto list = folder.write("list",
                                   "\xef\xbb\xbf"
                                   "a.glb\r\n\r\n# note\r\n  \"b c.glb\" \t\rd\u00e9.obj");
    EXPECT_THAT(readSceneList(list), testing::ElementsAre("a.glb", "b c.glb", "d\u00e9.obj"));
    folder.write("list", std::string("\xff\xfe"
                                     "a\0",
                                     4));
    EXPECT_THAT([&] { readSceneList(list); }, isRefused(ErrorCode::InvalidInput, "is UTF-16"));
    folder.write("list", "a.GLB\t# one\nChair #2.obj # two #3\n\"b.x\" #\nc\\d+%20.gltf\n");
    EXPECT_THAT(readSceneList(list),
                testing::ElementsAre("a.GLB", "Chair #2.obj", "b.x", "c/d+%20.gltf"));
}

TEST(SceneList, NoFolderLeavesTheBatchsOrTakesItsFiles) {
    EXPECT_EQ(assignFolders({"m/x/../y/a.b.glb"}, "./m").at(0).folder, "y/a.b");
    for (const char* name :
         {"m/...glb", "m/../a.glb", "m/manifest.json.glb", "m/.batch/a.glb", "m/"}) {
        EXPECT_THAT([&] { assignFolders({name}, "m"); },
                    isRefused(ErrorCode::InvalidArgument, name));
    }
}

TEST(Checkpoint, NoChangedOrMissingByteGoesUnnoticed) {
    const test::Scratch folder;
    const Label label{.settings = {{keyOf("variant"), "a=b"}}, .look = {{"--exposure", "-2"}}};
    const std::vector film{std::byte{'\n'}, std::byte{'\n'}, std::byte{0}};
    CheckpointFile checkpoint(folder / "c");
    EXPECT_FALSE(checkpoint.read());
    checkpoint.write(label, film);
    const StoredFilm stored = checkpoint.read().value_or(StoredFilm{});
    EXPECT_EQ(std::tie(stored.label.settings, stored.label.look, stored.film),
              std::tie(label.settings, label.look, film));

    const std::string good = folder.read("c");
    const auto reading = [&](const std::string& bytes) {
        folder.write("c", bytes);
        return [&] { checkpoint.read(); };
    };
    for (size_t i = 0; i < good.size(); ++i) {
        EXPECT_THAT(reading(good.substr(0, i)),
                    isRefused(ErrorCode::InvalidInput, "left as it is"));
        EXPECT_THAT(reading(std::string(good).replace(i, 1, "?")),
                    isRefused(ErrorCode::InvalidInput, "left as it is"));
    }
    const std::string later = "raypool checkpoint 12\n\n";
    EXPECT_THAT(reading(later + digestOf(later)),
                isRefused(ErrorCode::InvalidInput, "another version"));
}

TEST(Checkpoint, ItsOwnTextStaysOneShortLineInAMessage) {
    EXPECT_EQ(findChange(parseDescription("a\nb=" + std::string(9999, 'c') + "\n"), {}),
              "a\\nb is not set, but was " + std::string(200, 'c') + "...");
}

TEST(StatusLog, CountsOnlyDeathsWithNoProgressBetween) {
    const test::Scratch folder;
    const SceneEntry scene{"a\n\xff.glb", "a\n\xff"};
    const auto dieWith = [&](uint32_t pictures) {
        std::string text;
        {
            StatusLog log(folder / "log");
            log.started(scene, pictures);
            text = folder.read("log");
            EXPECT_THAT([&] { StatusLog(folder / "log"); },
                        isRefused(ErrorCode::CannotWrite, "another process"));
        }
        folder.write("log", text + R"({"version":1,"ev)");
    };
    const auto deathsGiven = [&](uint32_t pictures) {
        return StatusLog(folder / "log").deaths(scene, pictures);
    };
    StatusLog(folder / "log").started(scene, 0);
    EXPECT_EQ(deathsGiven(0), 0) << "that was a clean stop";
    for (const uint32_t pictures : {0, 5, 9}) {
        dieWith(pictures);
        EXPECT_EQ(deathsGiven(pictures + 1), 1);
    }
    EXPECT_EQ(deathsGiven(9), 2);
    StatusLog(folder / "log").done(scene);
    EXPECT_FALSE(StatusLog(folder / "log").isSuspect(scene));
}

}  // namespace
}  // namespace raypool::jobs
