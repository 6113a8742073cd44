#include <cmath>

#include "import/mtl_sample.hpp"

namespace raypool::test {
namespace {

const std::string kBlender5 = "# Blender 5.0.1 MTL File: 'None'\n# www.blender.org\n\n";
const std::string kPythonBlender = "# Blender MTL File: 'None'\n# Material Count: 1\n\n";
const std::string kMeshLab = "#\n# Wavefront material file\n# Converted by Meshlab Group\n#\n\n";
const std::string kMax = "# 3ds Max Wavefront OBJ Exporter v0.97b - (c)2007 guruware\r\n";

class Dialects : public Mtl {
protected:
    Dialects() { folder.write("grey.png", pngOf({0, 0, 0, 255, 255, 255, 255, 255})); }

    Numbers finish(const std::string& statements) const {
        const scene::Material m = material(statements);
        return {m.roughness, m.metallic, m.baseColor.a, m.transmission};
    }
};

TEST_F(Dialects, BlendersNumbersAreItsPrincipledBsdfs) {
    header = kBlender5;
    EXPECT_THAT(finish("Ns 250\nKa 1 1 1\nillum 2"), areNear({0.5, 0, 1, 0}));
    EXPECT_THAT(finish("Ns 490\nKa 0.5 0.5 0.5\nillum 3"), areNear({0.3, 0.5, 1, 0}));
    EXPECT_THAT(finish("Ns 0\nKa 0.7 0.7 0.7\nKs 0 0 0\nillum 1"), areNear({1, 0.7, 1, 0}));
    EXPECT_THAT(finish("Ns 1000\nKa 1 1 1\nd 0.5\nillum 9"), areNear({0, 0, 0.5, 0}));
    EXPECT_THAT(finish("Ns 1000\nKa 1 1 1\nd 0.5\nillum 6"), areNear({0, 1, 0.5, 0}));
    EXPECT_THAT(finish("illum 9\nd 0.5\nPr 0.1\nPm 0\nTf 1 1 1"), areNear({0.1, 0, 0.5, 1}));

    const scene::Material m = material("Ks 1 1 1\nKe 1 1 1\nNi 2\nPc 2");
    EXPECT_THAT((Numbers{m.specular, m.specularColor.g, m.ior, m.clearcoat}),
                areNear({1, 2, 2, 0.5}));
    EXPECT_TRUE(m.emitsFromBack);
}

TEST_F(Dialects, EachVersionOfBlenderHasItsOwnExponent) {
    const auto roughnessFrom = [&](const std::string& objHeader, const std::string& index) {
        folder.write("scene.mtl", kPythonBlender + "newmtl a\nNs 225\nNi " + index);
        return loadWith(objHeader + "\nmtllib scene.mtl\nusemtl a").world.materials.at(0).roughness;
    };
    EXPECT_FLOAT_EQ(roughnessFrom("# Blender v2.93.1 OBJ File: ''", "1"), 0.5f);
    EXPECT_FLOAT_EQ(roughnessFrom("", "1.45"), 0.5f);
    const float phongs = std::pow(2.0f / 227, 0.25f);
    EXPECT_FLOAT_EQ(roughnessFrom("# Blender v2.79 (sub 0) OBJ File: ''", "1.45"), phongs);
    EXPECT_FLOAT_EQ(roughnessFrom("", "1"), phongs);
}

TEST_F(Dialects, BlendersMapsHoldItsOwnInputs) {
    header = kBlender5;
    const auto texels = [&](const std::string& map) { return load(map).world.bitmaps.at(0)->rgba; };
    EXPECT_EQ(texels("map_Ns grey.png"), (Texels{255, 0, 255, 255, 255, 255, 255, 255}));
    EXPECT_EQ(texels("map_refl grey.png"), (Texels{255, 255, 0, 255, 255, 255, 255, 255}));
    EXPECT_EQ(texels("map_Ks grey.png"), (Texels{255, 255, 255, 0, 255, 255, 255, 255}));
    EXPECT_THAT(finish("map_Ns grey.png\nrefl grey.png\nillum 2"), areNear({1, 1, 1, 0}));
    EXPECT_THAT(load("map_Ns grey.png\nmap_refl grey.png").ignored, testing::IsEmpty());

    folder.write("leaf.png", pngOf({1, 2, 3, 0, 1, 2, 3, 255}));
    EXPECT_EQ(material("map_Kd leaf.png").alphaMode, scene::AlphaMode::Opaque);
    EXPECT_EQ(material("map_Kd leaf.png\nmap_d leaf.png").alphaMode, scene::AlphaMode::Blend);
}

TEST_F(Dialects, OtherProgramsMapScalesTheExponent) {
    // Roughness 1 at an exponent of 0, and a half at 30.
    EXPECT_EQ(load("Ns 30\nmap_Ns grey.png").world.bitmaps.at(0)->rgba,
              (Texels{255, 255, 255, 255, 255, 128, 255, 255}));
    EXPECT_THAT(load("map_refl grey.png").ignored, isOneLineWith("reflection maps"));
}

TEST_F(Dialects, AMapReplacesKdWhereItsWriterMeansThat) {
    EXPECT_EQ(material("Kd 0.5\nmap_Kd grey.png").baseColor.g, 0.5f);
    for (const std::string& signature : {kMax, kMeshLab, kPythonBlender}) {
        header = signature;
        EXPECT_EQ(material("Kd 0.5\nmap_Kd grey.png").baseColor.g, 1) << header;
        EXPECT_EQ(material("Kd 0.5\nmap_Kd gone.png").baseColor.g, 0.5f) << header;
    }
}

TEST_F(Dialects, MeshLabsTrIsReadAsThatVersionWroteIt) {
    const std::string faint = "Tr 0.25\nnewmtl b\n";
    EXPECT_EQ(material(faint + "Tr 1").baseColor.a, 0.75f);
    EXPECT_EQ(material("Tr 1").baseColor.a, 1) << "no file is meant to be invisible";
    header = kMeshLab;
    EXPECT_EQ(material(faint + "Tr 1").baseColor.a, 0.25f);
    EXPECT_EQ(material(faint + "Tr 0").baseColor.a, 0.75f);
}

TEST_F(Dialects, AMeshLabScanHasOneColourAndNoHighlight) {
    const auto loadScan = [&](const std::string& map) {
        folder.write("scene.mtl", kMeshLab + "newmtl a\nKd 0.75\nKs 1 1 1\nNs 0\n" + map);
        return loadWith("mtllib scene.mtl\nusemtl a\nv 2 2 2 0.5 0.5 0.5").world;
    };
    const scene::World painted = loadScan("");
    EXPECT_EQ(painted.materials.at(0).baseColor, glm::vec4(1));
    EXPECT_EQ(painted.materials.at(0).specular, 0);
    EXPECT_EQ(painted.meshes.at(0)->colors.size(), 3u);
    EXPECT_THAT(loadScan("map_Kd grey.png").meshes.at(0)->colors, testing::IsEmpty());
}

TEST_F(Dialects, OnlyAPictureThatChangedIsACorrection) {
    header = kMax;
    EXPECT_THAT(load("Kd 0.5\nNs 32\nd 1\nTr 0\nTf 1 1 1\nillum 2").corrections,
                testing::IsEmpty());
    header = kBlender5;
    EXPECT_THAT(load("Ns 250").corrections, isOneLineWith("dialect"));
    EXPECT_THAT(importer::importScene(folder / "scene.obj", {.textures = false}).corrections,
                testing::IsEmpty());
}

}  // namespace
}  // namespace raypool::test
