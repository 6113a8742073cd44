#include <fmt/core.h>

#include <cmath>
#include <glm/trigonometric.hpp>

#include "import/poses.hpp"

namespace raypool::test {
namespace {

TEST_F(Poses, EachInterpolationFollowsItsEquation) {
    animate(0, "translation", "LINEAR", {0, 0, 1, 0, 0, 5});
    EXPECT_THAT(tip(), areNear({1, 1, 0}));
    for (const auto& [seconds, z] : {std::pair{-1.0, 1.0f}, {1.5, 2}, {3, 5}, {9, 5}}) {
        EXPECT_THAT(tip({.atSeconds = seconds}), areNear({1, 1, z}));
    }
    animate(0, "scale", "STEP", {2, 3, 1, 4, 5, 1});
    EXPECT_THAT(tip({.atSeconds = 2.99}), areNear({2, 3, 0}));
    EXPECT_THAT(tip({.atSeconds = 3}), areNear({4, 5, 0}));

    // z = t³ has the values 1 and 27, and the slopes 3 and 27.
    animate(0, "translation", "CUBICSPLINE",
            {9, 9, 9, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 9, 9, 9});
    EXPECT_THAT(tip({.atSeconds = 1.5}), areNear({1, 1, 3.375}));

    // A third of the short way to 135 degrees, though the key is negated.
    const float half = glm::radians(67.5f);
    animate(0, "rotation", "LINEAR", {0, 0, 0, 1, 0, 0, -std::sin(half), -std::cos(half)});
    EXPECT_THAT(tip({.atSeconds = 1 + 2.0 / 3}), areNear({0, 2 * kHalfRoot, 0}));
}

TEST_F(Poses, MorphWeightsAreTheClipsElseTheNodesElseTheMeshes) {
    gltf.edit({{kPrimitive + "/targets/0/POSITION", floats(Numbers(12, 1), "VEC3", 3)}});
    EXPECT_THAT(tip(), areNear({1, 1, 0}));
    gltf.edit({{"/meshes/0/weights", "[2]"}, {"/nodes/1/mesh", "0"}, {"/scenes/0/nodes/1", "1"}});
    EXPECT_THAT(tip(), areNear({3, 3, 2}));
    EXPECT_EQ(load().info().meshes, 1u);
    gltf.edit({{"/nodes/0/weights", "[-1]"}});
    EXPECT_THAT(tip(), areNear({0, 0, -1}));
    animate(0, "weights", "LINEAR", {0, 1});
    EXPECT_THAT(tip({.atSeconds = 2}), areNear({1.5, 1.5, 0.5}));
    EXPECT_EQ(load({.atSeconds = 2}).info().boundsMax[2], 2) << "the other node must not move";
}

TEST_F(Poses, JointsAlonePlaceASkinnedMesh) {
    addSkin();
    EXPECT_THAT(tip(), areNear({1, 1, 1}));
    const Numbers binds{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,
                        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1};
    gltf.edit({{"/skins/0/inverseBindMatrices", floats(binds, "MAT4", 16)}});
    EXPECT_THAT(tip(), areNear({1, 1, 0}));

    gltf.addAttribute("NORMAL", numbersOf(std::vector(4, glm::vec3(kHalfRoot, 0, kHalfRoot))));
    animate(1, "scale", "STEP", {-0.75, 1, 1, 1, 1, 1});
    const scene::Mesh mirrored = *load({.animation = "Walk"}).data().posedWorld().meshes.at(0);
    EXPECT_THAT(numbersOf(std::vector{mirrored.normals.at(0)}), areNear({-0.8, 0, 0.6}));
    EXPECT_EQ(mirrored.triangles.at(0), glm::uvec3(0, 2, 1));
}

TEST_F(Poses, LampsAreReadAndFollowTheirNodesAsCamerasDo) {
    gltf.edit({{kLamps + "/lights/0", R"({"type": "spot", "color": [1, 0.5, 0], "intensity": 4,
                   "range": 7, "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}})"},
               {"/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1}})"},
               {"/nodes/0/children", "[1]"},
               {"/nodes/1", R"({"camera": 0, "translation": [0, 0, 2], "scale": [3, 3, 3]})"},
               {"/nodes/1" + kLamps + "/light", "0"}});
    animate(0, "rotation", "STEP", {0, kHalfRoot, 0, kHalfRoot, 0, 0, 0, 1});
    const Scene scene = load({.animation = "0", .lightScale = 2});
    const scene::PunctualLight& lamp = scene.data().posedWorld().lights.at(0);
    EXPECT_EQ(lamp.kind, scene::LightKind::Spot);
    EXPECT_THAT(numbersOf<glm::vec3>({lamp.intensity, lamp.position, lamp.direction}),
                areNear({8, 4, 0, 2, 0, 0, -1, 0, 0}));
    EXPECT_EQ((Numbers{lamp.range.value_or(0), lamp.innerConeRadians, lamp.outerConeRadians}),
              (Numbers{7, 0.25, 0.5}));
    EXPECT_NEAR(scene.info().cameras.at(0).eye[0], 2, 1e-6);
    EXPECT_NEAR(scene.info().cameras.at(0).target[0], 1, 1e-6);
    EXPECT_EQ(load({.clayAlbedo = 0.5f}).info().lamps, 1u);
    EXPECT_EQ(scene.with({.sceneLights = false}).info().lamps, 0u);
    EXPECT_EQ(scene.with({.sceneLights = false, .suns = {{}}}).info().lamps, 1u);
}

TEST_F(Poses, CopiesShareTheirMeshAndAreEachAnObject) {
    const std::string copies = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
    gltf.edit({{copies + "/TRANSLATION", floats({0, 0, 1, 0, 0, 2}, "VEC3", 3)},
               {copies + "/ROTATION", floats({0, 0, 1, 0, 0, 0, 0, 1}, "VEC4", 4)},
               {copies + "/SCALE", floats({3, -1, 1, 1, 1, 1}, "VEC3", 3)},
               {"/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "indices": 1})"},
               {"/nodes/0/scale", "[1, 1, 5]"},
               {"/nodes/1/mesh", "0"},
               {"/scenes/0/nodes", "[1, 0]"}});
    EXPECT_THAT(tip(), areNear({-3, 1, 5}));
    const scene::World world = gltf.load().world;
    EXPECT_EQ(world.meshes.size(), 2u);
    std::vector<uint32_t> objects;
    objects.reserve(world.instances.size());
    for (const scene::Instance& instance : world.instances) objects.push_back(instance.object);
    EXPECT_THAT(objects, testing::ElementsAre(0, 0, 1, 1, 2, 2));

    animate(0, "translation", "STEP", {1, 0, 0, 0, 0, 0});
    EXPECT_THAT(tip({.atSeconds = 0}), areNear({-2, 1, 5}));
    gltf.edit({{"/accessors/2/count", "3e6"}});
    expectRefusal(gltf.write(), copies + "/ROTATION has 2 values");
    gltf.edit({{copies, R"({"SCALE": 2})"}});
    expectRefusal(gltf.write(), "/nodes/0 takes the scene past the limit of 4194304 instances");
}

TEST_F(Poses, TheUpAxisAndTheUnitsMoveMeshesSkinsCamerasAndLights) {
    addSkin();
    animate(2, "translation", "LINEAR", {0, 0, 0, 800, 0, 200});
    gltf.edit(
        {{"/nodes/3", R"({"camera": 0, "translation": [0, 0, 500]})"},
         {"/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 10}})"},
         {"/nodes/3" + kLamps + "/light", "0"},
         {"/scenes/0/nodes", "[0, 1, 3]"},
         {kLamps + "/lights/0", R"({"type": "spot", "spot": {}, "intensity": 10000})"}});
    LoadOptions meant{.atSeconds = 3, .modelUp = UpAxis::Z, .units = Units::Centimetres};
    EXPECT_THAT(tip({.atSeconds = 3}), areNear({401, 1, 100}));
    EXPECT_THAT(tip(meant), areNear({4.01, 1, -0.01}));
    EXPECT_EQ(placed(load().with(meant)), placed(load(meant)));

    const Scene scene = load(meant);
    const Camera& camera = scene.cameras().at(0);
    EXPECT_EQ(camera.eye, (Vector3{0, 5, 0}));
    EXPECT_EQ(camera.up, (Vector3{0, 0, -1}));
    EXPECT_DOUBLE_EQ(camera.nearPlane, 0.1);
    const scene::PunctualLight& light = scene.data().world().lights.at(0);
    EXPECT_THAT(numbersOf(std::vector{glm::vec3(light.position), light.direction, light.intensity}),
                areNear({0, 5, 0, 0, -1, 0, 1, 1, 1}));

    // At rest the quad spans (1, 1, 1) inches.
    meant = {.normalize = Normalize::Cube, .modelUp = UpAxis::Z, .units = Units::Inches};
    EXPECT_THAT(tip(meant), areNear({0.5, 0.5, -0.5}));
    EXPECT_DOUBLE_EQ(load(meant).info().normalizeScale, 1 / 0.0254);
}

TEST_F(Poses, WithGivesWhatLoadingAgainWouldAndReadsNothing) {
    addSkin();
    animate(2, "translation", "LINEAR", {0, 0, 0, 8, 0, 0});
    gltf.addAttribute("NORMAL", numbersOf(std::vector(4, glm::vec3(0, 0, 1))));
    gltf.addAttribute("TEXCOORD_1", {0, 1, 1, 1, 1, 0, 0, 0});
    gltf.edit({{"/extensions/KHR_materials_variants/variants", R"([{"name": "a"}, {"name": "b"}])"},
               {kPrimitive + "/extensions/KHR_materials_variants/mappings",
                R"([{"material": 0, "variants": [1]}])"},
               {"/materials/0", R"({"emissiveFactor": [1, 1, 1],
                                    "normalTexture": {"index": 0, "texCoord": 1}})"},
               {"/textures/0/source", "0"},
               {"/images/0/uri", '"' + dataUriOf(pngOf({128, 128, 255, 255})) + '"'}});
    const std::vector<LoadOptions> choices{
        {.variant = "a"},
        {.variant = "b", .atSeconds = 3, .normalize = Normalize::Cube, .areaLights = {{}}},
        {.flatShading = true, .variant = "b", .sceneLights = false, .spinDegrees = 30},
    };
    std::vector<Scene> scenes;
    scenes.reserve(choices.size());
    for (const LoadOptions& options : choices) scenes.push_back(load(options));
    std::filesystem::remove(gltf.write());
    EXPECT_EQ(scenes[0].info().emissiveTriangles + scenes[2].info().emissiveTriangles, 0u);
    EXPECT_EQ(scenes[1].info().emissiveTriangles, 4u);
    EXPECT_EQ(scenes[1].info().normalizeScale, 1) << "the rest pose's";
    EXPECT_EQ(scenes[1].info().normalizeOffset, (Vector3{-0.5, -0.5, -0.5}));
    EXPECT_FALSE(scenes[1].data().posedWorld().meshes[0]->tangents.empty());

    for (const Scene& from : scenes) {
        for (size_t to = 0; to < choices.size(); ++to) {
            const Scene changed = from.with(choices[to]);
            const scene::Mesh& mesh = *changed.data().posedWorld().meshes.at(0);
            const scene::Mesh& expected = *scenes[to].data().posedWorld().meshes.at(0);
            EXPECT_EQ(placed(changed), placed(scenes[to]));
            EXPECT_TRUE(mesh.normals == expected.normals && mesh.tangents == expected.tangents);
            EXPECT_EQ(changed.data().world().instances.at(0).material,
                      scenes[to].data().world().instances.at(0).material);
            EXPECT_EQ(changed.info().emissiveTriangles, scenes[to].info().emissiveTriangles);
        }
    }
    const auto expectRefused = [&](const LoadOptions& options, const std::string& words) {
        EXPECT_THAT([&] { scenes[0].with(options); }, isRefused(ErrorCode::InvalidArgument, words));
    };
    expectRefused({.variant = "c"},
                  R"(scene.gltf: there is no variant "c"; the file has "a", "b")");
    expectRefused({.animation = "1"}, R"(no animation "1"; the file has 0 "Walk")");
    expectRefused({.animation = ""}, "no animation");
    EXPECT_THAT([&] { load({.clayAlbedo = 1.0f}).with({}); },
                isRefused(ErrorCode::InvalidArgument, "loaded again"));
    expectRefused({.confine = true}, "loaded again");
    expectRefused({.atSeconds = NAN}, "‹at›");
    expectRefused({.lightScale = -1}, "‹light-scale›");
    expectRefused({.suns = {{0, 91}}}, "ELEVATION");
    expectRefused({.areaLights = {{.size = 0}}}, "SIZE");
}

TEST_F(Poses, FlatShadingCanBeUndone) {
    gltf.addAttribute("NORMAL", numbersOf(std::vector(4, glm::vec3(0, 0, 1))));
    const Scene flat = load({.flatShading = true});
    EXPECT_TRUE(flat.data().posedWorld().meshes.at(0)->normals.empty());
    EXPECT_EQ(flat.with({}).data().posedWorld().meshes.at(0)->normals.size(), 4u);
}

TEST_F(Poses, FaultsNameTheirPlace) {
    const std::string sampler = "/animations/0/samplers/0";
    const std::string falling = floats({3, 1}, "SCALAR", 1);
    const std::string endless = floats({1, INFINITY}, "SCALAR", 1);
    const std::string huge = gltf.addAccessor("", R"("type": "SCALAR", "componentType": 5126,
                                                     "count": 4e9)");
    gltf.edit({{"/accessors/" + huge + "/bufferView", "null"}});
    for (const auto& [pointer, value, words] : std::vector<std::array<std::string, 3>>{
             {"/skins/0/joints", "[1]", "JOINTS_0 gives vertex 2 joint 1, but the skin has only 1"},
             {"/skins/0/joints", "[1, 7]", "/skins/0/joints/1 is 7"},
             {"/skins/0/joints", "[]", "/skins/0 has no joints"},
             {kPrimitive + "/attributes/WEIGHTS_0", "null", "/attributes/WEIGHTS_0 is missing"},
             {sampler + "/input", falling, sampler + "/input has times that fall"},
             {sampler + "/input", endless, sampler + "/input has a value that is not finite"},
             {sampler + "/input", huge, sampler + "/input makes the file expand past the limit"},
             {sampler + "/interpolation", R"("CUBICSPLINE")", "has 6 numbers, but 2 keys need 18"},
             {"/nodes/0" + kLamps + "/light", "0", kLamps + "/lights/0 does not exist"},
             {kPrimitive + "/extensions/KHR_materials_variants/mappings",
              R"([{"material": 0, "variants": [4]}])", "/mappings/0/"}}) {
        addSkin();
        animate(1, "scale", "STEP", Numbers(6, 1));
        gltf.edit({{pointer, value}});
        expectRefusal(gltf.write(), words);
    }
}

}  // namespace
}  // namespace raypool::test
