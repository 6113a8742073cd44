#include <fmt/core.h>

#include <csignal>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using testing::HasSubstr;

class KeptFiles : public Program {
protected:
    // The command is refused with these words, before it renders, and changes no file.
    void expectRefused(const std::string& arguments, const std::string& words) {
        const auto before = filesBelow(".");
        expectOneLine(render("wall.obj", arguments), 2, words);
        EXPECT_TRUE(filesBelow(".") == before) << arguments;
    }

    void succeed(const std::string& arguments) {
        const Outcome outcome = render("wall.obj", arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }

    void startEndless(const std::string& arguments) {
        start("render wall.obj --device reference --size 8x6 --time 1e6 " + arguments);
        awaitMessage("rendering wall.obj");
    }

    // Returns what it said.
    std::string interrupt(const std::string& arguments) {
        startEndless(arguments);
        sendSignal(SIGTERM);
        const Outcome outcome = finish();
        EXPECT_EQ(outcome.status, 128 + SIGTERM) << outcome.err;
        return outcome.err;
    }
};

TEST_F(KeptFiles, AovsReplaceOnlyTheUneditedAovsOfThatPicture) {
    const std::string job = "-o a.png --aov depth ";
    const std::string refusal = "not an unedited AOV file";
    succeed(job);
    succeed(job + "--size 4x4");
    Image edited = readImage(folder / "a.exr");
    EXPECT_EQ(edited.width, 4);

    edited.channels.at(0).values.at(0) = 7;
    writeImage(folder / "a.exr", edited);  // with all its attributes
    expectRefused(job, refusal);
    succeed("-o a.exr --aov depth --size 4x4");
    expectRefused(job, refusal);
    writeImage(folder / "a.exr", {1, 1, {1, 1, 1, 1}});
    expectRefused(job, refusal);

    succeed("-o part.exr --aov depth");
    expectOneLine(run("merge part.exr -o a.png"), 2, refusal);
    remove(folder / "a.exr");
    create_symlink(folder.write("thesis.txt", "Chapter 1"), folder / "a.exr");
    expectRefused(job, refusal);
    remove(folder / "thesis.txt");
    expectRefused(job, refusal);
}

TEST_F(KeptFiles, WhatOnlyAConfigFileNamesMustBeRaypoolsOwn) {
    const auto job = [&](const std::string& line) {
        folder.write("shot.toml", line);
        return run("render wall.obj --config shot.toml --device reference --size 8x6 --spp 1");
    };
    for (const std::string name : {"a.png", "a.exr"}) {
        const std::string line = fmt::format("output = '{}'", name);
        EXPECT_EQ(job(line).status, 0);
        EXPECT_EQ(job(line).status, 0);
        const std::string edited = folder.read(name) + "a note";
        folder.write(name, edited);
        expectOneLine(job(line), 2, "only the config file names it");
        EXPECT_EQ(folder.read(name), edited);
        succeed("--config shot.toml -o " + name);
    }
    folder.write("marker", "");
    expectOneLine(job("output = 'b.png'\nstats = 'marker'"), 2, "only the config file names it");
    expectOneLine(job("output = 'b.png'\nallow = '.'"), 2, "no file can set this");
}

TEST_F(KeptFiles, AReportReplacesOnlyItsOwnKindAndAddsToAStream) {
    expectRefused("--stats gem.gltf", "is not a file of statistics");
    folder.write("log", "");
    succeed("--stats log");
    succeed("--stats log");
    expectRefused("--trace log", "is not a trace");

    const std::string first = folder.read("log");
    succeed("--stats /dev/stdout >>log");
    succeed("--stats /dev/fd/5 5>>log");
    EXPECT_THAT(folder.read("log"), testing::StartsWith(first + "{"));
    EXPECT_GT(folder.read("log").size(), 5 * first.size() / 2);
    expectRefused("--stats log", "is not a file of statistics");
    expectRefused("--stats /dev/stdin <log", "Bad file descriptor");

    std::filesystem::create_symlink("new.png", folder / "link");
    expectRefused("-o new.png --stats link", "would overwrite the picture");
}

TEST_F(KeptFiles, AnInterruptedPictureGoesBesideAFinishedOne) {
    const std::string job = "-o a.png --aov depth";
    EXPECT_THAT(interrupt(job), HasSubstr("wrote a.png"));
    EXPECT_THAT(interrupt(job), HasSubstr("wrote a.png")) << "that one was interrupted too";
    succeed(job);
    const std::string finished = folder.read("a.png") + folder.read("a.exr");

    EXPECT_THAT(interrupt(job), HasSubstr("wrote a.interrupted.png"));
    EXPECT_THAT(interrupt(job), HasSubstr("wrote a.interrupted.png"));
    EXPECT_EQ(readImage(folder / "a.interrupted.png").width, 8);
    EXPECT_EQ(readImage(folder / "a.interrupted.exr").channels.size(), 1);
    folder.write("a.interrupted.exr", "mine");
    EXPECT_THAT(interrupt(job), HasSubstr("wrote a.interrupted-2.png"));
    EXPECT_EQ(folder.read("a.interrupted.exr"), "mine");
    EXPECT_EQ(folder.read("a.png") + folder.read("a.exr"), finished);
}

TEST_F(KeptFiles, AFileThatArrivesDuringTheRenderCostsNeitherItselfNorThePicture) {
    startEndless("-o a.png --aov depth --time 0.5");
    folder.write("a.exr", "mine");
    const Outcome outcome = finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("the picture is in 'a.new.png'"));
    EXPECT_EQ(folder.read("a.exr"), "mine");
    EXPECT_EQ(readImage(folder / "a.new.exr").channels.size(), 1);
}

TEST_F(KeptFiles, AMergeDoesNotReplaceAPartThatItLacks) {
    succeed("-o a.exr");
    succeed("-o b.exr --first-sample 4");
    expectOneLine(run("merge -o a.exr b.exr"), 2, "another part of this picture");
    EXPECT_EQ(run("merge a.exr b.exr -o all.exr").status, 0);
    EXPECT_EQ(run("merge a.exr b.exr -o all.exr").status, 0);
}

TEST_F(KeptFiles, ACheckpointServesOneRenderAtATime) {
    const std::string job = "render wall.obj -o a.exr --size 8x6 --checkpoint ";
    start(job + "c --time 1e6");
    awaitMessage("rendering wall.obj");
    std::filesystem::create_symlink("c", folder / "link");
    const std::string second = fmt::format("cd '{}' && '{}' {}link --spp 1 2>second.log",
                                           folder.path().string(), RAYPOOL_PROGRAM, job);
    EXPECT_NE(std::system(second.c_str()), 0);
    EXPECT_THAT(folder.read("second.log"), HasSubstr("another render is using this checkpoint"));

    folder.write("c", "of a program that takes no lock");
    sendSignal(SIGTERM);
    EXPECT_THAT(finish().err, HasSubstr("another program has changed it"));
    EXPECT_EQ(folder.read("c"), "of a program that takes no lock");
    EXPECT_THAT(folder.names(), testing::Each(testing::Not(testing::StartsWith("."))));
}

}  // namespace
}  // namespace raypool::test
