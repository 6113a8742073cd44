#include <glm/ext/matrix_transform.hpp>

#include "apps/viewer/recent_files.hpp"
#include "raypool/options.hpp"
#include "raypool/run.hpp"
#include "viewer/viewing.hpp"

namespace raypool::viewer {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

// A square of side 1 that faces +Z, as an object with a material of the same name.
std::string tile(const std::string& name, double x, double z = 0) {
    return fmt::format(
        "o {0}\nusemtl {0}\nv {1} -.5 {3}\nv {2} -.5 {3}\nv {2} .5 {3}\nv {1} .5 {3}\nf -4 -3 -2 "
        "-1\n",
        name, x - 0.5, x + 0.5, z);
}

class Editing : public Viewing {
protected:
    Editing() {
        folder.write("tiles.mtl", "newmtl left\nKd 1 0 0\nnewmtl right\nKd 0 1 0\n");
        job.input = writeTiles(tile("left", -1) + tile("right", 1));
        useQuickestKernel();
    }

    std::filesystem::path writeTiles(const std::string& tiles, const char* name = "tiles.obj") {
        return folder.write(name, "mtllib tiles.mtl\n" + tiles);
    }

    glm::dvec2 placeOf(const glm::dvec3& point) {
        return Projection(session().frame().camera).placeOf(point).value();
    }

    // Returns the names of what is then selected.
    std::vector<std::string> click(const glm::dvec3& point, bool extends = false) {
        editor().click(placeOf(point), extends);
        await([&] { return !session().errands().isBusy(); });
        std::vector<std::string> names;
        for (const Part& part : editor().selection().parts)
            names.push_back(describe(session().scene(), part).name);
        return names;
    }

    void drag(const glm::dvec3& from, const glm::dvec3& to) {
        ASSERT_TRUE(editor().grab(placeOf(from)));
        editor().dragTo(placeOf((from + to) / 2.0), false);
        editor().dragTo(placeOf(to), false);
    }

    Vector3 cornerOf(const char* name) {
        return boundsOf(session().scene(), session().scene().findObjects(name).at(0)).value().min;
    }

    void recolour(const Color& colour) {
        const MaterialId id = editor().selection().material.value();
        Material material = session().scene().material(id);
        material.baseColor = colour;
        session().changeScene([&](Scene& scene) { scene.changeMaterial(id, material); });
        session().finishChange();
    }

    void expectRenderGivesTheWindow(const std::filesystem::path& file) {
        awaitRest();
        Job again{.input = file};
        applyConfig(again);
        again.output.clear();
        EXPECT_EQ(runRender(again).pictures.at(0).rgba, saved().rgba);
    }
};

TEST_F(Editing, ADragIsOneStepOfUndoAndSendsNoTriangleAgain) {
    std::string many = tile("left", -1);
    for (int i = 0; i < 500; ++i)
        many += fmt::format("v -1 0 -{0}\nv -1 1 -{0}\nv -2 1 -{0}\nf -3 -2 -1\n", i + 1);
    writeTiles(many + tile("right", 1));
    begin();
    EXPECT_THAT(click({1, 0, 0}), ElementsAre("right"));
    drag({1, 0, 0}, {1, 0.25, 0});
    awaitRest();
    EXPECT_FALSE(editor().outline().empty());
    const uint64_t sent = test::sharedDevice().usage().sentBytes;
    editor().dragTo(placeOf({1, 0.5, 0}), false);
    await([&] { return session().isCurrent(session().canvas().caption()); });
    EXPECT_LT(test::sharedDevice().usage().sentBytes - sent, 500 * sizeof(float[9]));
    editor().release();
    EXPECT_THAT(cornerOf("right"), Pointwise(DoubleNear(1e-6), Vector3{0.5, 0, 0}));

    session().undo();
    EXPECT_EQ(cornerOf("right"), (Vector3{0.5, -0.5, 0}));
    EXPECT_FALSE(session().hasUnsavedWork());
    session().redo();
    drag({1, 0.5, 0}, {0, 0, 0});
    editor().cancelDrag();
    EXPECT_THAT(cornerOf("right"), Pointwise(DoubleNear(1e-6), Vector3{0.5, 0, 0}));
    session().undo();
    EXPECT_FALSE(session().history().canUndo());
}

TEST_F(Editing, AnAddedModelStandsWhereItWasDroppedAndClicksGoDownToItsNodes) {
    begin();
    editor().addModel(writeTiles(tile("a", 10, 7) + tile("b", 11, 7), "pair.obj"),
                      placeOf({1, 0.4, 0}));
    awaitRest();
    EXPECT_THAT(cornerOf("pair"), Pointwise(DoubleNear(1e-6), Vector3{0, 0.4, 0}));
    EXPECT_THAT(click({0, -1, 0}), ElementsAre());
    EXPECT_THAT(click({1.5, 1, 0}), ElementsAre("pair"));
    EXPECT_THAT(click({1.5, 1, 0}), ElementsAre("b"));
    EXPECT_THAT(click({-1, 0, 0}, true), ElementsAre("b", "left"));
    editor().move(glm::rotate(glm::dmat4(1.0), 0.3, {0.1, 0.2, 1}));
    session().moveCamera(inParallel);
    ASSERT_TRUE(session().save(folder / "both.toml"));
    expectRenderGivesTheWindow(folder / "both.toml");

    const Image before = saved();
    editor().remove();
    session().finishChange();
    session().open(folder / "both.toml");
    awaitRest();
    EXPECT_EQ(saved().rgba, before.rgba);
    EXPECT_EQ(session().document(), folder / "both.toml");
    EXPECT_FALSE(session().hasUnsavedWork());
}

TEST_F(Editing, EditsAndTheirUndoOutlastANewExportAndTheModelIsNeverWritten) {
    begin();
    click({1, 0, 0});
    recolour({0, 0, 1});
    drag({1, 0, 0}, {1, 0.5, 0});
    editor().release();
    ASSERT_TRUE(session().saveCopy());

    const uint64_t loads = session().loads();
    writeTiles(tile("new", 0) + tile("right", 1, -1) + tile("left", -1));
    const std::string exported = folder.read("tiles.obj");
    await([&] { return session().loads() > loads; });
    EXPECT_THAT(cornerOf("right"), Pointwise(DoubleNear(1e-6), Vector3{0.5, 0, -1}));
    EXPECT_FALSE(session().hasUnsavedWork());
    session().undo();
    EXPECT_EQ(cornerOf("right"), (Vector3{0.5, -0.5, -1}));
    const Scene& scene = session().scene();
    EXPECT_EQ(scene.material(scene.findMaterials("right").at(0)).baseColor, (Color{0, 0, 1}));

    EXPECT_FALSE(session().save(folder / "tiles.obj"));
    EXPECT_TRUE(session().hasUnsavedWork());
    EXPECT_EQ(folder.read("tiles.obj"), exported);
}

TEST_F(Editing, ASunThatReplacesTheSkysOwnIsAsStrong) {
    job.settings.environment = skyEnvironment();
    begin();
    editor().addLight(LightType::Sun);
    await([&] { return !session().scene().lights().empty(); });
    EXPECT_EQ(session().scene().lights().front().light.intensity, 4.5f);
}

TEST_F(Editing, AnEditThatIsMadeWhileAnotherSceneLoadsIsSaved) {
    begin();
    click({1, 0, 0});
    session().open(folder / "wall.obj");
    editor().remove();
    await([&] { return session().job().input == folder / "wall.obj"; });
    EXPECT_EQ(Scene::load(folder / "shot-001.toml").info().triangles, 2);
}

TEST(RecentFiles, AreSharedNewestFirstAndSurviveAnyNameOrAListThatCannotBeWritten) {
    const test::Scratch folder;
    RecentFiles one(folder / "state/list");
    RecentFiles other(folder / "state/list");
    one.add("/a\nb");
    other.add("/c");
    one.add("/d");
    one.add("/c");
    EXPECT_THAT(RecentFiles(folder / "state/list").files(), ElementsAre("/c", "/d", "/a\nb"));
    for (int i = 0; i < 20; ++i) one.add(std::to_string(i));
    EXPECT_EQ(one.files().size(), RecentFiles::kMostFiles);

    RecentFiles homeless(folder.write("file", "") / "list");
    homeless.add("/e");
    EXPECT_THAT(homeless.files(), ElementsAre("/e"));
}

}  // namespace
}  // namespace raypool::viewer
