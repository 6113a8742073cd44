#include "core/file_lock.hpp"

#include <atomic>
#include <thread>

#include "core/scratch.hpp"

namespace raypool::test {
namespace {

using enum platform::LockMode;

TEST(FileLock, SharedHoldersKeepOutOnlyAnExclusiveOne) {
    const Scratch folder;
    const std::filesystem::path path = folder / "lock";
    {
        const auto first = FileLock::tryTake(path, Shared);
        EXPECT_TRUE(first && FileLock::tryTake(path, Shared));
        EXPECT_FALSE(FileLock::tryTake(path, Exclusive));
    }
    {
        const auto only = FileLock::tryTake(path, Exclusive);
        EXPECT_TRUE(only);
        EXPECT_FALSE(FileLock::tryTake(path, Shared) || FileLock::tryTake(path, Exclusive));
    }
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(FileLock, RemovingItsFileLetsNoSecondHolderIn) {
    const Scratch folder;
    std::atomic<int> holders = 0;
    const auto contend = [&] {
        for (int i = 0; i < 200; ++i) {
            const FileLock lock = FileLock::waitFor(folder / "lock", Exclusive);
            EXPECT_EQ(++holders, 1);
            std::this_thread::yield();
            --holders;
        }
    };
    const std::jthread a(contend);
    const std::jthread b(contend);
    contend();
}

TEST(FileLock, SparesAFileOfItsNameThatHoldsAnything) {
    const Scratch folder;
    EXPECT_TRUE(FileLock::tryTake(folder.write("lock", "notes"), Exclusive));
    EXPECT_EQ(folder.read("lock"), "notes");
}

}  // namespace
}  // namespace raypool::test
