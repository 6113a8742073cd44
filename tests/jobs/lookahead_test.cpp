#include "jobs/batch/lookahead.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <semaphore>
#include <stdexcept>

namespace raypool::jobs {
namespace {

// How many scenes are prepared if only the first is taken, once `awaited` of them have been.
size_t preparedAhead(const Prepared& each, std::vector<bool> runsAlone, size_t awaited) {
    std::counting_semaphore<> begun(0);
    std::atomic<size_t> count = 0;
    {
        Lookahead ahead(std::move(runsAlone), [&](size_t, bool) {
            ++count;
            begun.release();
            return each;
        });
        ahead.take();
        for (size_t i = 0; i < awaited; ++i) {
            if (!begun.try_acquire_for(std::chrono::seconds(60))) break;
        }
        std::ignore = begun.try_acquire_for(std::chrono::milliseconds(30));  // for one too many
    }
    return count;
}

TEST(Lookahead, StopsAtEachOfItsLimits) {
    const std::vector<bool> none(40);
    constexpr size_t kAll = 1 + Lookahead::kMostScenes;
    EXPECT_EQ(preparedAhead({}, none, kAll), kAll);
    EXPECT_EQ(preparedAhead({.bytes = Lookahead::kMostBytes / 2}, none, 3), 3);
    EXPECT_EQ(preparedAhead({.paths = 10 * Lookahead::kMostPaths}, none, 2), 2);
    EXPECT_EQ(preparedAhead({}, {false, false, false, true, false}, 3), 3);
    EXPECT_EQ(preparedAhead({}, {true, false, false}, 1), 1);
}

TEST(Lookahead, GivesScenesInOrderAndAFailureInItsTurn) {
    std::vector<bool> runsAlone(40);
    runsAlone[20] = true;
    Lookahead ahead(runsAlone, [](size_t turn, bool isAhead) {
        EXPECT_EQ(isAhead, turn != 0 && turn != 20 && turn != 21) << turn;
        EXPECT_LE(turn, 30);
        if (turn == 30) throw std::length_error("the disk is full");
        return Prepared{.kept = static_cast<uint32_t>(turn)};
    });
    for (uint32_t turn = 0; turn < 30; ++turn) EXPECT_EQ(ahead.take().kept, turn);
    EXPECT_THROW(ahead.take(), std::length_error);
}

}  // namespace
}  // namespace raypool::jobs
