// Scenes that are built and edited through the public API.
#include <functional>
#include <future>

#include "import/poses.hpp"

namespace raypool::test {
namespace {

using testing::ElementsAre;

const std::vector<uint32_t> kQuadCorners{0, 1, 2, 0, 2, 3};

Mesh unitQuad() {
    return Mesh({.positions = kQuadPositions, .triangles = kQuadCorners});
}

std::vector<uint32_t> shownIds(const Scene& scene) {
    std::vector<uint32_t> ids;
    for (const scene::Instance& instance : scene.data().world().instances)
        ids.push_back(instance.object + 1);
    return ids;
}

void expectBadArgument(const std::function<void()>& call, const std::string& words) {
    EXPECT_THAT(call, isRefused(ErrorCode::InvalidArgument, words));
}

class Objects : public Poses {
protected:
    Objects() {
        gltf.edit({{"/nodes", R"([{"mesh": 0, "name": "Seat"},
                                  {"mesh": 0, "name": "Back", "translation": [0, 0, 2]}])"},
                   {"/scenes/0/nodes", "[0, 1]"},
                   {kPrimitive + "/material", "0"},
                   {"/materials",
                    R"([{"name": "Fabric", "emissiveFactor": [1, 1, 1]}, {"name": "Spare"}])"}});
    }
};

TEST(Transform, ScalesThenTurnsAboutXYAndZThenMoves) {
    const Transform whole = transformOf({1, 2, 3}, {90, 90, 0}, {2, 3, 4});
    Numbers rows;
    for (const auto& row : (transformOf({10, 0, 0}) * whole).rows)
        rows.insert(rows.end(), row.begin(), row.end());
    EXPECT_THAT(rows, areNear({0, 3, 0, 11, 0, 0, -4, 2, -2, 0, 0, 3, 0, 0, 0, 1}));
}

TEST(Arrays, FaultsNameTheirArgument) {
    const Numbers three{0, 0, 1};
    const Numbers twos(12, 2);
    const Numbers missing(8, NAN);
    const std::vector<uint32_t> far{0, 1, 2, 0, 2, 4};
    const std::pair<std::function<void(MeshArrays&)>, std::string> faults[] = {
        {[](MeshArrays& a) { a.positions = a.positions.first(11); }, "positions has 11 numbers"},
        {[](MeshArrays& a) { a.triangles = {}; }, "triangles has 0 numbers"},
        {[&](MeshArrays& a) { a.triangles = far; }, "triangles uses vertex 4 in triangle 1"},
        {[&](MeshArrays& a) { a.normals = three; },
         "normals has 3 numbers, but 4 vertices need 12"},
        {[&](MeshArrays& a) { a.secondUvs = missing; },
         "secondUvs has a number that is not finite"},
        {[&](MeshArrays& a) { a.colors = twos; }, "colors has a number outside"},
        {[&](MeshArrays& a) { a.tangents = twos; }, "tangents needs normals"},
    };
    for (const auto& fault : faults) {
        MeshArrays arrays{.positions = kQuadPositions, .triangles = kQuadCorners};
        fault.first(arrays);
        expectBadArgument([&] { return Mesh(arrays); }, fault.second);
    }
    expectBadArgument([] { return Texture(0, 1, 1, Texels{}); }, "width and height are 0x1");
    expectBadArgument([] { return Texture(1, 1, 5, Texels(5)); }, "channels is 5");
    expectBadArgument([] { return Texture(2, 2, 3, Texels(11)); }, "texels has 11 numbers");
}

TEST(Arrays, TexelsAreWidenedAndAMaterialComesBackWhole) {
    const Scratch folder;
    const TextureMap map{.texture = Texture(1, 1, 2, Texels{7, 9}),
                         .uvSet = 1,
                         .transform = {{{1, 2, 3}, {4, 5, 6}}},
                         .wrapV = Wrap::Mirror};
    Scene scene;
    const ObjectId quad = scene.add(
        unitQuad(),
        {.baseColor = {0.25, 0.5, 1},
         .alpha = 0.75,
         .thickestFilmNm = 500,
         .emissionTexture = TextureMap{Texture(1, 1, 3, Texels{1, 2, 3})},
         .sheenColorTexture = TextureMap{Texture::load(folder.write("a.png", pngOf({4, 5, 6, 7})))},
         .filmThicknessTexture = map});
    const MaterialId id = scene.object(quad).materials.at(0);
    const scene::Bitmap* first = scene.data().world().bitmaps.at(0).get();
    scene.changeMaterial(id, scene.material(id));

    const scene::World& world = scene.data().world();
    const scene::Material& own = world.materials.at(0);
    const auto texels = [&](const auto& use) { return world.bitmaps.at(use.value().bitmap)->rgba; };
    EXPECT_EQ(world.bitmaps.at(0).get(), first);
    EXPECT_TRUE(own.baseColor == glm::vec4(0.25, 0.5, 1, 0.75) && own.thickestFilmNm == 500);
    EXPECT_EQ(texels(own.emissionTexture), (Texels{1, 2, 3, 255}));
    EXPECT_EQ(texels(own.sheenColorTexture), (Texels{4, 5, 6, 7}));
    EXPECT_EQ(texels(own.filmThicknessTexture), (Texels{7, 7, 7, 9}));
    const scene::Texture use = own.filmThicknessTexture.value_or(scene::Texture{});
    EXPECT_EQ(use.textureFromUv * glm::vec3(1, 10, 1), glm::vec2(24, 60));
    EXPECT_TRUE(use.uvSet == 1 && use.wrapU == Wrap::Repeat && use.wrapV == Wrap::Mirror);
}

TEST_F(Objects, IdsAreStableAndNeverGivenTwice) {
    const Asset chair = Asset::load(gltf.write());
    Scene scene = load({.areaLights = {{}}});
    const ObjectId whole = scene.add(chair, {.name = "left"});
    const ObjectId parted = scene.add(chair, {.category = "chair", .parts = true});
    EXPECT_THAT(shownIds(scene), ElementsAre(1, 2, 3, 4, 4, 5, 6));
    EXPECT_THAT(scene.findObjects("Back"), ElementsAre(ObjectId{2}, ObjectId{6}));
    EXPECT_THAT(scene.findObjects("left"), ElementsAre(whole));
    EXPECT_EQ(scene.object(ObjectId{6}).whole, parted);
    EXPECT_EQ(scene.object(ObjectId{6}).category, "chair");
    EXPECT_EQ(scene.data().world().meshes.size(), 3u);

    scene.remove(whole);
    scene.remove(ObjectId{1});
    scene.setVisible(ObjectId{5}, false);
    scene.add(unitQuad());
    EXPECT_THAT(shownIds(scene.with({.areaLights = {{}, {}}})), ElementsAre(2, 3, 9, 6, 8));
    EXPECT_EQ(scene.objects().size(), 5u);
    expectBadArgument([&] { scene.setVisible(whole, true); }, "object 4 was removed");
    expectBadArgument([&] { scene.remove(ObjectId{1}); }, "object 1 was removed");
    expectBadArgument([&] { scene.object(ObjectId{3}); }, "area light");
    expectBadArgument([&] { scene.object(ObjectId{9}); }, "no object 9");
    expectBadArgument([&] { scene.object({}); }, "no object 0");
}

TEST_F(Objects, AnEditChangesOneCopyAndAFailedOneChangesNothing) {
    Scene scene = load();
    const ObjectId quad = scene.add(unitQuad());
    const Scene before = scene;
    scene.setTransform(quad, transformOf({9, 0, 0}));
    EXPECT_EQ(before.info().boundsMax[0], 1);
    EXPECT_EQ(scene.info().boundsMax[0], 10);
    EXPECT_EQ(scene.data().lineage(), before.data().lineage());
    EXPECT_NE(scene.data().lineage(), load().data().lineage());

    const Scene kept = scene;
    const Transform far = transformOf({2e9, 0, 0});
    Transform transposed;
    transposed.rows[3][0] = 1;
    expectBadArgument([&] { scene.setTransform(quad, far); }, "limit of a coordinate");
    expectBadArgument([&] { scene.setTransform(ObjectId{1}, far); }, "limit of a coordinate");
    expectBadArgument([&] { scene.setTransform(quad, transposed); }, "transform's last row");
    expectBadArgument(
        [&] {
            scene.add(unitQuad(), Material{}, {transformOf({NAN, 0, 0})});
        },
        "not finite");
    expectBadArgument([&] { scene.add(unitQuad(), MaterialId{77}); }, "no material 77");
    expectBadArgument([&] { scene.setMaterial(quad, {.roughness = 2}); }, "roughness");
    expectBadArgument([&] { scene.setPose(quad, {.animation = "Run"}); }, "no animation");
    expectBadArgument([&] { scene.changeNodes(quad, "Leg", {}); }, "no node \"Leg\"");
    expectBadArgument([&] { scene.add(Light{.intensity = -1}); }, "intensity");
    expectBadArgument([&] { scene.add(Light{.type = LightType::Sun, .position = {}}); }, "target");
    EXPECT_EQ(&scene.data(), &kept.data());
    expectBadArgument([] { Scene().with({.spinDegrees = 5}); }, "the scene has none");
    expectBadArgument([&] { Asset::load(gltf.write(), {.suns = {{}}}); }, "suns");
}

TEST_F(Objects, ThreadsShareASceneAndEditTheirOwnCopies) {
    animate(1, "translation", "LINEAR", {0, 0, 2, 0, 0, 6});
    const Scene shared = load();
    const auto work = [&](double seconds) {
        Scene own = shared.with({.flatShading = true, .atSeconds = seconds, .spinDegrees = 360});
        own.setVisible(ObjectId{1}, false);
        return own.info().boundsMin[2] - shared.info().boundsMax[2];
    };
    std::future<double> first = std::async(std::launch::async, work, 2);
    std::future<double> second = std::async(std::launch::async, work, 3);
    EXPECT_NEAR(first.get(), 2, 1e-12);
    EXPECT_NEAR(second.get(), 4, 1e-12);
}

TEST_F(Objects, NodesMoveWithinTheirFile) {
    animate(1, "translation", "LINEAR", {0, 0, 2, 0, 0, 6});
    Scene scene;
    const ObjectId chair = scene.add(Asset::load(gltf.write()), {transformOf({0, 0, 10})});
    scene.setPose(chair, {.atSeconds = 2});
    EXPECT_EQ(scene.info().boundsMax[2], 14);
    scene.changeNodes(chair, "Back", {.transform = transformOf({0, 0, 1})});
    EXPECT_EQ(scene.info().boundsMax[2], 11);
    scene.changeNodes(chair, "Seat", {.visible = false});
    EXPECT_EQ(scene.info().boundsMin[2], 11);

    Scene loaded = load({.normalize = Normalize::Cube});
    const ObjectInfo back = loaded.object(ObjectId{2});
    EXPECT_EQ(back.transform, transformOf({0, 0, 2}));
    EXPECT_EQ(back.worldTransform.rows[2][3], 0.5);
    loaded.setTransform(back.id, transformOf({0, 0, 2}) * back.transform);
    EXPECT_EQ(loaded.info().boundsMax[2], 1.5);
    EXPECT_EQ(loaded.with({}).info().boundsMax[2], 4);
}

TEST_F(Objects, AMaterialStaysAsLongAsSomethingHasIt) {
    const Asset chair = Asset::load(gltf.write());
    Scene scene;
    const ObjectId first = scene.add(chair);
    const ObjectId second = scene.add(chair, {.parts = true});
    const MaterialId fabric = scene.findMaterials("Fabric").at(0);
    EXPECT_EQ(scene.materials().size(), 2u);
    scene.changeMaterial(fabric, {.name = "Dull"});
    EXPECT_FALSE(scene.data().hasLights());

    const MaterialId paint = scene.setMaterial(ObjectId{2}, {.name = "Paint"});
    EXPECT_THAT(scene.object(second).materials, ElementsAre(fabric, paint));
    scene.setMaterial(second, paint);
    EXPECT_THAT(scene.object(second).materials, ElementsAre(paint));
    const ObjectId quad = scene.add(unitQuad(), fabric);
    scene.remove(first);
    scene.remove(second);
    ASSERT_EQ(scene.materials().size(), 1u);
    EXPECT_TRUE(scene.materials()[0].name == "Dull" && scene.materials()[0].label == 1);
    expectBadArgument([&] { scene.material(paint); }, "material 3 was removed");
    scene.remove(quad);
    EXPECT_TRUE(scene.materials().empty() && scene.data().world().meshes.empty());
}

TEST_F(Objects, OptionsReachOnlyTheMaterialsThatAreStillTheFiles) {
    Scene scene = load({.sceneLights = false});
    EXPECT_EQ(scene.material(MaterialId{1}).emission[0], 0);
    EXPECT_EQ(scene.with({}).material(MaterialId{1}).emission[0], 1);
    scene.changeMaterial(MaterialId{1}, {.emission = {5, 5, 5}});
    EXPECT_EQ(scene.with({}).material(MaterialId{1}).emission[0], 5);
}

TEST_F(Objects, LightsAreAddedChangedAndRemoved) {
    Scene scene;
    Light key{.type = LightType::Spot,
              .position = {0, 4, 0},
              .color = {1, 0.5, 0},
              .intensity = 6,
              .outerConeDegrees = 90,
              .name = "key"};
    const LightId id = scene.add(key);
    const scene::PunctualLight spot = scene.data().world().lights.at(0);
    EXPECT_EQ(spot.kind, scene::LightKind::Spot);
    EXPECT_THAT(numbersOf<glm::vec3>({spot.intensity, spot.position, spot.direction}),
                areNear({6, 3, 0, 0, 4, 0, 0, -1, 0}));
    scene.add(unitQuad());
    key.type = LightType::Area;
    key.size = {4, 2};
    key.up = {1, 1, 0};
    scene.changeLight(id, key);
    const scene::PunctualLight hidden = scene.data().world().lights.at(0);
    EXPECT_THAT(numbersOf<glm::vec3>({hidden.halfWidth, hidden.halfHeight, hidden.direction}),
                areNear({0, 0, -2, 1, 0, 0, 0, -1, 0}));
    EXPECT_TRUE(scene.data().hasLights() && scene.info().lamps == 0);
    EXPECT_THAT(shownIds(scene), ElementsAre(1));
    key.visible = true;
    scene.changeLight(id, key);
    EXPECT_TRUE(scene.info().lamps == 0 && scene.info().emissiveTriangles == 2);
    EXPECT_EQ(scene.info().boundsMax[1], 1);
    EXPECT_THAT(shownIds(scene), ElementsAre(1, scene.lights().at(0).label));
    EXPECT_THAT(scene.findLights("key"), ElementsAre(id));
    scene.remove(id);
    EXPECT_FALSE(scene.data().hasLights() || scene.data().hasAddedLights());
    expectBadArgument([&] { scene.light(id); }, "light 1 was removed");
}

}  // namespace
}  // namespace raypool::test
