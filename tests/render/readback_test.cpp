#include "render/readback.hpp"

#include <gtest/gtest.h>

#include "render/path_tracer.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

void expectSameImage(const Image& a, const Image& b) {
    EXPECT_EQ(std::pair(a.width, a.height), std::pair(b.width, b.height));
    EXPECT_EQ(a.rgba, b.rgba);
    ASSERT_EQ(a.channels.size(), b.channels.size());
    for (size_t i = 0; i < a.channels.size(); ++i) {
        EXPECT_EQ(a.channels[i].name, b.channels[i].name);
        EXPECT_EQ(a.channels[i].values, b.channels[i].values) << a.channels[i].name;
    }
}

TEST(AsyncReadback, GivesEachPictureWhateverFollowsIt) {
    std::vector<std::pair<std::future<Image>, Image>> pictures;
    {
        const gpu::Device device("auto");
        scene::World world;
        add(world, sphere({0, 0, 0}, 1), lambert({0.8f, 0.5f, 0.3f}));
        render::PathTracer tracer(device, world);
        gpu::Queue queue(device);
        constexpr uint64_t kTwoViewsOfTheWidest = 2 * sizeof(glm::vec4) * 24 * 7;
        render::AsyncReadback readback(queue, kTwoViewsOfTheWidest);
        for (uint32_t bits = 0; bits < 16; ++bits) {
            const Aovs aovs{.baseColor = (bits & 1) != 0,
                            .normal = (bits & 2) != 0,
                            .depth = (bits & 4) != 0,
                            .id = (bits & 8) != 0};
            RenderSettings settings{.width = 9 + bits, .height = 7, .seed = bits};
            settings.environment = environmentMap(1, 1, {glm::vec3(1)});
            settings.aovs = aovs;
            tracer.restart({.eye = {0, 1, 4}}, settings);
            tracer.addSamples(2);
            pictures.emplace_back(std::move(readback.start(tracer.film(), aovs).at(0)),
                                  tracer.image());
        }
    }
    for (auto& [later, atOnce] : pictures) expectSameImage(later.get(), atOnce);
    EXPECT_EQ(pictures.back().second.channels.size(), 9);
}

}  // namespace
}  // namespace raypool::test
