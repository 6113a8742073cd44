#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>
#include <stb_image_write.h>

#include <array>
#include <cmath>
#include <limits>

#include "core/files.hpp"
#include "core/scratch.hpp"
#include "image/decode.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

constexpr int kWidth = 20;
constexpr int kHeight = 6;

// One small picture in each format that stb can write. TGA and HDR have two layouts each.
std::vector<std::string> writeSamples(const Scratch& folder) {
    std::vector<uint8_t> rgb(size_t{3} * kWidth * kHeight);
    for (size_t i = 0; i < rgb.size(); ++i) rgb[i] = static_cast<uint8_t>(i * 7 + 10);
    const std::vector<float> light(rgb.begin(), rgb.end());
    stbi_write_png((folder / "a.png").c_str(), kWidth, kHeight, 3, rgb.data(), 0);
    stbi_write_jpg((folder / "a.jpg").c_str(), kWidth, kHeight, 3, rgb.data(), 100);
    stbi_write_bmp((folder / "a.bmp").c_str(), kWidth, kHeight, 3, rgb.data());
    for (const int runs : {0, 1}) {
        stbi_write_tga_with_rle = runs;
        stbi_write_tga((folder / (runs ? "runs.tga" : "flat.tga")).c_str(), kWidth, kHeight, 3,
                       rgb.data());
        stbi_write_hdr((folder / (runs ? "runs.hdr" : "flat.hdr")).c_str(), runs ? kWidth : 7,
                       kHeight, 3, light.data());
    }
    return {"a.png", "a.jpg", "a.bmp", "flat.tga", "runs.tga", "flat.hdr", "runs.hdr"};
}

TEST(Decode, LosslessFormatsGiveTheirStoredValues) {
    const Scratch folder;
    writeSamples(folder);
    for (const char* name : {"a.png", "a.bmp", "flat.tga", "runs.tga"}) {
        SCOPED_TRACE(name);
        const image::Decoded texture = image::decodeTexture(readFile(folder / name));
        EXPECT_THAT((std::array{texture.width, texture.height}), ElementsAre(kWidth, kHeight));
        ASSERT_EQ(texture.rgba.size(), 4 * kWidth * kHeight);
        EXPECT_THAT(std::vector(texture.rgba.begin(), texture.rgba.begin() + 5),
                    ElementsAre(10, 17, 24, 255, 31));
    }
    EXPECT_THAT(readImage(folder / "runs.hdr").rgba[1], FloatNear(17, 0.125));
}

TEST(Decode, ASizePastTheLimitIsRefusedFromTheHeader) {
    const std::vector<uint8_t> tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x80, 0, 0x80, 24, 0};
    EXPECT_THAT([&] { image::decodeTexture(tga); },
                isRefused(ErrorCode::InvalidInput, "32768x32768; the limits"));
}

TEST(ReadImage, AFileCutAnywhereIsRefusedByName) {
    const Scratch folder;
    std::vector<std::string> names = writeSamples(folder);
    writeImage(folder / names.emplace_back("a.exr"), readImage(folder / "a.png"));
    for (const std::string& name : names) {
        EXPECT_EQ(readImage(folder / name).height, kHeight);
        const std::string whole = folder.read(name);
        // Every seventh length, and then the whole file but for its last byte.
        for (size_t size = (whole.size() - 1) % 7; size < whole.size(); size += 7) {
            const auto cut = folder.write("cut", whole.substr(0, size));
            EXPECT_THAT([&] { readImage(cut); }, isRefused(ErrorCode::InvalidInput, "cut: "))
                << name << " cut to " << size << " of " << whole.size();
        }
    }
}

TEST(Exr, KeepsEveryFloat) {
    const Scratch folder;
    Image picture{3, 37, {}};
    for (int i = 0; i < 4 * 3 * 37; ++i) picture.rgba.push_back(std::sinh(0.3f * float(i - 200)));
    picture.rgba[5] = std::numeric_limits<float>::infinity();
    writeImage(folder / "a.EXR", picture, {.exposureStops = 3});
    const Image back = readImage(folder / "a.EXR");
    EXPECT_EQ(back.width, 3);
    EXPECT_EQ(back.rgba, picture.rgba);
}

TEST(Exr, ReadsOtherProgramsLayouts) {
    const Scratch folder;
    const Imath::Box2i window({-4, 10}, {kWidth - 5, kHeight + 9});
    const auto expectRead = [&](Imf::RgbaChannels channels, Imf::Compression compression,
                                bool tiled, const Imf::Rgba& color) {
        std::vector<Imf::Rgba> pixels(size_t{kWidth} * kHeight, color);
        Imf::Header header(Imath::Box2i({0, 0}, {99, 99}), window);
        header.compression() = compression;
        const Imf::Rgba* origin = Imf::ComputeBasePointer(pixels.data(), window);
        if (tiled) {
            Imf::TiledRgbaOutputFile file((folder / "a.exr").c_str(), header, channels, 8, 4,
                                          Imf::ONE_LEVEL);
            file.setFrameBuffer(origin, 1, kWidth);
            file.writeTiles(0, file.numXTiles() - 1, 0, file.numYTiles() - 1);
        } else {
            Imf::RgbaOutputFile file((folder / "a.exr").c_str(), header, channels);
            file.setFrameBuffer(origin, 1, kWidth);
            file.writePixels(kHeight);
        }
        std::vector<float> expected;
        for (const auto& p : pixels) expected.insert(expected.end(), {p.r, p.g, p.b, 1.0f});
        // DWAA and chroma are lossy, by about 1%.
        EXPECT_THAT(readImage(folder / "a.exr").rgba, Pointwise(FloatNear(0.02f), expected));
    };
    const Imf::Rgba orange(1.0f, 0.5f, 0.25f);
    expectRead(Imf::WRITE_RGB, Imf::DWAA_COMPRESSION, false, orange);
    expectRead(Imf::WRITE_RGBA, Imf::PIZ_COMPRESSION, true, orange);
    expectRead(Imf::WRITE_YC, Imf::ZIP_COMPRESSION, false, orange);
    expectRead(Imf::WRITE_Y, Imf::RLE_COMPRESSION, false, {0.5f, 0.5f, 0.5f});
    expectRead(Imf::WRITE_YA, Imf::NO_COMPRESSION, true, {0.5f, 0.5f, 0.5f});
}

TEST(Exr, TilesMayOverhangASmallImageUpToAUsualSize) {
    const Scratch folder;
    const auto readWithTiles = [&](int width, int height) {
        const Imf::Rgba pixel(1, 2, 3);
        {
            Imf::TiledRgbaOutputFile file((folder / "a.exr").c_str(), 1, 1, width, height,
                                          Imf::ONE_LEVEL);
            file.setFrameBuffer(&pixel, 1, 1);
            file.writeTile(0, 0);
        }
        return readImage(folder / "a.exr").rgba;
    };
    EXPECT_THAT(readWithTiles(1024, 1024), ElementsAre(1, 2, 3, 1));
    EXPECT_THAT([&] { readWithTiles(1025, 1); }, isRefused(ErrorCode::InvalidInput, "1025x1"));
    EXPECT_THAT([&] { readWithTiles(1, 1025); }, isRefused(ErrorCode::InvalidInput, "1x1025"));
}

TEST(Png, IsExposedSrgbWithStraightAlpha) {
    const Scratch folder;
    const Image picture{2, 1, {0.108f, 0, 9, 1, 0.25f, 0.25f, 0.25f, 0.5f}};
    writeImage(folder / "a.png", picture, {1, ToneCurve::None});
    EXPECT_THAT(image::decodeTexture(readFile(folder / "a.png")).rgba,
                ElementsAre(128, 0, 255, 255, 255, 255, 255, 128));
    EXPECT_THAT(readImage(folder / "a.png").rgba,
                Pointwise(FloatNear(1e-3f), {0.216, 0., 1., 1., 0.502, 0.502, 0.502, 0.502}));
}

TEST(WriteImage, RefusesOtherNamesAndInconsistentImages) {
    const Scratch folder;
    EXPECT_THAT([&] { checkImageWritable(folder / "a.gif"); },
                isRefused(ErrorCode::CannotWrite, ".png or .exr"));
    EXPECT_THAT(([&] {
                    writeImage(folder / "a.png", {2, 2, {1, 1, 1, 1}});
                }),
                isRefused(ErrorCode::InvalidArgument, "2x2"));
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace raypool::test
