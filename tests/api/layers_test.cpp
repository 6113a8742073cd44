#include "api/layers.hpp"

#include <gtest/gtest.h>

#include <cstring>

#include "api/layer_packer.hpp"
#include "api/renderer_state.hpp"

namespace raypool::test {
namespace {

// A pane of red glass that half fills the picture.
Scene redPane() {
    const std::vector<float> positions{-1, -1, 0, 1, -1, 0, 0, 1, 0};
    const std::vector<uint32_t> corners{0, 1, 2};
    Scene scene;
    scene.add(Mesh({.positions = positions, .triangles = corners}),
              Material{.baseColor = {0.9f, 0.3f, 0.1f}, .roughness = 0, .transmission = 1});
    return scene;
}

constexpr api::Background kBackground{{0.2f, 0.4f, 0.6f}};

Renderer twoViewsOfThePane(RenderSettings settings, uint32_t samples) {
    settings.transparent = true;
    settings.environment = uniformEnvironment(1, 1, 1);
    const std::vector<View> views{{{.eye = {0, 0, 3}}}, {{.eye = {1, 1, 3}}, 7}};
    Renderer renderer(redPane());
    renderer.restartViews(views, settings);
    renderer.addSamples(samples);
    return renderer;
}

// CUDA gets the packer's bytes.
void expectLayersAsPacked(const Frames& frames, Renderer& renderer, const Aovs& aovs) {
    const render::Film& film = renderer.state().tracerOfFilm().film();
    const auto kinds = image::layerKindsOf(aovs, /*hasBackground=*/true, /*mayBeTinted=*/true);
    const std::vector<uint64_t> offsets = api::LayerPacker::offsetsOf(film, kinds);
    gpu::Queue queue(*renderer.state().device);
    const gpu::Buffer packed(queue.device(), offsets.back(), "the layers");
    const api::LayerPacker packer(queue.device());
    queue.submit([&](gpu::Commands& to) { packer.record(to, film, kinds, kBackground, packed); });
    const auto bytes = queue.download<std::byte>(packed);
    ASSERT_EQ(frames.layers.size(), kinds.size());
    for (size_t i = 0; i < kinds.size(); ++i) {
        const void* onHost = api::findLayer(frames, kinds[i]->name)->values.get();
        EXPECT_EQ(std::memcmp(&bytes[offsets[i]], onHost, offsets[i + 1] - offsets[i]), 0)
            << kinds[i]->name;
    }
}

// They come in two pieces, and neither those nor the threads' shares end where a picture does.
TEST(Layers, LargePicturesReachTheHostWhole) {
    const RenderSettings settings{.width = 811, .height = 701, .aovs = {.depth = true, .id = true}};
    Renderer renderer = twoViewsOfThePane(settings, 1);
    Frames frames{.count = 2, .width = settings.width, .height = settings.height};
    api::storeOnHost(frames, 0, renderer, settings.aovs, kBackground);
    expectLayersAsPacked(frames, renderer, settings.aovs);
    expectLayersAsPacked(
        framesOf({.pictures = renderer.images(), .display = {.background = kBackground}}), renderer,
        settings.aovs);
}

TEST(Layers, TheDevicePacksWhatTheHostDoesAndPicturesComeBackWhole) {
    RenderSettings settings{.width = 13, .height = 11};
    settings.aovs = {.baseColor = true, .normal = true, .depth = true, .id = true, .guides = true};
    Renderer renderer = twoViewsOfThePane(settings, 4);
    const std::vector<Image> pictures = renderer.images();
    const Frames frames = framesOf({.pictures = pictures, .display = {.background = kBackground}});
    expectLayersAsPacked(frames, renderer, settings.aovs);

    const Image again = pictureOf(frames, 1);
    EXPECT_EQ(again.rgba, pictures[1].rgba);
    EXPECT_EQ(again.transmittance, pictures[1].transmittance);
    ASSERT_EQ(again.channels.size(), pictures[1].channels.size());
    for (const Channel& channel : pictures[1].channels) {
        const auto found = std::ranges::find(again.channels, channel.name, &Channel::name);
        ASSERT_NE(found, again.channels.end()) << channel.name;
        EXPECT_EQ(found->values, channel.values) << channel.name;
    }
}

}  // namespace
}  // namespace raypool::test
