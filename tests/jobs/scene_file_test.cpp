// What only the library offers of scene files. tests/python has the format itself.
#include "core/scratch.hpp"
#include "raypool/raypool.hpp"

namespace raypool {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SceneFiles : public testing::Test {
protected:
    // One triangle in each node, and the nodes take the materials in turn.
    std::filesystem::path exportModel(const std::string& nodes, float roughness = 1) const {
        const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
        folder.write("model.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
        const std::string material =
            R"({"name": "Paint", "pbrMetallicRoughness": {"roughnessFactor": )" +
            std::to_string(roughness) + "}}";
        return folder.write("model.gltf", R"({"asset": {"version": "2.0"},
            "buffers": [{"uri": "model.bin", "byteLength": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
            "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0}}]},
                       {"primitives": [{"material": 1, "attributes": {"POSITION": 0}}]}],
            "materials": [)" + material + "," +
                                              material + R"(], "nodes": [)" + nodes + "]}");
    }

    Scene savedAndLoaded(const Scene& scene) const {
        scene.save(folder / "scene.toml");
        return Scene::load(folder / "scene.toml");
    }

    static Scene reloaded(const Scene& scene) { return reloadScenes({&scene, 1}).at(0); }

    test::Scratch folder;
    const std::string legs = R"({"name": "Leg", "mesh": 0},
        {"name": "Leg", "mesh": 1, "translation": [2, 0, 0], "rotation": [0, 0.6, 0, 0.8]},
        {"name": "Top", "mesh": 0, "translation": [0, 3, 0]})";
};

TEST_F(SceneFiles, OneOfTwoNamesakesIsPickedMovedAndSaved) {
    Scene scene;
    const Asset table = Asset::load(exportModel(legs), {.units = Units::Centimetres});
    const ObjectId object = scene.add(table, {transformOf({0, 0, 1}, {}, {100, 100, 100})});
    const SceneRay ray{{2.1, 0.1, 5}, {0, 0, -1}};
    const SceneHit hit = castRays(scene, {&ray, 1}, {.asCamera = true}).at(0).value();
    EXPECT_EQ(hit.object, object);
    EXPECT_EQ(hit.node, 1);
    const SceneRay fromBehind{{2.1, 0.1, -5}, {0, 0, 1}};
    EXPECT_TRUE(castRays(scene, {&fromBehind, 1}).at(0).value().isBack);
    EXPECT_FALSE(castRays(scene, {&fromBehind, 1}, {.asCamera = true}).at(0));

    const double left = boundsOf(scene, object, 1).value().min[0];
    const Transform moved = transformOf({5, 0, 0}) * scene.node(object, 1).worldTransform;
    scene.changeNode(object, 1, {.worldTransform = moved});
    EXPECT_NEAR(boundsOf(scene, object, 1).value().min[0], left + 5, 1e-9);
    Material dull = scene.material(hit.material);
    dull.metallic = 0.25f;
    scene.changeMaterial(hit.material, dull);
    scene.setMaterial(object, 2, Material{.name = "Paint", .metallic = 0.5f});

    for (const Scene& again : {savedAndLoaded(scene), reloaded(scene)}) {
        std::vector<float> metallic;
        for (const NodeInfo& node : again.nodes(object)) {
            EXPECT_EQ(node.transform, scene.node(object, node.index).transform);
            metallic.push_back(again.material(node.materials.at(0)).metallic);
        }
        EXPECT_THAT(metallic, ElementsAre(1, 0.25f, 0.5f));
        EXPECT_TRUE(again.info().warnings.empty());
    }
}

TEST_F(SceneFiles, EditsFollowTheirNamesThroughExports) {
    Scene scene = Scene::load(exportModel(legs));
    EXPECT_FALSE(scene.isEdited());
    EXPECT_FALSE(savedAndLoaded(scene).isEdited());
    scene.setTransform(ObjectId{3}, transformOf({0, 4, 0}));
    scene.setVisible(ObjectId{2}, false);
    Material red = scene.material(MaterialId{1});
    red.baseColor = {1, 0, 0};
    scene.changeMaterial(MaterialId{1}, red);
    EXPECT_TRUE(scene.isEdited());

    exportModel(R"({"name": "Top", "mesh": 0, "translation": [0, 7, 0]})", 0.5f);
    scene = reloaded(scene);
    EXPECT_EQ(scene.object(ObjectId{1}).transform, transformOf({0, 8, 0}));
    EXPECT_EQ(scene.material(MaterialId{1}).baseColor, red.baseColor);
    EXPECT_EQ(scene.material(MaterialId{1}).roughness, 0.5f) << "what was not edited follows";
    EXPECT_THAT(scene.info().warnings, ElementsAre(HasSubstr("\"Leg\" of index 1")));

    scene = savedAndLoaded(scene);
    exportModel(legs);
    scene = reloaded(scene);
    EXPECT_TRUE(scene.object(ObjectId{1}).visible);
    EXPECT_FALSE(scene.object(ObjectId{2}).visible);
    EXPECT_TRUE(scene.info().warnings.empty());
}

TEST_F(SceneFiles, AnEditOfOneNamesakeNeverSpreadsToBoth) {
    Scene scene = Scene::load(exportModel(legs));
    scene.setVisible(ObjectId{1}, false);
    exportModel(R"({"name": "Leg", "mesh": 0})");
    scene = savedAndLoaded(reloaded(scene));
    exportModel(legs);
    scene = reloaded(scene);
    EXPECT_FALSE(scene.object(ObjectId{1}).visible);
    EXPECT_TRUE(scene.object(ObjectId{2}).visible);
}

TEST_F(SceneFiles, AViewOfAnotherKindIsSavedBesideACalibratedCamera) {
    const Camera calibrated{.intrinsics = Intrinsics{64, 48, 50, 50, 30, 20}};
    Scene scene = Scene::load(exportModel(legs));
    for (const Camera& camera :
         {calibrated, Camera{.orthographicHeight = 2}, Camera{.orthographicHeight = 3}}) {
        saveScene(folder / "scene.toml", scene, {}, {.camera = camera});
        scene = Scene::load(folder / "scene.toml");
    }
    ASSERT_EQ(scene.cameras().size(), 2);
    EXPECT_EQ(scene.cameras()[0].orthographicHeight, 3);
    EXPECT_EQ(scene.cameras()[1].intrinsics, calibrated.intrinsics);
}

TEST_F(SceneFiles, AViewOfTheFirstReleaseIsOne) {
    const auto view = std::filesystem::path(RAYPOOL_SOURCE_DIR) /
                      "tests/cli/fixtures/renders-0.1/export-001.toml";
    std::vector<std::vector<float>> pictures;
    for (Job job : {Job{.input = view}, Job{.config = view}}) {
        job.device = "reference";
        job.output = folder / "a.png";
        job.set("size", "8x6");
        job.set("spp", "2");
        applyConfig(job);
        pictures.push_back(runRender(job).pictures.at(0).rgba);
    }
    EXPECT_EQ(pictures[0], pictures[1]);
}

TEST_F(SceneFiles, AFileKeepsTheSettingsOfOtherCommands) {
    exportModel(legs);
    const auto path = folder.write("scene.toml",
                                   "input = 'model.gltf'\nspp = 3\ntime = 5\n"
                                   "output = 'shot.exr'\n[batch]\nspp = 7\nframes = '0:3'");
    Scene::load(path).save(path);
    for (const auto& [kind, spp] : {std::pair(JobKind::View, "3"), {JobKind::Batch, "7"}}) {
        Job job{.input = path};
        applySceneFile(job, kind);
        EXPECT_EQ(job.text("spp"), spp);
        EXPECT_EQ(job.budget.seconds, 5);
        EXPECT_EQ(job.rig.frames.has_value(), kind == JobKind::Batch);
        EXPECT_EQ(job.output, kind == JobKind::Batch ? "" : folder / "shot.exr");
    }
    EXPECT_THAT([&] { saveScene(path, Scene(), {}, {.replace = false}); },
                test::isRefused(ErrorCode::CannotWrite, "exists"));
    EXPECT_TRUE(savedAndLoaded(Scene()).objects().empty());
}

}  // namespace
}  // namespace raypool
