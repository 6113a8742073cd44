#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "api/renderer_state.hpp"
#include "api/scene_data.hpp"
#include "denoise/denoiser.hpp"
#include "image/denoise.hpp"
#include "image/denoiser_files.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

// Chequers under a light that spans five powers of ten, with noise as strong as the light. If it
// has alpha, its left third is solid, its middle half clear, and its right third black and clear.
Image noisyChequers(uint32_t width, uint32_t height, bool hasAlpha = false) {
    Image picture{width, height};
    for (const char axis : std::string("RGBXYZ"))
        picture.channels.push_back({std::string("guides.") + axis});
    std::minstd_rand random(1);
    std::uniform_real_distribution<float> unit;
    for (uint32_t i = 0; i < width * height; ++i) {
        const float x = static_cast<float>(i % width) / static_cast<float>(width);
        const bool isOdd = (i % width / 7 + i / width / 5) % 2 != 0;
        const float guides[] = {isOdd ? 0.9f : 0.2f,    0.5f, isOdd ? 0.1f : 0.7f,
                                std::sin(3 * x - 1.5f), 0,    std::cos(3 * x - 1.5f)};
        const bool isClear = hasAlpha && x > 0.67f;
        const float light = isClear ? 0 : std::pow(10.0f, 3 - 5 * x) * unit(random);
        const float alpha = isClear ? 0 : hasAlpha && x > 0.33f ? unit(random) : 1;
        picture.rgba.insert(picture.rgba.end(),
                            {light * guides[0], light * guides[1], light * guides[2], alpha});
        for (size_t c = 0; c < 6; ++c) picture.channels[c].values.push_back(guides[c]);
    }
    return picture;
}

class Shaders : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(weights, nullptr) << "run tools/install-denoiser"; }

    denoiser::Denoiser denoiserWith(const denoiser::Limits& limits = {}) {
        return {queue, weights->guided, weights->plain, limits};
    }

    static Image denoisedBy(denoiser::Denoiser& denoiser, Image picture) {
        denoiser.run(picture, image::guidesOf(picture));
        return picture;
    }

    const image::OidnWeights* weights = image::installedOidnWeights();
    gpu::Device device{"auto"};
    gpu::Queue queue{device};
};

// The library keeps its tensors in floats. A half float's rounding is 0.05%, which the logarithm of
// the encoding makes into some 0.3% of the light.
void expectAlike(const std::vector<float>& values, const std::vector<float>& oracle) {
    ASSERT_EQ(values.size(), oracle.size());
    double bias = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        const double error = (values[i] - oracle[i]) / (oracle[i] + 0.01);
        ASSERT_NEAR(error, 0, 0.02) << "value " << i;
        ASSERT_EQ(values[i] == 0, oracle[i] == 0) << "value " << i;
        bias += error / static_cast<double>(values.size());
    }
    EXPECT_NEAR(bias, 0, 5e-4);
}

// The network gives the light that passes, so its error is relative to that and not to alpha.
std::vector<float> networksValues(const Image& picture) {
    std::vector<float> values = picture.rgba;
    for (size_t i = 3; i < values.size(); i += 4) values[i] = 1 - values[i];
    values.insert(values.end(), picture.transmittance.begin(), picture.transmittance.end());
    return values;
}

TEST_F(Shaders, GiveWhatTheLibraryDoes) {
    Image spoilt = noisyChequers(53, 21);
    spoilt.rgba[400] = spoilt.channels[0].values[200] = spoilt.channels[3].values[300] = NAN;
    spoilt.rgba[801] = -5;
    Image unguided = noisyChequers(37, 18, /*hasAlpha=*/true);
    unguided.channels.clear();
    Image tinted = noisyChequers(32, 16, /*hasAlpha=*/true);
    for (size_t i = 3; i < tinted.rgba.size(); i += 4) {
        const float clear = 1 - tinted.rgba[i];
        const float tint = clear * tinted.rgba[i];
        tinted.transmittance.insert(tinted.transmittance.end(),
                                    {clear + tint, clear, clear - tint});
    }
    const Image flat{2, 1, {1, 2, 3, 1, 1, 2, 3, 1}};

    denoiser::Denoiser denoiser = denoiserWith();
    for (Image oracle : {spoilt, unguided, tinted, flat}) {
        SCOPED_TRACE(oracle.width);
        const Image clean = denoisedBy(denoiser, oracle);
        image::denoiseOnHost(oracle);
        expectAlike(networksValues(clean), networksValues(oracle));
    }
    EXPECT_EQ(denoisedBy(denoiser, flat).rgba, flat.rgba);
}

TEST_F(Shaders, NeitherTilesNorSubmitsChangeAByte) {
    denoiser::Denoiser whole = denoiserWith();
    denoiser::Denoiser cut = denoiserWith({.submitMs = 1e-3, .tilePixels = 16 * 224});
    for (const Image& noisy : {noisyChequers(250, 9), noisyChequers(9, 250)}) {
        const uint64_t before = device.usage().submits;
        const Image tiled = denoisedBy(cut, noisy);
        EXPECT_GT(device.usage().submits - before, 32) << "one for each layer of two tiles";
        EXPECT_TRUE(tiled.rgba == denoisedBy(whole, noisy).rgba) << noisy.width;
    }
}

TEST_F(Shaders, ARendererDenoisesEachViewAsIfAloneAndKeepsItsSamples) {
    scene::World world;
    add(world, quad({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), thinGlass({0.9, 0.5, 0.2}));
    add(world, quad({1, 0, -1}, {1, 0, 0}, {0, 1, 0}), lambert({0.2, 0.5, 0.8}));
    Renderer renderer(api::sceneFromWorld(world));
    // A software device would use the library.
    render::Film& film = renderer.state().onDevice->film();
    film.denoised().startDenoiser(weights->guided, weights->plain, {.submitMs = 1e-3});
    const View views[] = {{{.eye = {0, 0, 4}}, 1}, {{.eye = {3, 1, 2}}, 2}};
    RenderSettings settings{.width = 20,
                            .height = 13,
                            .environment = uniformEnvironment(1, 2, 3),
                            .transparent = true,
                            .aovs = {.guides = true}};
    renderer.restartViews(views, settings);
    renderer.addSamples(2);
    const std::vector<Image> noisy = renderer.images();
    const std::vector<std::byte> samples = renderer.saveFilm();

    settings.denoise = true;
    settings.aovs = {};
    renderer.restartViews(views, settings);
    renderer.addSamples(1);
    const Image early = renderer.image();
    renderer.addSamples(1);
    EXPECT_FALSE(film.denoise([] { return false; })) << "as when the viewer's camera moves";
    auto clean = renderer.startImages();
    EXPECT_TRUE(renderer.saveFilm() == samples);
    denoiser::Denoiser alone = denoiserWith();
    for (size_t i = 0; i < noisy.size(); ++i) {
        const Image picture = clean.at(i).get();
        const Image expected = denoisedBy(alone, noisy[i]);
        EXPECT_TRUE(picture.rgba == expected.rgba && picture.rgba != noisy[i].rgba) << i;
        EXPECT_TRUE(picture.transmittance == expected.transmittance) << i;
        EXPECT_FALSE(picture.transmittance.empty());
        EXPECT_TRUE(picture.channels.empty());
        EXPECT_TRUE(picture.rgba != early.rgba);
    }
}

}  // namespace
}  // namespace raypool::test
