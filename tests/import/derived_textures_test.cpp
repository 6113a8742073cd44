#include <cmath>
#include <cstring>

#include "import/channels.hpp"
#include "import/mtl_sample.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using DerivedTextures = Mtl;

// The first texel of a 16-bit texture.
Numbers firstTexelOf(const scene::World& world, const std::optional<scene::Texture>& texture) {
    std::array<uint16_t, 4> words{};
    std::memcpy(words.data(), world.bitmaps.at(texture.value().bitmap)->rgba.data(), sizeof words);
    Numbers texel;
    for (const float word : words) texel.push_back(word / UINT16_MAX);
    return texel;
}

TEST_F(DerivedTextures, NormalsLeanAwayFromWhatIsHigh) {
    // It rises by a quarter of its depth of four texels to the right, and by half that downward.
    scene::Bitmap ramp{"ramp", 3, 3};
    for (int i = 0; i < 9; ++i) ramp.rgba.insert(ramp.rgba.end(), 4, 64 * (i % 3) + 32 * (i / 3));
    const Texels normals = importer::normalsFromHeights(ramp, importer::Channel::Grey, false).rgba;
    // (-1, 0.5, 1) / 1.5
    EXPECT_EQ(Texels(&normals[16], &normals[20]), (Texels{42, 170, 212, 255}));
}

TEST_F(DerivedTextures, HeightsBecomeNormalsWhereverAFileNamesThem) {
    const std::string ramp = pngOf({0, 0, 0, 255, 64, 64, 64, 255, 128, 128, 128, 255});
    folder.write("ramp.png", ramp);
    GltfSample gltf({{kPrimitive + "/material", "0"},
                     {"/materials/0/normalTexture/index", "0"},
                     {"/textures/0/source", "0"},
                     {"/images/0/uri", '"' + dataUriOf(ramp) + '"'}});
    gltf.addAttribute("TEXCOORD_0", {0, 0, 1, 0, 1, 1, 0, 1});
    for (const importer::Imported& imported :
         {load("bump ramp.png"), load("map_Bump ramp.png"), load("norm ramp.png"),
          load("disp ramp.png"), gltf.load()}) {
        ASSERT_TRUE(imported.world.materials.at(0).normalTexture);
        const Texels& normals = imported.world.bitmaps.at(0)->rgba;
        EXPECT_EQ(Texels(&normals[4], &normals[8]), (Texels{37, 128, 217, 255}));
        EXPECT_THAT(imported.corrections, testing::Contains("height maps"));
    }
}

TEST_F(DerivedTextures, AnExrIsLinearInEachOfItsUses) {
    writeImage(folder / "a.exr", {1, 1, {0.5f, 0.25f, 8, 1}});
    const auto near = [](const Numbers& values) {
        return testing::Pointwise(testing::FloatNear(3.0f / UINT16_MAX), values);
    };
    const Numbers srgb{0.735357, 0.537099, 1, 1};
    const scene::World world = load("map_Kd a.exr\nmap_Pr -imfchan r a.exr\nmap_Ke a.exr").world;
    const scene::Material& m = world.materials.at(0);
    EXPECT_THAT(firstTexelOf(world, m.baseColorTexture), near(srgb));
    EXPECT_THAT(firstTexelOf(world, m.metallicRoughnessTexture), near({1, 0.5, 1, 1}));
    EXPECT_EQ(m.emission, glm::vec3(8)) << "what passes 1 still glows";
    EXPECT_THAT(firstTexelOf(world, m.emissionTexture), near({0.277304, 0.193947, 1, 1}));

    const scene::World packed = load("map_Kd a.exr\nmap_d -imfchan b a.exr").world;
    EXPECT_THAT(firstTexelOf(packed, packed.materials.at(0).baseColorTexture), near(srgb));
}

}  // namespace
}  // namespace raypool::test
