#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <numeric>

#include "gpu/queue.hpp"
#include "render/echo.h"

namespace raypool::test {
namespace {

constexpr uint32_t kEcho[] = {
#include "spirv/echo.inc"
};

TEST(Interop, ShadersFindEachFieldWhereTheHostPutIt) {
    std::vector<uint32_t> expected;
#define EXPECTED_WORD(Name, Type, field) \
    expected.push_back((sizeof(interop::Type) + offsetof(interop::Type, field)) / 4);
    ECHOED_FIELDS(EXPECTED_WORD)
    // Each word is its index plus the bits of 1.0, so no float among them can be flushed.
    constexpr uint32_t kOne = 0x3f800000;
    for (uint32_t& word : expected) word += kOne;
    std::vector<uint32_t> words(1024);
    std::iota(words.begin(), words.end(), kOne);

    const gpu::Device device("auto");
    gpu::Queue queue(device);
    const gpu::Buffer from = queue.upload(words, "words");
    const gpu::Buffer found(device, 4 * expected.size(), "echoes");
    const gpu::Kernel kernel(device, kEcho);
    queue.submit([&](gpu::Commands& commands) {
        commands.dispatch(kernel, 1, std::array{from.address(), found.address()});
    });
    EXPECT_EQ(queue.download<uint32_t>(found), expected);
}

}  // namespace
}  // namespace raypool::test
