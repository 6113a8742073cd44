#include <limits>

#include "import/samples.hpp"

namespace raypool::test {
namespace {

TEST(GltfStorage, EveryContainerGivesTheSameQuad) {
    GltfSample gltf;
    const auto loaded = [&](const std::string& name, const std::string& bytes) {
        return placedTriangles(importer::importScene(gltf.folder.write(name, bytes)));
    };
    EXPECT_EQ(loaded("embedded.gltf", gltf.text()), kQuadTriangles);
    EXPECT_EQ(loaded("marked.gltf", "\xEF\xBB\xBF" + gltf.text() + "\r\n"), kQuadTriangles);
    EXPECT_EQ(loaded("binary.glb", gltf.glb()), kQuadTriangles);
    EXPECT_EQ(loaded("misnamed.gltf", gltf.glb()), kQuadTriangles);

    gltf.folder.write("data/é a+b.bin", gltf.buffer());
    for (const char* uri :
         {R"("data/%C3%A9%20a+b.bin")", R"("data/é a+b.bin")", R"(".\\Data\\é A+B.BIN")"}) {
        gltf.edit({{"/buffers/0/uri", uri}});
        EXPECT_EQ(loaded("separate.gltf", gltf.text()), kQuadTriangles) << uri;
    }
}

TEST(GltfStorage, InterleavedGivesTheSameQuad) {
    GltfSample gltf;
    const Numbers normalsAndPositions{0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0,
                                      0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 0};
    const std::string normals = gltf.addAccessor(
        bytesOf(normalsAndPositions), R"("type": "VEC3", "componentType": 5126, "count": 4)");
    gltf.edit({{"/bufferViews/2/byteStride", "24"},
               {"/accessors/0/bufferView", "2"},
               {"/accessors/0/byteOffset", "12"},
               {kPrimitive + "/attributes/NORMAL", normals}});
    const importer::Imported imported = gltf.load();
    EXPECT_EQ(placedTriangles(imported), kQuadTriangles);
    EXPECT_EQ(imported.world.meshes.at(0)->normals, std::vector(4, glm::vec3(0, 0, 1)));
}

TEST(GltfStorage, UnindexedGivesTheSameQuad) {
    GltfSample gltf({{kPrimitive + "/indices", "null"}, {"/accessors/0/count", "6"}});
    gltf.edit({{"/accessors/0/bufferView", gltf.addView(bytesOf(kQuadTriangles))}});
    EXPECT_EQ(placedTriangles(gltf.load()), kQuadTriangles);
}

TEST(GltfStorage, EveryIndexWidthGivesTheSameQuad) {
    for (const auto& [type, bytes] : Edits{{"5121", bytesOf<uint8_t>({0, 1, 2, 0, 2, 3})},
                                           {"5125", bytesOf<uint32_t>({0, 1, 2, 0, 2, 3})}}) {
        GltfSample gltf({{"/accessors/1/componentType", type}});
        gltf.edit({{"/accessors/1/bufferView", gltf.addView(bytes)}});
        EXPECT_EQ(placedTriangles(gltf.load()), kQuadTriangles) << type;
    }
}

TEST(GltfStorage, SparseOverZerosOrOverAViewGivesTheSameQuad) {
    GltfSample gltf;
    gltf.edit({{"/accessors/0/sparse/count", "3"},
               {"/accessors/0/sparse/indices/componentType", "5121"},
               {"/accessors/0/sparse/indices/bufferView", gltf.addView("\1\2\3")},
               {"/accessors/0/sparse/values", R"({"bufferView": 0, "byteOffset": 12})"},
               {"/accessors/0/bufferView", "null"}});
    EXPECT_EQ(placedTriangles(gltf.load()), kQuadTriangles);

    const Numbers base{0, 0, 0, 7, 7, 7, 8, 8, 8, 9, 9, 9};
    gltf.edit({{"/accessors/0/bufferView", gltf.addView(bytesOf(base))}});
    EXPECT_EQ(placedTriangles(gltf.load()), kQuadTriangles);

    gltf.edit({{"/accessors/0/sparse/indices/bufferView", gltf.addView("\1\2\4")}});
    expectRefusal(gltf.write(), "/accessors/0/sparse/indices names element 4");
}

template <typename Component>
Numbers positionsStoredAs(const std::string& type, const std::string& normalized) {
    using Limits = std::numeric_limits<Component>;
    GltfSample gltf({{"/accessors/0/componentType", type},
                     {"/accessors/0/normalized", normalized},
                     {"/accessors/1/count", "3"}});
    std::vector<Component> stored(12);
    stored[0] = Limits::min();
    stored[1] = Limits::max();
    gltf.edit({{"/accessors/0/bufferView", gltf.addView(bytesOf(stored))}});
    return numbersOf(std::vector{gltf.load().world.meshes.at(0)->positions.at(0)});
}

TEST(GltfStorage, IntegersSpanTheirRange) {
    EXPECT_EQ(positionsStoredAs<int8_t>("5120", "true"), (Numbers{-1, 1, 0}));
    EXPECT_EQ(positionsStoredAs<uint8_t>("5121", "true"), (Numbers{0, 1, 0}));
    EXPECT_EQ(positionsStoredAs<int16_t>("5122", "true"), (Numbers{-1, 1, 0}));
    EXPECT_EQ(positionsStoredAs<uint16_t>("5123", "true"), (Numbers{0, 1, 0}));
    EXPECT_EQ(positionsStoredAs<int16_t>("5122", "false"), (Numbers{-32768, 32767, 0}));
}

TEST(GltfMeshes, StripsAndFansKeepTheirWinding) {
    GltfSample gltf({{"/accessors/1/count", "4"}, {kPrimitive + "/mode", "6"}});
    const auto triangles = [&](const std::vector<uint16_t>& indices) {
        gltf.edit({{"/accessors/1/bufferView", gltf.addView(bytesOf(indices))}});
        return numbersOf(gltf.load().world.meshes.at(0)->triangles);
    };
    EXPECT_EQ(triangles({0, 1, 2, 3}), (Numbers{1, 2, 0, 2, 3, 0}));
    gltf.edit({{kPrimitive + "/mode", "5"}});
    EXPECT_EQ(triangles({0, 1, 3, 2}), (Numbers{0, 1, 3, 1, 2, 3}));
}

TEST(GltfMeshes, PointsAndLinesAreIgnoredByName) {
    for (const auto& [mode, name] :
         Edits{{"0", "points"}, {"1", "lines"}, {"2", "lines"}, {"3", "lines"}}) {
        const importer::Imported imported = GltfSample({{kPrimitive + "/mode", mode}}).load();
        EXPECT_THAT(imported.ignored, isOneLineWith(name));
        EXPECT_THAT(imported.warnings, isOneLineWith("no triangles"));
    }
}

TEST(GltfMeshes, ColoursOfThreeComponentsAreOpaque) {
    GltfSample gltf;
    gltf.addAttribute("COLOR_0", Numbers(12, 0.25f));
    EXPECT_EQ(gltf.load().world.meshes.at(0)->colors.at(3), glm::vec4(0.25, 0.25, 0.25, 1));
    gltf.addAttribute("COLOR_0", Numbers(16, 0.5f));
    EXPECT_EQ(gltf.load().world.meshes.at(0)->colors.at(3), glm::vec4(0.5));
}

TEST(GltfMeshes, ValuesThatAreNotFiniteAreSurvived) {
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    GltfSample gltf;
    gltf.addAttribute("POSITION", {0, 0, 0, 1, 0, 0, 1, 1, 0, kNan, 1, 0});
    gltf.addAttribute("NORMAL", {kNan, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 1});
    const importer::Imported imported = gltf.load();
    EXPECT_EQ(placedTriangles(imported), (Numbers{0, 0, 0, 1, 0, 0, 1, 1, 0}));
    EXPECT_EQ(numbersOf(imported.world.meshes.at(0)->normals),
              (Numbers{0, 0, 0, 0, 0, 0, 0, 0, 1}));
    EXPECT_THAT(imported.warnings, isOneLineWith("loses 1 of its triangles"));
}

TEST(GltfNodes, ScaleThenRotationThenTranslationThenParent) {
    const GltfSample gltf({{"/accessors/1/count", "3"}, {"/nodes", R"([
        {"children": [1], "matrix": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},
        {"mesh": 0, "scale": [2,3,1], "rotation": [0,0,0.70710678,0.70710678],
         "translation": [1,0,0]}])"}});
    EXPECT_THAT(placedTriangles(gltf.load()), areNear({-1, 0, 5, -1, 2, 5, 2, 2, 5}));
}

TEST(GltfNodes, AChainMayBeDeeperThanTheStack) {
    constexpr int kDepth = 50000;
    std::string nodes = "[";
    for (int i = 1; i <= kDepth; ++i) {
        nodes += R"({"translation": [0,0,1], "children": [)" + std::to_string(i) + "]},";
    }
    const GltfSample gltf({{"/nodes", nodes + R"({"mesh": 0}])"}});
    EXPECT_EQ(placedTriangles(gltf.load()).at(2), kDepth);
}

TEST(GltfNodes, TheSceneIsTheUsersElseTheFilesElseTheFirst) {
    GltfSample gltf(
        {{"/nodes/1", R"({"mesh": 0})"}, {"/scenes/1", R"({"nodes": [0, 1]})"}, {"/scene", "1"}});
    const importer::Imported imported = gltf.load();
    EXPECT_EQ(imported.sceneCount, 2u);
    EXPECT_EQ(imported.world.instances.size(), 2u);
    EXPECT_EQ(imported.world.meshes.size(), 1u);
    EXPECT_EQ(gltf.load({.sceneIndex = 0}).world.instances.size(), 1u);
    EXPECT_THAT([&] { gltf.load({.sceneIndex = 2}); },
                isRefused(ErrorCode::InvalidArgument, "no scene 2; the file has 2"));

    gltf.edit({{"/scene", "null"}});
    EXPECT_EQ(gltf.load().world.instances.size(), 1u);
    gltf.edit({{"/scenes", "null"}});
    EXPECT_EQ(gltf.load().world.instances.size(), 2u);
}

TEST(GltfCameras, LookDownTheirNodesNegativeZAtAnyScale) {
    const GltfSample gltf({{"/scenes/0/nodes", "[0, 1, 2, 3]"},
                           {"/nodes/1", R"({"camera": 1, "name": "plan"})"},
                           {"/nodes/2", R"({"camera": 0, "translation": [1,2,3], "scale": [9,9,9],
                                            "rotation": [0,0.70710678,0,0.70710678]})"},
                           {"/nodes/3", R"({"camera": 0, "scale": [0,0,0]})"},
                           {"/cameras", R"([
        {"name": "side", "type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 1.5}},
        {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 2}}])"}});
    const importer::Imported imported = gltf.load();
    ASSERT_EQ(imported.world.cameras.size(), 2u);
    const Camera& side = imported.world.cameras[0];
    EXPECT_EQ(side.name, "side");
    EXPECT_EQ(side.eye, (Vector3{1, 2, 3}));
    EXPECT_THAT(Numbers(side.target.begin(), side.target.end()), areNear({0, 2, 3}));
    EXPECT_THAT(Numbers(side.up.begin(), side.up.end()), areNear({0, 1, 0}));
    EXPECT_NEAR(side.fovDegrees, 28.64789, 1e-5);
    EXPECT_EQ(side.aspectRatio, 1.5);

    const Camera& plan = imported.world.cameras[1];
    EXPECT_EQ(plan.name, "plan");
    EXPECT_EQ(plan.orthographicHeight, 4.0);
    EXPECT_EQ(plan.aspectRatio, 2.0);
    EXPECT_THAT(imported.warnings, isOneLineWith("/nodes/3 gives it no direction"));
}

TEST(GltfGeometry, WholeColoursAreFractionsOfTheirRange) {
    const auto firstColor = [](auto value, int componentType, const std::string& type) {
        GltfSample gltf;
        const std::string members = R"("count": 4, "type": ")" + type + R"(", "componentType": )" +
                                    std::to_string(componentType);
        gltf.edit({{kPrimitive + "/attributes/COLOR_0",
                    gltf.addAccessor(bytesOf(std::vector(16, value)), members)}});
        return numbersOf(std::vector{gltf.load().world.meshes.at(0)->colors.at(0)});
    };
    EXPECT_THAT(firstColor(uint8_t{51}, 5121, "VEC4"), areNear({0.2, 0.2, 0.2, 0.2}));
    EXPECT_THAT(firstColor(uint16_t{13107}, 5123, "VEC3"), areNear({0.2, 0.2, 0.2, 1}));
    EXPECT_THAT(firstColor(51.0f, 5126, "VEC3"), areNear({0.2, 0.2, 0.2, 1}));
    EXPECT_THAT(firstColor(1.0f, 5126, "VEC3"), areNear({1, 1, 1, 1}));
}

TEST(GltfGeometry, ACameraKeepsItsNearPlaneAndTheFileItsGenerator) {
    const importer::Imported imported =
        GltfSample({{"/asset/generator", R"("a program")"},
                    {"/nodes/0/camera", "0"},
                    {"/cameras/0",
                     R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}})"}})
            .load();
    EXPECT_EQ(imported.world.cameras.at(0).nearPlane, 0.5);
    EXPECT_EQ(imported.generator, "a program");
}

}  // namespace
}  // namespace raypool::test
