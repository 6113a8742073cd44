#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "core/scratch.hpp"
#include "pool/reducer.hpp"
#include "pool/shared_queue.hpp"
#include "pool/sorter.hpp"

namespace raypool::pool {
namespace {

using test::sharedQueue;

constexpr uint32_t kSummarise[] = {
#include "spirv/summarise.inc"
};

std::vector<uint32_t> randomWords(size_t count, uint32_t mask = ~0u) {
    std::mt19937 random(count);
    std::vector<uint32_t> words(count);
    for (uint32_t& word : words) word = random() & mask;
    return words;
}

void expectSorted(Sorter& sorter, uint32_t rows, uint32_t rowLength, uint32_t mask = ~0u,
                  uint32_t keyBits = 32) {
    SCOPED_TRACE(testing::Message() << rows << " rows of " << rowLength << ", mask " << mask);
    gpu::Queue& queue = sharedQueue();
    const std::vector<uint32_t> keys = randomWords(rows * rowLength, mask);
    std::vector<uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    const gpu::Buffer keysOnDevice = queue.upload(keys, "keys");
    const gpu::Buffer valuesOnDevice = queue.upload(order, "values");
    sorter.sortRows(keysOnDevice, valuesOnDevice, rowLength, keyBits);

    const auto keyAt = [&](uint32_t index) { return keys[index]; };
    for (auto row = order.begin(); row != order.end(); row += rowLength) {
        std::ranges::stable_sort(row, row + rowLength, {}, keyAt);
    }
    EXPECT_TRUE(queue.download<uint32_t>(valuesOnDevice) == order);
    EXPECT_TRUE(std::ranges::equal(queue.download<uint32_t>(keysOnDevice), order, {}, {}, keyAt));
}

TEST(AnyLanes, TheSortIsStableOnRowsOfAnyLength) {
    Sorter sorter(sharedQueue());
    for (const uint32_t length : {0, 1, 2, 63, 64, 65, 100, 1023, 1024, 1025, 3001}) {
        expectSorted(sorter, 1, length);
        expectSorted(sorter, 7, length, 0x8001'0011);  // many keys are equal
    }
    expectSorted(sorter, 3, 100, 0);
    expectSorted(sorter, 3, 100, 0xfff, 12);
}

TEST(Sort, TakesAMillionPairsOrMoreRowsThanOneDispatchHolds) {
    Sorter sorter(sharedQueue());
    expectSorted(sorter, 1, 1'000'000, 0xfc0f'f0ff);
    expectSorted(sorter, 65'540, 2, 0xff, 8);
}

TEST(Sort, RefusesBuffersThatAreNotTheSameRows) {
    Sorter sorter(sharedQueue());
    const gpu::Buffer six = sharedQueue().upload(randomWords(6), "keys");
    const gpu::Buffer four = sharedQueue().upload(randomWords(4), "values");
    const auto refused = test::isRefused(ErrorCode::InvalidArgument, "a sort's");
    EXPECT_THAT([&] { sorter.sortRows(six, four, 2); }, refused);
    EXPECT_THAT([&] { sorter.sortRows(six, six, 4); }, refused);
    EXPECT_THAT([&] { sorter.sortRows(six, six, 0); }, refused);
    EXPECT_THAT([&] { sorter.sortRows(six, six, 2, 33); }, refused);
}

TEST(AnyLanes, TheScanIsTheStandardLibrarys) {
    Sorter sorter(sharedQueue());
    for (const uint32_t count : {0, 1, 63, 64, 65, 100, 1024, 1025, 1'000'000, 1024 * 1024 + 1}) {
        std::vector<uint32_t> words = randomWords(count);
        const gpu::Buffer onDevice = sharedQueue().upload(words, "words");
        sorter.scan(onDevice);
        std::exclusive_scan(words.begin(), words.end(), words.begin(), 0u);
        EXPECT_TRUE(sharedQueue().download<uint32_t>(onDevice) == words) << count;
    }
}

// Each lane sums every `lanes`-th value, and then each workgroup folds in halves.
std::vector<float> sumsInTheFixedOrder(const std::vector<float>& values, size_t workgroups) {
    std::vector<float> lanes(workgroups * kReduceLanes);
    for (size_t i = 0; i < values.size(); ++i) lanes[i % lanes.size()] += values[i];
    std::vector<float> sums;
    for (size_t first = 0; first < lanes.size(); first += kReduceLanes) {
        for (size_t reach = kReduceLanes / 2; reach > 0; reach /= 2) {
            for (size_t i = first; i < first + reach; ++i) lanes[i] += lanes[i + reach];
        }
        sums.push_back(lanes[first]);
    }
    return sums;
}

TEST(AnyLanes, TheReductionHasTheSameBitsAndTakesTheFirstOfEqualBests) {
    Reducer reducer(sharedQueue(), kSummarise);
    for (const uint32_t count : {1, 63, 64, 65, 100, 32'769, 1'000'000}) {
        SCOPED_TRACE(count);
        std::vector<float> values;
        for (const uint32_t word : randomWords(count, 0x3ff)) {
            values.push_back(-0.1f - 0.37f * static_cast<float>(word));
        }
        const gpu::Buffer onDevice = sharedQueue().upload(values, "values");
        const Summary summary = reducer.reduce(count, onDevice.address());
        EXPECT_EQ(summary.count, count);
        EXPECT_EQ(summary.sum,
                  sumsInTheFixedOrder(sumsInTheFixedOrder(values, kReduceWorkgroups), 1)[0]);
        EXPECT_EQ(summary.least, std::ranges::min(values));
        EXPECT_EQ(summary.most, std::ranges::max(values));
        EXPECT_EQ(summary.mostAt, std::ranges::max_element(values) - values.begin());
    }
    const Summary none = reducer.reduce(0, PoolPointer{});
    EXPECT_EQ(none.count, 0);
    EXPECT_EQ(none.mostAt, kPoolNone);
    EXPECT_THAT([&] { reducer.reduce(uint64_t{1} << 32, PoolPointer{}); },
                test::isRefused(ErrorCode::InvalidArgument, "at most 2^30"));
}

}  // namespace
}  // namespace raypool::pool
