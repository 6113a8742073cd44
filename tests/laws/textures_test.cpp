#include <fmt/core.h>

#include <glm/gtc/color_space.hpp>

#include "core/scratch.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

using scene::Wrap;

// Adds a quad that emits the texture's value at `uv` all over, and returns a camera that sees it.
Camera addSwatch(scene::World& world, const scene::Texture& texture, const glm::vec2& uv) {
    const glm::vec3 centre = 3.0f * static_cast<float>(world.meshes.size()) * kX;
    scene::Mesh swatch = quad(centre, kX, kY);
    swatch.uvs[0].assign(4, uv);
    scene::Material glow = emitter(kWhite);
    glow.emissionTexture = texture;
    add(world, swatch, glow);
    return alongRay(centre + kZ, -kZ);
}

struct Swatch {
    Camera camera;
    glm::dvec3 expected;
};

void expectSwatches(Renderer renderer, const std::vector<Swatch>& swatches) {
    RenderSettings settings = underSky(kBlack, 0);
    settings.width = settings.height = 1;
    for (size_t i = 0; i < swatches.size(); ++i) {
        EXPECT_TRUE(
            showsOnly(render(renderer, swatches[i].camera, settings, 1), swatches[i].expected))
            << "swatch " << i;
    }
}

// Adds a swatch for one texel, read with the nearest filter. `stored` is its colour, in [0, 1].
Swatch addTexelSwatch(scene::World& world, scene::Texture texture, const glm::uvec2& texel,
                      const glm::dvec3& stored) {
    const scene::Bitmap& image = *world.bitmaps[texture.bitmap];
    texture.nearest = true;
    const glm::vec2 uv = (glm::vec2(texel) + 0.5f) / glm::vec2(image.width, image.height);
    return {addSwatch(world, texture, uv), glm::convertSRGBToLinear(stored)};
}

TEST_P(EveryRenderer, BitmapsOfEverySizeAndDepthGiveExactTexels) {
    scene::World world;
    std::vector<Swatch> swatches;
    // Adds a bitmap whose texels all differ from their neighbours, and swatches for the last nine.
    const auto addBitmap = [&](uint32_t width, uint32_t height, uint32_t bytes) {
        const uint32_t white = bytes == 1 ? 255 : 65535;
        std::vector<glm::uvec4> texels;
        for (uint32_t i = 1; i <= width * height; ++i) {
            const uint32_t salt = i + 7 * static_cast<uint32_t>(world.bitmaps.size());
            texels.push_back(salt * glm::uvec4(12347, 7919, 40009, 1) % (white + 1));
        }
        const scene::Texture texture = addTexture(world, bitmap(width, height, texels, bytes));
        for (uint32_t i = std::max(width * height, 9u) - 9; i < width * height; ++i) {
            swatches.push_back(addTexelSwatch(world, texture, {i % width, i / width},
                                              glm::dvec3(texels[i]) / static_cast<double>(white)));
        }
    };
    addBitmap(3, 3, 1);
    addBitmap(5, 1, 2);
    addBitmap(16385, 1, 1);
    for (int i = 0; i < 200; ++i) addBitmap(1, 1, 1);
    expectSwatches(rendererOf(world), swatches);
}

// `rows` each begin with their filter, and go in one stored block. No checksum is read.
std::string smallPng(char width, char height, char bits, char colorType, const std::string& rows) {
    const auto chunk = [](const char* type, const std::string& data) {
        return std::string{0, 0, 0, static_cast<char>(data.size())} + type + data +
               std::string(4, 0);
    };
    const auto size = static_cast<char>(rows.size());
    const std::string block{0x78, 1, 1, size, 0, static_cast<char>(~size), '\xff'};
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR", {0, 0, 0, width, 0, 0, 0, height, bits, colorType, 0, 0, 0}) +
           chunk("IDAT", block + rows + std::string(4, 0)) + chunk("IEND", "");
}

// No row of these fills a whole number of words. Each swatch shows its file's last texel.
TEST_P(EveryRenderer, RgbGreyAndSixteenBitFilesTogetherGiveExactTexels) {
    const Scratch folder;
    folder.write("0.png", smallPng(3, 3, 8, 2, std::string(27, 0) + "\x33\x66\x99"));
    folder.write("1.png", smallPng(1, 1, 8, 0, std::string(1, 0) + "\x80"));
    folder.write("2.png", smallPng(5, 1, 16, 0, std::string(9, 0) + "\x92\x34"));
    const glm::dvec3 stored[] = {
        {0.2, 0.4, 0.6}, glm::dvec3(128.0 / 255), glm::dvec3(0x9234 / 65535.0)};
    std::string obj = "mtllib a.mtl\n";
    std::string mtl;
    std::vector<Swatch> swatches;
    for (int i = 0; i < 3; ++i) {
        mtl += fmt::format("newmtl {0}\nKe 1 1 1\nmap_Ke -clamp on {0}.png\n", i);
        obj += fmt::format(
            "usemtl {0}\nvt 1 0\nv {0} 0 0\nv {0}.9 0 0\nv {0} 1 0\nf -3/-1 -2/-1 -1/-1\n", i);
        swatches.push_back({alongRay({i + 0.2, 0.2, 1}, -kZ), glm::convertSRGBToLinear(stored[i])});
    }
    folder.write("a.mtl", mtl);
    expectSwatches(Renderer(Scene::load(folder.write("a.obj", obj)), GetParam()), swatches);
}

// Some devices cannot bind more than 128 MiB at once.
TEST_P(EveryRenderer, TexelsPast128MebibytesAreExact) {
    constexpr uint32_t kSide = 6000;
    scene::Bitmap large{.width = kSide, .height = kSide};
    large.rgba.resize(size_t{4} * kSide * kSide);
    large.rgba[large.rgba.size() - 3] = 200;
    scene::World world;
    const scene::Texture first = addTexture(world, std::move(large));
    const scene::Texture second = addTexture(world, bitmap(1, 1, {{51, 102, 153, 255}}));
    const std::vector<Swatch> swatches{
        addTexelSwatch(world, first, {kSide - 1, kSide - 1}, {0, 200.0 / 255, 0}),
        addTexelSwatch(world, first, {kSide - 2, kSide - 1}, kBlack),
        addTexelSwatch(world, second, {0, 0}, {0.2, 0.4, 0.6})};
    expectSwatches(rendererOf(std::move(world)), swatches);
}

// Red rises from 0 to 1 in u, and green in v. Filtering before decoding would turn 0.5 into 0.21.
TEST_P(EveryRenderer, BilinearFilteringBlendsDecodedTexelsUnderEachWrap) {
    struct Reading {
        float coordinate;
        double byWrap[3];  // repeat, clamp, mirror
    };
    const Reading readings[] = {{0.5f, {0.5, 0.5, 0.5}}, {0.375f, {0.25, 0.25, 0.25}},
                                {1.0f, {0.5, 1, 1}},     {1.625f, {0.75, 1, 0.25}},
                                {-0.125f, {0.75, 0, 0}}, {-2.625f, {0.25, 0, 0.75}}};
    scene::World world;
    scene::Texture ramps = addTexture(
        world,
        bitmap(2, 2, {{0, 0, 255, 0}, {255, 0, 255, 0}, {0, 255, 255, 0}, {255, 255, 255, 0}}));
    std::vector<Swatch> swatches;
    for (const uint32_t u : {0u, 1u, 2u}) {
        const uint32_t v = (u + 1) % 3;
        ramps.wrapU = static_cast<Wrap>(u);
        ramps.wrapV = static_cast<Wrap>(v);
        for (const auto& [coordinate, byWrap] : readings) {
            swatches.push_back(
                {addSwatch(world, ramps, glm::vec2(coordinate)), {byWrap[u], byWrap[v], 1}});
        }
    }
    expectSwatches(rendererOf(world), swatches);
}

// Half way between a red texel and a clear green one, or two clear ones.
TEST_P(EveryRenderer, ClearTexelsLeaveNoFringeOnACutOut) {
    scene::World world;
    std::vector<Swatch> swatches;
    const auto addEdge = [&](scene::AlphaMode mode, const glm::uvec2& alphas,
                             const glm::dvec3& expected) {
        scene::Material leaf = unlit(kWhite);
        leaf.alphaMode = mode;
        leaf.alphaCutoff = 0;
        leaf.baseColorTexture =
            addTexture(world, bitmap(2, 1, {{255, 0, 0, alphas.x}, {0, 255, 0, alphas.y}}));
        swatches.push_back({addSwatch(world, *leaf.baseColorTexture, glm::vec2(0.5f)), expected});
        world.materials.back() = leaf;
    };
    addEdge(scene::AlphaMode::Mask, {255, 0}, {1, 0, 0});
    addEdge(scene::AlphaMode::Mask, {150, 50}, {0.75, 0.25, 0});
    addEdge(scene::AlphaMode::Mask, {0, 0}, {0.5, 0.5, 0});
    addEdge(scene::AlphaMode::Opaque, {255, 0}, {0.5, 0.5, 0});
    addEdge(scene::AlphaMode::Blend, {255, 0}, {0.5, 0, 0});
    const Swatch veil = swatches.back();
    swatches.pop_back();
    Renderer renderer = rendererOf(world);
    const Image image = render(renderer, veil.camera, underSky(kBlack, 0), 16);
    const auto [mean, error] = estimateOverPixels(image);
    EXPECT_NEAR(mean.r, veil.expected.r, kSigmas * error.r + kFloatRounding);
    EXPECT_EQ(mean.g, 0);
    expectSwatches(std::move(renderer), swatches);
}

TEST_P(EveryRenderer, ATexelOf128IsSrgbAsColourAndLinearAsRoughness) {
    scene::World world;
    const scene::Texture grey = addTexture(world, bitmap(1, 1, {glm::uvec4(128)}));
    scene::Material painted = lambert(kWhite);
    painted.baseColorTexture = grey;
    scene::Material mapped = metal({1, 0.6, 0.2}, 1);
    mapped.metallicRoughnessTexture = grey;
    scene::Material stated = metal({1, 0.6, 0.2}, 128.0f / 255);
    stated.metallic = 128.0f / 255;
    add(world, quad(kOrigin, kX, -kZ), painted);
    add(world, quad(3.0f * kX, kX, -kZ), mapped);
    add(world, quad(6.0f * kX, kX, -kZ), stated);
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kWhite, 1);
    EXPECT_TRUE(reads(renderer, alongRay(kY, -kY), settings, glm::dvec3(0.2158605)));

    // Only the top of this sky is bright, so what a tile shows depends on the width of its lobe.
    settings.environment = environmentMap(1, 4, {kWhite, kBlack, kBlack, kBlack});
    EXPECT_TRUE(convergeAlike(bySeed(renderer, alongRay({3, 1, 0}, -kY), settings, 1),
                              bySeed(renderer, alongRay({6, 1, 0}, -kY), settings, 1)));
}

}  // namespace
}  // namespace raypool::test
