#include "import/samples.hpp"

namespace raypool::test {
namespace {

const Texels kTwoTexels{10, 20, 30, 40, 128, 128, 255, 255};
const std::string kBaseTexture = "/materials/0/pbrMetallicRoughness/baseColorTexture";

// A quad whose base colour is "a b.png", upright.
class GltfTextures : public testing::Test {
protected:
    GltfTextures() {
        gltf.addAttribute("TEXCOORD_0", {0, 1, 1, 1, 1, 0, 0, 0});
        gltf.folder.write("a b.png", pngOf(kTwoTexels));
    }

    scene::Material material() const { return gltf.load().world.materials.at(0); }
    scene::Texture texture() const {
        return material().baseColorTexture.value_or(scene::Texture{.bitmap = ~0u});
    }

    GltfSample gltf{{{kPrimitive + "/material", "0"},
                     {kBaseTexture + "/index", "0"},
                     {"/textures/0/source", "0"},
                     {"/images/0/uri", R"("a%20b.png")"}}};
};

TEST(GltfMaterials, TheDefaultIsWhiteRoughSingleSidedMetal) {
    const scene::Material material = GltfSample().load().world.materials.at(0);
    EXPECT_EQ(material.baseColor, glm::vec4(1));
    EXPECT_EQ((Numbers{material.metallic, material.roughness}), (Numbers{1, 1}));
    EXPECT_EQ(material.alphaMode, scene::AlphaMode::Opaque);
    EXPECT_FALSE(material.doubleSided || material.emits());
}

TEST(GltfMaterials, FactorsAndTheirExtensionsAreRead) {
    GltfSample gltf({{kPrimitive + "/material", "0"}, {"/materials/0", R"({
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4],
                                 "metallicFactor": 0.5, "roughnessFactor": 0.6},
        "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.7, "doubleSided": true,
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 8},
            "KHR_materials_specular": {"specularFactor": 0.8, "specularColorFactor": [2, 1, 0]}
        }})"}});
    const scene::Material m = gltf.load().world.materials.at(0);
    EXPECT_EQ(m.baseColor, glm::vec4(0.1, 0.2, 0.3, 0.4));
    EXPECT_THAT((Numbers{m.metallic, m.roughness, m.alphaCutoff, m.specular}),
                areNear({0.5, 0.6, 0.7, 0.8}));
    EXPECT_EQ(m.emission, glm::vec3(8, 4, 0));
    EXPECT_EQ(m.specularColor, glm::vec3(2, 1, 0));
    EXPECT_EQ(m.alphaMode, scene::AlphaMode::Mask);
    EXPECT_TRUE(m.doubleSided && m.emitsFromBack);

    gltf.edit({{"/materials/0/alphaMode", R"("BLEND")"}});
    EXPECT_EQ(gltf.load().world.materials.at(0).alphaMode, scene::AlphaMode::Blend);
}

TEST_F(GltfTextures, AFileADataUriAndAViewGiveTheSameTexels) {
    const std::string png = pngOf(kTwoTexels);
    EXPECT_EQ(gltf.load().world.bitmaps.at(0)->rgba, kTwoTexels);
    gltf.edit({{"/images/0/uri", '"' + dataUriOf(png) + '"'}});
    EXPECT_EQ(gltf.load().world.bitmaps.at(0)->rgba, kTwoTexels);
    gltf.edit({{"/images/0", "{}"}, {"/images/0/bufferView", gltf.addView(png)}});
    EXPECT_EQ(gltf.load().world.bitmaps.at(0)->rgba, kTwoTexels);
    EXPECT_TRUE(gltf.load({.textures = false}).world.bitmaps.empty());
}

TEST_F(GltfTextures, SamplersAreRead) {
    EXPECT_EQ(texture().bitmap, 0u);
    EXPECT_EQ(texture().wrapU, scene::Wrap::Repeat);
    EXPECT_FALSE(texture().nearest);
    gltf.edit({{"/textures/0/sampler", "0"},
               {"/samplers/0", R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})"}});
    EXPECT_EQ(texture().wrapU, scene::Wrap::Clamp);
    EXPECT_EQ(texture().wrapV, scene::Wrap::Mirror);
    EXPECT_TRUE(texture().nearest);
}

TEST_F(GltfTextures, ATransformScalesThenTurnsThenShifts) {
    gltf.edit({{kBaseTexture + "/extensions/KHR_texture_transform",
                R"({"scale": [2, 3], "rotation": 1.5707963268, "offset": [0.5, 0.25]})"}});
    const glm::vec2 uv = texture().textureFromUv * glm::vec3(1, 1, 1);
    EXPECT_THAT((Numbers{uv.x, uv.y}), areNear({3.5, -1.75}));
}

TEST_F(GltfTextures, EachUseGetsItsOwnUvsAndSharesTheImage) {
    gltf.addAttribute("TEXCOORD_3", Numbers(8, 0.75f));
    gltf.edit({{"/materials/0/pbrMetallicRoughness/metallicRoughnessTexture",
                R"({"index": 0, "texCoord": 3})"}});
    const scene::World world = gltf.load().world;
    const auto use = world.materials.at(0).metallicRoughnessTexture.value_or(scene::Texture{});
    EXPECT_EQ(numbersOf(world.meshes.at(0)->uvs.at(use.uvSet)), Numbers(8, 0.75f));
    EXPECT_EQ(world.meshes.at(0)->uvs.at(texture().uvSet).at(0), glm::vec2(0, 1));
    EXPECT_EQ(world.bitmaps.size(), 1u);
}

TEST_F(GltfTextures, AnImageThatFailsIsAWarningThatNamesIt) {
    gltf.edit({{"/images/0/uri", R"("bad.png")"},
               {"/materials/0/emissiveFactor", "[1, 1, 1]"},
               {"/materials/0/emissiveTexture/index", "0"}});
    const auto expectWarning = [&](const std::string& reason) {
        const importer::Imported imported = gltf.load();
        EXPECT_THAT(imported.warnings, isOneLineWith("\"bad.png\" is left out: " + reason));
        EXPECT_EQ(placedTriangles(imported), kQuadTriangles);
        EXPECT_FALSE(imported.world.materials.at(0).baseColorTexture);
        EXPECT_FALSE(imported.world.materials.at(0).emits());
    };
    expectWarning("there is no such file");
    for (const auto& [bytes, reason] :
         Edits{{"", "the file is empty"},
               {"some text", "not an image"},
               {pngOf(kTwoTexels).substr(0, 45), "the image file is cut short"},
               {"version https://git-lfs.github.com/spec/v1\n", "this is a Git LFS pointer"}}) {
        gltf.folder.write("bad.png", bytes);
        expectWarning(reason);
    }
}

TEST_F(GltfTextures, MissingUvsAreAWarning) {
    gltf.edit({{kBaseTexture + "/texCoord", "1"}});
    EXPECT_THAT(gltf.load().warnings, isOneLineWith("no TEXCOORD_1"));
}

TEST_F(GltfTextures, TangentsAreTheFilesElseFollowU) {
    gltf.edit({{"/materials/0/normalTexture", R"({"index": 0, "scale": 0.5})"}});
    EXPECT_EQ(material().normalScale, 0.5f);
    const auto expectTangents = [&](const glm::vec4& tangent) {
        const scene::Mesh mesh = *gltf.load().world.meshes.at(0);
        EXPECT_THAT(numbersOf(mesh.tangents),
                    areNear(numbersOf(std::vector(mesh.positions.size(), tangent))));
    };
    expectTangents({1, 0, 0, 1});
    gltf.addAttribute("TEXCOORD_0", {1, 1, 0, 1, 0, 0, 1, 0});
    expectTangents({-1, 0, 0, -1});
    gltf.addAttribute("TEXCOORD_0", Numbers(8, 0.5f));
    expectTangents({0, 0, 0, 1});

    gltf.addAttribute("NORMAL", numbersOf(std::vector(4, glm::vec3(0, 0, 1))));
    gltf.addAttribute("TANGENT", numbersOf(std::vector(4, glm::vec4(0, 1, 0, -1))));
    expectTangents({0, 1, 0, -1});
}

}  // namespace
}  // namespace raypool::test
