#include <gmock/gmock.h>

#include <array>

#include "raypool/error.hpp"
#include "raypool/mesh.hpp"

namespace raypool::test {
namespace {

// The UVs have been copied by then, and must be freed just once.
TEST(MeshOfArrays, RefusesBadColoursThatFollowGoodUvs) {
    const std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
    const std::array<uint32_t, 3> triangles{0, 1, 2};
    const std::array<float, 6> uvs{};
    const std::array<float, 5> colors{};
    const MeshArrays arrays{
        .positions = positions, .triangles = triangles, .uvs = uvs, .colors = colors};
    EXPECT_THAT([&] { return Mesh(arrays); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("colors")));
}

}  // namespace
}  // namespace raypool::test
