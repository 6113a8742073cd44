#include <spng.h>
#include <stb_image.h>

#include <cstdlib>
#include <random>

#include "core/files.hpp"
#include "core/scratch.hpp"
#include "image/decode.hpp"
#include "image/integrity.hpp"

namespace raypool::test {
namespace {

// Noise in the layout of `header`. With `keyed`, a tRNS chunk makes some of its texels clear.
std::vector<uint8_t> pngOfNoise(spng_ihdr header, bool keyed) {
    std::mt19937 random(1);
    spng_ctx* png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    EXPECT_EQ(spng_set_ihdr(png, &header), 0);
    spng_trns key{};  // black
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_plte palette{.n_entries = 1u << header.bit_depth};
        for (spng_plte_entry& entry : palette.entries) {
            entry = {uint8_t(random()), uint8_t(random()), uint8_t(random())};
        }
        spng_set_plte(png, &palette);
        key = {.n_type3_entries = 2, .type3_alpha = {0, 99}};
    }
    if (keyed) spng_set_trns(png, &key);
    spng_set_gama(png, 0.7);

    constexpr size_t kChannelsOfType[] = {1, 0, 3, 1, 2, 0, 4};
    const size_t rowBits = kChannelsOfType[header.color_type] * header.bit_depth * header.width;
    std::vector<uint8_t> rows((rowBits + 7) / 8 * header.height);
    for (size_t i = 8; i < rows.size(); ++i) rows[i] = static_cast<uint8_t>(random());
    EXPECT_EQ(spng_encode_image(png, rows.data(), rows.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE),
              0);
    size_t size = 0;
    int status = 0;
    auto* start = static_cast<uint8_t*>(spng_get_png_buffer(png, &size, &status));
    std::vector<uint8_t> file(start, start + size);
    std::free(start);
    spng_ctx_free(png);
    return file;
}

// stb is a second decoder, and the one that release 0.1 used.
std::vector<uint8_t> texelsByStb(const std::vector<uint8_t>& file, int bytesPerChannel) {
    int width = 0;
    int height = 0;
    const int size = static_cast<int>(file.size());
    void* texels = nullptr;
    if (bytesPerChannel == 2) {
        texels = stbi_load_16_from_memory(file.data(), size, &width, &height, nullptr, 4);
    } else {
        texels = stbi_load_from_memory(file.data(), size, &width, &height, nullptr, 4);
    }
    const auto* start = static_cast<const uint8_t*>(texels);
    std::vector<uint8_t> bytes(start, start + 4 * bytesPerChannel * width * height);
    stbi_image_free(texels);
    return bytes;
}

TEST(Png, EveryLayoutGivesTheTexelsOfAnotherDecoder) {
    const std::pair<uint8_t, std::vector<uint8_t>> depthsOfTypes[] = {
        {SPNG_COLOR_TYPE_GRAYSCALE, {1, 2, 4, 8, 16}}, {SPNG_COLOR_TYPE_INDEXED, {1, 2, 4, 8}},
        {SPNG_COLOR_TYPE_TRUECOLOR, {8, 16}},          {SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, {8, 16}},
        {SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, {8, 16}},
    };
    for (const auto& [type, depths] : depthsOfTypes) {
        for (const uint8_t depth : depths) {
            for (const int variant : {0, 1, 2, 3}) {
                SCOPED_TRACE(testing::PrintToString(std::vector<int>{type, depth, variant}));
                const uint8_t interlaced = variant % 2;
                const bool keyed = variant >= 2 && type < SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
                const auto file = pngOfNoise({19, 11, depth, type, 0, 0, interlaced}, keyed);
                EXPECT_EQ(image::decodeTexture(file).rgba, texelsByStb(file, depth == 16 ? 2 : 1));
            }
        }
    }
}

TEST(Png, AWrongChecksumSparesATextureButMarksAPictureAsDamaged) {
    const Scratch folder;
    const std::vector<uint8_t> sound = pngOfNoise({5, 3, 8, SPNG_COLOR_TYPE_TRUECOLOR}, false);
    const auto integrityOf = [&](const std::vector<uint8_t>& file) {
        writeFileAtomically(folder / "a.png", file);
        return image::checkIntegrity(folder / "a.png");
    };
    EXPECT_EQ(integrityOf(sound), image::Integrity::Whole);
    // The checksums of the header, of the last data and of the end.
    for (const size_t at : {size_t{29}, sound.size() - 13, sound.size() - 1}) {
        std::vector<uint8_t> file = sound;
        file[at] ^= 1;
        EXPECT_EQ(image::decodeTexture(file).rgba, image::decodeTexture(sound).rgba) << at;
        EXPECT_EQ(integrityOf(file), image::Integrity::Damaged) << at;
    }
}

}  // namespace
}  // namespace raypool::test
