#include "core/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "core/scratch.hpp"

namespace raypool::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

const std::vector<uint8_t> kNew{'n', 'e', 'w'};

TEST(Files, WhatIsWrittenIsRead) {
    const Scratch folder;
    for (const std::vector<uint8_t>& bytes : {kNew, {}, std::vector<uint8_t>(1 << 20, 0xff)}) {
        writeFileAtomically(folder / "file", bytes);
        EXPECT_EQ(readFile(folder / "file"), bytes);
    }
    EXPECT_THAT(folder.names(), ElementsAre("file"));
}

TEST(Files, ANewFileReplacesNone) {
    const Scratch folder;
    writeNewFile(folder / "file", kNew);
    EXPECT_THAT([&] { writeNewFile(folder / "file", {}); },
                isRefused(ErrorCode::CannotWrite, "File exists"));
    EXPECT_EQ(folder.read("file"), "new");
    EXPECT_THAT(folder.names(), ElementsAre("file"));
}

TEST(Files, ReadingNamesThePathAndTheCause) {
    const Scratch folder;
    ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
    constexpr ErrorCode kInput = ErrorCode::InvalidInput;
    EXPECT_THAT([&] { readFile(folder / "gone"); }, isRefused(kInput, "gone: No such file"));
    EXPECT_THAT([&] { readFile(folder.path()); }, isRefused(kInput, "Is a directory"));
    EXPECT_THAT([&] { readFile(folder / "pipe"); }, isRefused(kInput, "pipe: is a pipe"));
}

TEST(Files, CheckingChangesNothing) {
    const Scratch folder;
    checkWritable(folder.write("old", "old"));
    checkWritable(folder / std::string(255, 'n'));
    EXPECT_THAT(folder.names(), ElementsAre("old"));
    EXPECT_EQ(folder.read("old"), "old");
}

TEST(Files, CheckingRefusesWhatWritingWould) {
    const Scratch folder;
    folder.write("file", "");
    fs::create_symlink("loop", folder / "loop");
    const std::pair<std::string, std::string> cases[] = {{"gone/out", "its folder does not exist"},
                                                         {"file/out", "Not a directory"},
                                                         {".", "Is a directory"},
                                                         {"loop", "symbolic links"},
                                                         {std::string(256, 'n'), "too long"}};
    for (const auto& bad : cases) {
        const auto refused = isRefused(ErrorCode::CannotWrite, bad.second);
        EXPECT_THAT([&] { checkWritable(folder / bad.first); }, refused);
        EXPECT_THAT([&] { writeFileAtomically(folder / bad.first, kNew); }, refused);
    }
}

TEST(Files, ALinkStaysAndItsTargetIsWritten) {
    const Scratch folder;
    folder.write("sub/old", "old");
    for (const std::string target : {"old", "missing"}) {
        fs::create_symlink("sub/" + target, folder / target);
        writeFileAtomically(folder / target, kNew);
        EXPECT_TRUE(fs::is_symlink(folder / target));
        EXPECT_EQ(folder.read("sub/" + target), "new");
    }
}

TEST(Files, PermissionsAreTheEarlierFilesOrTheUsualOnes) {
    const Scratch folder;
    const fs::perms usual = fs::status(folder.write("old", "old")).permissions();
    fs::permissions(folder / "old", fs::perms{0640});
    writeFileAtomically(folder / "old", kNew);
    writeFileAtomically(folder / "fresh", kNew);
    EXPECT_EQ(fs::status(folder / "old").permissions(), fs::perms{0640});
    EXPECT_EQ(fs::status(folder / "fresh").permissions(), usual);
}

TEST(Files, APipeIsWrittenToAndNotReplaced) {
    const Scratch folder;
    ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
    const int reader = ::open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    writeFileAtomically(folder / "pipe", kNew);
    std::vector<uint8_t> received(kNew.size());
    EXPECT_EQ(::read(reader, received.data(), received.size()), 3);
    ::close(reader);
    EXPECT_EQ(received, kNew);
    EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST(Files, AWriteThatFailsHalfwayLosesNothingAndLeavesNothing) {
    const Scratch folder;
    folder.write("old", "old");
    rlimit usual{};
    ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit small{1 << 20, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &small), 0);
    EXPECT_THAT([&] { writeFileAtomically(folder / "old", std::vector<uint8_t>(1 << 21)); },
                isRefused(ErrorCode::CannotWrite, "too large"));
    ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &usual), 0);
    EXPECT_EQ(folder.read("old"), "old");
    EXPECT_THAT(folder.names(), ElementsAre("old"));
}

}  // namespace
}  // namespace raypool::test
