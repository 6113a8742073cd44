#include <fmt/core.h>

#include "import/mtl_sample.hpp"

namespace raypool::test {
namespace {

TEST_F(Mtl, EverySpellingGivesTheSameColour) {
    for (const char* text : {
             "newmtl a\nKd 0.5 0.5 0.5",
             "\xEF\xBB\xBFnewmtl a\r\nKd 0.5 0.5 0.5\r\n",
             "# one\nnewmtl a # two\n\tKd\t.5 \\\n .5 5e-1 # three\n",
             "NEWMTL a \nkd 0,5\n",
             "newmtl b\nKd 1 0 0\nd 0.1\nnewmtl a\nKd 0.5\nnewmtl c\nKd 0 1 0\n",
         }) {
        folder.write("scene.mtl", text);
        const scene::World world = loadWith("mtllib scene.mtl\nusemtl a").world;
        EXPECT_EQ(world.materials.at(0).baseColor, glm::vec4(0.5, 0.5, 0.5, 1)) << text;
    }
}

TEST_F(Mtl, NamesMayHoldSpacesAndHashes) {
    folder.write("first.mtl", "newmtl Material #24\nKd 1 0 0\n");
    folder.write("my parts/a b.mtl", "newmtl Material #25\nKd 0 1 0\nmap_Kd red.png\n");
    folder.write("my parts/red.png", pngOf(kRed));
    for (const std::string names :
         {"my parts/a b.mtl", "\"my parts/a b.mtl\"", "first.mtl .\\My Parts\\a b.MTL"}) {
        const importer::Imported imported = loadWith("mtllib " + names + "\nusemtl Material #25");
        EXPECT_EQ(imported.world.materials.at(0).name, "Material #25");
        EXPECT_EQ(imported.world.materials.at(0).baseColor, glm::vec4(0, 1, 0, 1)) << names;
        EXPECT_EQ(imported.world.bitmaps.size(), 1u) << names;
    }
    EXPECT_THAT(loadWith("mtllib first.mtl\nusemtl oak").warnings,
                isOneLineWith("\"oak\" is in no material library"));
}

TEST_F(Mtl, EachMaterialGetsItsFaces) {
    folder.write("scene.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n");
    const scene::World world =
        loadWith("mtllib scene.mtl\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl a").world;
    ASSERT_EQ(world.meshes.size(), 2u);
    EXPECT_EQ(world.meshes[0]->triangles.size(), 2u);
    EXPECT_EQ(world.materials.at(world.instances[0].material).name, "a");
    EXPECT_EQ(world.materials.at(world.instances[1].material).name, "b");
}

TEST_F(Mtl, NumbersAreLoweredAsDocumented) {
    const scene::Material lamp = material("Ke 17 12 4");
    EXPECT_EQ(lamp.emission, glm::vec3(17, 12, 4));
    EXPECT_TRUE(lamp.doubleSided && !lamp.emitsFromBack);

    const auto finish = [&](const std::string& statements) {
        const scene::Material m = material(statements);
        return Numbers{m.baseColor.r, m.baseColor.a, m.metallic, m.roughness, m.specular};
    };
    EXPECT_THAT(finish(""), areNear({0.8, 1, 0, 1, 0}));
    EXPECT_THAT(finish("Ks 0.25\nNs 30\nd 0.25"), areNear({0.8, 0.25, 0, 0.5, 0.5}));
    EXPECT_THAT(finish("Ks 0.5\nillum 1\nTr 0.25"), areNear({0.8, 0.75, 0, 1, 0}));
    EXPECT_THAT(finish("Ns 30\nPr 0.2\nPm 0.7\nd 1\nTr 1"), areNear({0.8, 1, 0.7, 0.2, 1}));
    EXPECT_THAT(finish("Kd 0\nKs 0.9\nillum 3"), areNear({0.9, 1, 1, 0, 1}));
    EXPECT_EQ(material("d 0.25").alphaMode, scene::AlphaMode::Blend);
    EXPECT_THAT(load("d 0").warnings, isOneLineWith("invisible"));
}

TEST_F(Mtl, GlassAndLayersAreLoweredAsDocumented) {
    const auto glass = [&](const std::string& statements) {
        const scene::Material m = material("Kd 0.5\nNs 30\n" + statements);
        return Numbers{m.transmission, m.solid ? 1.0f : 0.0f, m.ior,
                       m.baseColor.g,  m.baseColor.a,         m.roughness};
    };
    EXPECT_THAT(glass("illum 7\nNi 1.25\nTf 1 0.25 1"), areNear({1, 1, 1.25, 0.25, 1, 0}));
    EXPECT_THAT(glass("illum 9\nd 0.25"), areNear({0.75, 0, 1.5, 0.875, 1, 0}));
    EXPECT_THAT(glass("illum 4\nTf 1 1 1\nNi 1"), areNear({0, 0, 1.5, 0.5, 1, 0.5}));
    EXPECT_THAT(glass("illum 2\nTf 1 1 1\nd 0.5"), areNear({0, 0, 1.5, 0.5, 0.5, 0.5}));
    EXPECT_THAT(glass("Pr 0.25\nTf 0.5\nNi 2"), areNear({0.5, 1, 2, 0.5, 1, 0.25}));

    const scene::Material m = material("Ps 0.1\nPc 0.2\nPcr 0.3\naniso 0.4\nanisor 0.25");
    EXPECT_THAT((Numbers{m.sheenColor.g, m.clearcoat, m.clearcoatRoughness, m.anisotropy,
                         m.anisotropyRotation}),
                areNear({0.1, 0.2, 0.3, 0.4, 1.5707963}));
    folder.write("red.png", pngOf(kRed));
    const scene::Material mapped = material("map_Ks red.png\nmap_Ps red.png");
    EXPECT_TRUE(mapped.specularColorTexture && mapped.sheenColorTexture);
    EXPECT_EQ(mapped.specular * mapped.sheenColor, glm::vec3(1));
}

TEST_F(Mtl, EachNamedGroupIsOneObject) {
    const scene::World world = loadWith("o a\nf 1 2 3\ng b\nf 1 2 3\no a\nusemtl other").world;
    ASSERT_EQ(world.instances.size(), 3u);
    EXPECT_EQ(world.instances[1].object, 1u);
    EXPECT_EQ(world.instances[0].object + world.instances[2].object, 0u);
}

TEST_F(Mtl, EverySpellingFindsTheTexture) {
    folder.write("maps/red oak.png", pngOf(kRed));
    for (const std::string name :
         {"maps/red oak.png", "maps\\red oak.png", ".\\\\Maps\\\\Red Oak.PNG\r",
          "\"maps/red oak.png\"", R"(C:\Users\me\maps\red oak.png)", "maps/red oak.png # bark",
          "-s 1 -clamp off maps/red oak.png", "maps/red oak.png -bm 1"}) {
        const importer::Imported imported = load("map_Kd " + name);
        ASSERT_EQ(imported.world.bitmaps.size(), 1u) << name;
        EXPECT_EQ(imported.world.bitmaps[0]->rgba, kRed);
        EXPECT_EQ(imported.world.materials.at(0).baseColor, glm::vec4(1));
    }
}

TEST_F(Mtl, ATextureThatFailsIsAWarningThatNamesIt) {
    folder.write("text.png", "some text");
    for (const std::string name : {"gone.png", "text.png"}) {
        const importer::Imported imported =
            load(fmt::format("Kd 0.5\nmap_Kd {0}\nmap_d {0}", name));
        EXPECT_THAT(imported.warnings, isOneLineWith('"' + name + "\" is left out"));
        EXPECT_EQ(imported.world.materials.at(0).baseColor, glm::vec4(0.5, 0.5, 0.5, 1));
        EXPECT_TRUE(imported.world.bitmaps.empty());
    }
}

TEST_F(Mtl, OptionsPlaceTheTexture) {
    folder.write("red.png", pngOf(kRed));
    const scene::Texture texture = material("map_Kd -s 2 3 -o 0.5 0.25 -clamp on red.png")
                                       .baseColorTexture.value_or(scene::Texture{});
    // The file's (1, 1) becomes (2.5, 3.25), and both are stored with v flipped.
    EXPECT_EQ(texture.textureFromUv * glm::vec3(1, 0, 1), glm::vec2(2.5, -2.25));
    EXPECT_EQ(texture.wrapV, scene::Wrap::Clamp);
}

TEST_F(Mtl, SeparateMapsArePackedIntoChannels) {
    folder.write("red.png", pngOf(kRed));
    folder.write("grey.png", pngOf({10, 10, 10, 255, 90, 90, 90, 255}));
    folder.write("leaf.png", pngOf({1, 2, 3, 40}));
    const auto texels = [&](const std::string& maps) {
        return load(maps).world.bitmaps.at(0)->rgba;
    };
    EXPECT_EQ(texels("map_Kd red.png\nmap_d grey.png"), (Texels{200, 0, 0, 10, 200, 0, 0, 90}));
    EXPECT_EQ(texels("map_Kd leaf.png\nmap_d leaf.png"), (Texels{1, 2, 3, 40}));
    EXPECT_EQ(texels("map_Kd red.png\nmap_Tr grey.png"), (Texels{200, 0, 0, 245, 200, 0, 0, 165}));
    EXPECT_EQ(texels("map_Kd leaf.png\nmap_Tr leaf.png"), (Texels{1, 2, 3, 40}));
    EXPECT_EQ(texels("map_Pr grey.png\nmap_Pm -imfchan r red.png"),
              (Texels{255, 10, 200, 255, 255, 90, 200, 255}));
    EXPECT_EQ(material("map_d grey.png").alphaMode, scene::AlphaMode::Blend);
    EXPECT_EQ(material("map_Kd leaf.png").alphaMode, scene::AlphaMode::Opaque);
}

TEST_F(Mtl, PackedMapsKeepTheirOwnScalesAndOffsets) {
    folder.write("stripes.png", pngOf({200, 0, 0, 255, 100, 0, 0, 255}));
    folder.write("grey.png", pngOf({10, 10, 10, 255, 90, 90, 90, 255}));
    const scene::World world = load("map_Kd -s 2 1 stripes.png\nmap_d -o 0.5 0 grey.png").world;
    EXPECT_EQ(world.bitmaps.at(0)->rgba,
              (Texels{200, 0, 0, 90, 100, 0, 0, 90, 200, 0, 0, 10, 100, 0, 0, 10}));
    EXPECT_EQ(world.materials.at(0).baseColorTexture.value().textureFromUv, glm::mat3x2(1.0f));
    EXPECT_EQ(load("map_Pr grey.png\nmap_Pm -s -1 1 grey.png").world.bitmaps.at(0)->rgba,
              (Texels{255, 10, 90, 255, 255, 90, 10, 255}));
}

TEST_F(Mtl, TheAlphaOfAColourMapCutsOutOnlyIfItShowsAShape) {
    const auto loadAlphas = [&](uint8_t first, uint8_t second) {
        folder.write("leaf.png", pngOf({1, 2, 3, first, 1, 2, 3, second}));
        return load("map_Kd leaf.png");
    };
    const importer::Imported leaf = loadAlphas(0, 255);
    EXPECT_EQ(leaf.world.materials.at(0).alphaMode, scene::AlphaMode::Blend);
    EXPECT_EQ(leaf.world.bitmaps.at(0)->rgba, (Texels{1, 2, 3, 0, 1, 2, 3, 255}));
    EXPECT_THAT(leaf.corrections, isOneLineWith("cut-outs"));
    for (const importer::Imported& whole : {loadAlphas(0, 0), loadAlphas(60, 200)}) {
        EXPECT_EQ(whole.world.materials.at(0).alphaMode, scene::AlphaMode::Opaque);
        EXPECT_THAT(whole.corrections, testing::IsEmpty());
    }
}

TEST_F(Mtl, ABumpMapMayHoldNormals) {
    const Texels normals{160, 128, 250, 255};
    folder.write("normals.png", pngOf(normals));
    const importer::Imported bumpy = load("map_Bump -bm 0.5 normals.png");
    EXPECT_EQ(bumpy.world.bitmaps.at(0)->rgba, normals);
    EXPECT_EQ(bumpy.world.materials.at(0).normalScale, 0.5f);
    EXPECT_THAT(bumpy.corrections, testing::IsEmpty());
}

TEST_F(Mtl, AnUnusableNumberCostsOnlyItsStatement) {
    for (const std::string colour : {"undefined undefined undefined", "1 red 0", "1 1", "NaN"}) {
        const importer::Imported imported = load("Kd " + colour + "\nKe 1 2 3 // a remark");
        EXPECT_THAT(imported.warnings, isOneLineWith("line 2 of \"scene.mtl\" is left out"));
        EXPECT_EQ(imported.world.materials.at(0).baseColor, glm::vec4(0.8, 0.8, 0.8, 1));
        EXPECT_EQ(imported.world.materials.at(0).emission, glm::vec3(1, 2, 3));
    }
}

TEST_F(Mtl, NamesThatLookAlikeStayApart) {
    const std::string shiftJis = "\x95\\";  // one letter
    for (const auto& [red, usedRed, blue, usedBlue] : std::vector<std::array<std::string, 4>>{
             {"Paint #A", "Paint #A", "Paint #B", "Paint #B # glossy"},
             {"Paint", "Paint #plain", "Paint #B # glossy", "Paint #B"},
             {"Lot # 1", "Lot # 1", "Lot # 2", "Lot # 2"},
             {"red #one", "red #two", "Dark_Blue", "dark blue"},
             {shiftJis, shiftJis, "\x97\xA0", "\x97\xA0"}}) {
        folder.write("scene.mtl",
                     fmt::format("newmtl {}\nKd 1 0 0\nnewmtl {}\nKd 0 0 1\n", red, blue));
        const importer::Imported imported = loadWith(
            fmt::format("mtllib scene.mtl\nusemtl {}\nf 1 2 3\nusemtl {}", usedRed, usedBlue));
        ASSERT_EQ(imported.world.materials.size(), 2u) << red;
        EXPECT_EQ(imported.world.materials[0].baseColor, glm::vec4(1, 0, 0, 1)) << red;
        EXPECT_EQ(imported.world.materials[1].baseColor, glm::vec4(0, 0, 1, 1)) << red;
        EXPECT_THAT(imported.corrections, isOneLineWith("OBJ names")) << red;
    }
    EXPECT_EQ(loadWith("o Part #A\nf 1 2 3\no Part #B").world.instances.at(1).object, 1u);
    folder.write("oak #b.png", pngOf(kRed));
    EXPECT_EQ(load("map_Kd oak #b.png").world.bitmaps.size(), 1u);
}

TEST_F(Mtl, WithNoUsemtlTheOnlyMaterialIsUsed) {
    folder.write("scene.mtl", "newmtl skin\nKd 0 1 0\n");
    const importer::Imported only = loadWith("mtllib scene.mtl");
    EXPECT_EQ(only.world.materials.at(0).baseColor, glm::vec4(0, 1, 0, 1));
    EXPECT_THAT(only.corrections, isOneLineWith("no usemtl"));
    EXPECT_EQ(loadWith("mtllib scene.mtl\nf 1 2 3\nusemtl skin").world.materials.size(), 2u);
    folder.write("scene.mtl", "newmtl skin\nnewmtl hair\n");
    EXPECT_THAT(loadWith("mtllib scene.mtl").warnings, isOneLineWith("among the 2 materials"));
}

}  // namespace
}  // namespace raypool::test
