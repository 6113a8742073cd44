#include <tiffio.h>

#include <cstring>
#include <random>

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/scratch.hpp"
#include "image/decode.hpp"

namespace raypool::test {
namespace {

using Bytes = std::vector<uint8_t>;
using Tags = std::vector<std::pair<uint32_t, uint32_t>>;

// A TIFF of 2x2 pixels, in RGB unless the tags say otherwise. Each block is a strip or a tile.
template <typename Sample>
Bytes tiffOf(const Tags& tags, std::vector<std::vector<Sample>> blocks, uint16_t alpha = 0) {
    const Scratch folder;
    TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), "wb");
    Tags all{{TIFFTAG_IMAGEWIDTH, 2},
             {TIFFTAG_IMAGELENGTH, 2},
             {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample)},
             {TIFFTAG_SAMPLESPERPIXEL, 3},
             {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
             {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB}};
    all.insert(all.end(), tags.begin(), tags.end());
    for (const auto& [tag, value] : all) TIFFSetField(tiff, tag, value);
    if (alpha != 0) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    const auto write = TIFFIsTiled(tiff) ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
    for (uint32_t i = 0; i < blocks.size(); ++i) {
        write(tiff, i, blocks[i].data(), static_cast<tmsize_t>(sizeof(Sample) * blocks[i].size()));
    }
    TIFFClose(tiff);
    return readFile(folder / "a.tif");
}

// The same pixels in each of TIFF's layouts.
std::vector<Bytes> colourTiffs() {
    const Bytes top{1, 2, 3, 4, 5, 6};
    const Bytes bottom{7, 8, 9, 10, 11, 12};
    Bytes tile(size_t{3} * 16 * 16);
    std::ranges::copy(top, tile.begin());
    std::ranges::copy(bottom, tile.begin() + 3 * 16);
    return {
        tiffOf<uint8_t>({{TIFFTAG_ROWSPERSTRIP, 1}, {TIFFTAG_COMPRESSION, COMPRESSION_LZW}},
                        {top, bottom}),
        tiffOf<uint8_t>({{TIFFTAG_ROWSPERSTRIP, 1}, {TIFFTAG_ORIENTATION, ORIENTATION_BOTLEFT}},
                        {bottom, top}),
        tiffOf<uint8_t>({{TIFFTAG_TILEWIDTH, 16},
                         {TIFFTAG_TILELENGTH, 16},
                         {TIFFTAG_COMPRESSION, COMPRESSION_PACKBITS}},
                        {tile}),
        tiffOf<uint8_t>({{TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE}},
                        {{1, 4, 7, 10}, {2, 5, 8, 11}, {3, 6, 9, 12}}),
    };
}

TEST(Tiff, EveryLayoutGivesTheSameTexels) {
    for (const Bytes& file : colourTiffs()) {
        EXPECT_EQ(image::decodeTexture(file).rgba,
                  (Bytes{1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 10, 11, 12, 255}));
    }
}

TEST(Tiff, EveryKindOfSampleKeepsItsMeaning) {
    const auto first = [](const Bytes& file) {
        const Bytes rgba = image::decodeTexture(file).rgba;
        return Bytes(rgba.begin(), rgba.begin() + 4);
    };
    const Tags grey{{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}, {TIFFTAG_SAMPLESPERPIXEL, 2}};
    const Bytes faint{10, 51, 0, 0, 0, 0, 0, 0};
    EXPECT_EQ(first(tiffOf<uint8_t>(grey, {faint}, EXTRASAMPLE_UNASSALPHA)),
              (Bytes{10, 10, 10, 51}));
    EXPECT_EQ(first(tiffOf<uint8_t>(grey, {faint}, EXTRASAMPLE_ASSOCALPHA)),
              (Bytes{50, 50, 50, 51}));
    const Tags inverted{{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE},
                        {TIFFTAG_SAMPLESPERPIXEL, 1}};
    EXPECT_EQ(first(tiffOf<uint8_t>(inverted, {{55, 0, 0, 0}})), (Bytes{200, 200, 200, 255}));
    EXPECT_EQ(first(tiffOf<uint16_t>({}, {std::vector<uint16_t>(12, 0x1234)})),
              (Bytes{0x34, 0x12, 0x34, 0x12}));

    const Tags floats{{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}};
    constexpr uint16_t kThreeAsAHalf = 0x4200;
    for (const Bytes& file : {tiffOf<float>(floats, {std::vector(12, 3.0f)}),
                              tiffOf<uint16_t>(floats, {std::vector(12, kThreeAsAHalf)})}) {
        EXPECT_EQ(image::decodeLinear(file).rgba.at(14), 3);
        EXPECT_EQ(image::decodeTexture(file).peak, 3);
    }
}

TEST(Tiff, ASizePastALimitIsRefusedFromTheHeader) {
    const auto expectRefused = [](Tags tags, const std::string& words) {
        tags.emplace_back(TIFFTAG_COMPRESSION, COMPRESSION_LZW);
        const Bytes file = tiffOf<uint8_t>(tags, {{0}});
        EXPECT_THAT([&] { image::readHeader(file); }, isRefused(ErrorCode::InvalidInput, words));
    };
    expectRefused({{TIFFTAG_IMAGEWIDTH, 40000}}, "40000x2; the limits");
    expectRefused({{TIFFTAG_TILEWIDTH, 2048}, {TIFFTAG_TILELENGTH, 16}}, "tiles of 2048x16");
    expectRefused(
        {{TIFFTAG_IMAGEWIDTH, 8192}, {TIFFTAG_IMAGELENGTH, 8192}, {TIFFTAG_SAMPLESPERPIXEL, 64}},
        "2 GiB, decoded");
}

TEST(Tiff, ADamagedFileIsDecodedWholeOrRefused) {
    std::mt19937 random(1);
    int refused = 0;
    for (const Bytes& whole : colourTiffs()) {
        for (int i = 0; i < 500; ++i) {
            Bytes file = whole;
            file[random() % file.size()] = static_cast<uint8_t>(random() % (i % 2 == 0 ? 256 : 9));
            if (i % 5 == 0) file.resize(random() % file.size());
            try {
                const image::Decoded t = image::decodeTexture(file);
                EXPECT_EQ(t.rgba.size(), size_t{4} * t.width * t.height * t.bytesPerChannel);
            } catch (const Error& error) {
                EXPECT_EQ(error.code(), ErrorCode::InvalidInput);
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 400);
}

}  // namespace
}  // namespace raypool::test
