#include "apps/viewer/session.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/trigonometric.hpp>
#include <limits>
#include <random>
#include <thread>

#include "core/scratch.hpp"
#include "raypool/renderer.hpp"
#include "viewer/shared_device.hpp"

namespace raypool::viewer {
namespace {

using testing::HasSubstr;

// A grey square of side 2 that faces +Z.
std::string wallAt(double z) {
    return fmt::format("v -1 -1 {0}\nv 1 -1 {0}\nv 1 1 {0}\nv -1 1 {0}\nf 1 2 3 4\n", z);
}

class Viewing : public testing::Test {
protected:
    void begin(double frameSeconds = std::numeric_limits<double>::infinity()) {
        session_.emplace(test::sharedDevice(), setup, frameSeconds, [] {});
        awaitRest();
    }

    Session& session() { return session_.value(); }  // NOLINT(bugprone-unchecked-optional-access)

    void await(const std::function<bool()>& holds) {
        const Stopwatch waiting;
        for (session().update(); !holds(); session().update()) {
            if (waiting.seconds() > 300)
                throw std::runtime_error("stuck: " + session().notice().text);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }

    void awaitRest() {
        await([&] {
            const Caption caption = session().display().caption();
            return !session().loader().isBusy() && !session().isSaving() &&
                   session().isCurrent(caption) && caption.samples == setup.shot.samples;
        });
    }

    Image saved(const std::string& extension = ".exr") {
        session().savePicture(extension);
        awaitRest();
        return readImage(session().notice().text.substr(std::string("wrote ").size()));
    }

    test::Scratch folder;
    viewer::Setup setup{
        .source = {folder.write("wall.obj", wallAt(0))},
        .shot = {.settings = {.width = 24,
                              .height = 16,
                              .environment = uniformEnvironment(1, 1, 1)},
                 .samples = 5},
        .savePrefix = folder / "shot",
        .firstCamera =
            [](const Scene&, uint32_t, uint32_t) {
                return Camera{.eye = {0, 0, 4}};
            },
    };

private:
    std::optional<Session> session_;
};

TEST_F(Viewing, CoarseFramesLeadToTheRenderersOwnPictureAndThenTheDeviceRests) {
    begin(1e-9);
    session().moveCamera([](Camera camera) { return orbited(std::move(camera), {0.1, 0.1}); });
    awaitRest();
    const Caption rested = session().display().caption();
    const uint64_t submits = test::sharedDevice().usage().submits;
    session().finish().display = {3, ToneCurve::Agx};
    // Nothing can be awaited here, so it watches for longer than any of the viewer's timers.
    const Stopwatch watching;
    await([&] { return watching.seconds() > 2 * Loader::kWatchSeconds; });
    EXPECT_EQ(test::sharedDevice().usage().submits, submits);
    EXPECT_TRUE(session().isCurrent(rested)) << "a new exposure must keep the samples";

    Renderer renderer(*session().scene());
    renderer.restart(session().shot().camera, setup.shot.settings);
    renderer.addSamples(setup.shot.samples);
    EXPECT_EQ(saved().rgba, renderer.image().rgba);
}

TEST_F(Viewing, ADoubleClickPutsThePivotOnTheSurfaceAndAMissChangesNothing) {
    begin();
    const double height = 8 * std::tan(glm::radians(20.0));
    session().aimAt({0.5 / height, -0.25 / height});
    await([&] { return session().shot().camera.target[0] != 0; });
    EXPECT_THAT(session().shot().camera.target,
                testing::Pointwise(testing::DoubleNear(1e-5), Vector3{0.5, -0.25, 0}));

    const Camera aimed = session().shot().camera;
    session().aimAt({0.7, 0.45});
    saved();  // which comes after the pick
    EXPECT_TRUE(sameView(session().shot().camera, aimed));
}

TEST_F(Viewing, AChangedFileReloadsUnderTheSameCameraAndABadOneLeavesTheSceneUp) {
    begin();
    session().moveCamera([](Camera camera) { return panned(std::move(camera), {0.1, 0}); });
    const Camera camera = session().shot().camera;
    folder.write("wall.obj", "v 0 0 0\nf 1 2 3\n");
    await([&] { return session().notice().tone == Tone::Failure; });
    EXPECT_THAT(session().notice().text, HasSubstr("wall.obj"));
    EXPECT_EQ(session().scene()->info().triangles, 2);

    folder.write("wall.obj", wallAt(-0.5));
    await([&] { return session().extent().centre.z == -0.5; });
    EXPECT_TRUE(sameView(session().shot().camera, camera));
}

TEST_F(Viewing, DroppedFilesLoadByTheirKindAndABadOneSparesTheOthers) {
    begin();
    writeImage(folder / "sky.EXR", Image{1, 1, {0, 3, 0, 1}});
    session().open(folder.write("broken.glb", "glTF"));
    session().open(folder / "sky.EXR");
    session().open(folder.write("far.obj", wallAt(-100)));
    session().open(folder.write("broken.hdr", "#?RADIANCE"));
    awaitRest();
    EXPECT_THAT(session().notice().text, HasSubstr("broken.hdr"));
    EXPECT_EQ(session().loader().source().scene, folder / "far.obj");
    EXPECT_EQ(session().loader().source().environment, folder / "sky.EXR");
    EXPECT_EQ(session().shot().camera.target, (Vector3{0, 0, -100}));
    EXPECT_EQ(saved().rgba[1], 3);
}

TEST_F(Viewing, SavesReplaceNoFileAndAnAovsPngIsWhatTheScreenShows) {
    folder.write("shot-001.toml", "");
    setup.shot.showing = Showing::Normal;
    begin();
    const Image normals = saved(".png");
    EXPECT_THAT(folder.names(), testing::ElementsAre("shot-001.toml", "shot-002.png", "wall.obj"));
    const float* centre = &normals.rgba[size_t{4} * (8 * 24 + 12)];
    EXPECT_NEAR(centre[0], 0.214, 0.002);  // half of the way in sRGB
    EXPECT_EQ(centre[2], 1);
}

TEST_F(Viewing, TheFinishedPictureIsMeteredAndDenoisedAsRenderDoesIt) {
    setup.finish.autoExposure = setup.shot.denoise = true;
    begin();
    Renderer renderer(*session().scene());
    RenderSettings guided = setup.shot.settings;
    guided.aovs = {.baseColor = true, .normal = true};
    renderer.restart(session().shot().camera, guided);
    renderer.addSamples(setup.shot.samples);
    const Image noisy = renderer.image();
    const float stops = renderer.meterExposure(noisy);
    await([&] { return session().finish().display.exposureStops == stops; });

    const Image clean = denoise(noisy);
    EXPECT_EQ(saved().rgba, clean.rgba);
    Display expected(test::sharedDevice());
    expected.take(clean, session().display().caption());
    const Image painted = expected.paintedImage();
    await([&] { return session().display().paintedImage().rgba == painted.rgba; });
    expected.take(noisy, session().display().caption());
    EXPECT_NE(expected.paintedImage().rgba, painted.rgba);
}

// One red pane, which fills the picture.
constexpr const char* kRedPane = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness":
                   {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0},
                 "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1},
                                "KHR_materials_ior": {"ior": 1}}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"uri": "pane.bin", "byteLength": 36}]})";

void writePane(const test::Scratch& folder) {
    constexpr std::array<float, 9> kCorners{-9, -9, 0, 9, -9, 0, 0, 9, 0};
    folder.write("pane.bin",
                 std::string(reinterpret_cast<const char*>(kCorners.data()), sizeof(kCorners)));
}

TEST_F(Viewing, RedGlassOverWhiteIsRedOnTheScreenAndInItsPng) {
    writePane(folder);
    setup.source.scene = folder.write("pane.gltf", kRedPane);
    setup.shot.settings.transparent = true;
    setup.finish.display.background = {{1, 1, 1}};
    begin();
    const Image screen = session().display().paintedImage(setup.finish.display);
    EXPECT_THAT(std::vector(&screen.rgba[0], &screen.rgba[4]),
                testing::ElementsAre(testing::Gt(0.5), 0, 0, 1));
    EXPECT_EQ(saved(".png").rgba, screen.rgba);
}

TEST_F(Viewing, DenoisedGlassKeepsItsColourAndLosesItsNoise) {
    Image noisy{32, 32};
    std::minstd_rand random(1);
    while (noisy.rgba.size() < size_t{4} * 32 * 32) {
        const float red = std::uniform_real_distribution(0.6f, 1.0f)(random);
        noisy.transmittance.insert(noisy.transmittance.end(), {red, red / 4, red / 4});
        noisy.rgba.insert(noisy.rgba.end(), {0, 0, 0, 1 - red / 2});
    }
    const Image clean = denoise(noisy);
    ASSERT_EQ(clean.transmittance.size(), noisy.transmittance.size());
    for (size_t pixel = 8 * 32 + 8; pixel < 8 * 32 + 24; ++pixel) {
        const float* shares = &clean.transmittance[3 * pixel];
        EXPECT_NEAR(shares[0], 0.8, 0.06);  // half of the noise's deviation
        EXPECT_NEAR(shares[1], 0.2, 0.06);
        EXPECT_NEAR(clean.rgba[4 * pixel + 3], 1 - (shares[0] + shares[1] + shares[2]) / 3, 1e-6);
    }
}

TEST_F(Viewing, OnlyTheUsersWorkMakesTheViewUnsaved) {
    setup.writeView = [](const std::filesystem::path&, const SavedView&) {};
    setup.firstCamera = [](const Scene&, uint32_t, uint32_t) {
        return Camera{.eye = {0, 0, 4}, .target = {0, 0, 1}, .fStop = 2};
    };
    begin();
    await([&] { return session().shot().camera.target[2] < 0.5; });  // it has focused
    session().resize({20, 20});
    session().editShot().showing = Showing::Depth;
    EXPECT_FALSE(session().hasUnsavedView());

    const std::vector<std::function<void()>> edits{
        [&] { session().frameScene(); }, [&] { session().editShot().camera.fStop = 4; },
        [&] { session().useEnvironment(studioEnvironment()); },
        [&] { session().editShot().settings.bounces = 1; },
        [&] { session().finish().display.exposureStops = 1; }};
    for (const auto& edit : edits) {
        edit();
        EXPECT_TRUE(session().hasUnsavedView());
        EXPECT_TRUE(session().saveView());
        EXPECT_FALSE(session().hasUnsavedView());
    }
}

TEST_F(Viewing, TheLookIsChosenForANewSceneAndStandsThroughReloads) {
    const auto glowing = [&](const std::string& name, double radiance) {
        folder.write(name + ".mtl", fmt::format("newmtl glow\nKe {0} {0} {0}\n", radiance));
        return folder.write(name + ".obj", "mtllib " + name + ".mtl\nusemtl glow\n" + wallAt(0));
    };
    setup.source.scene = glowing("bright", 1000);
    setup.shot.settings.environment = nullptr;
    setup.open = {true, true, true, true};
    begin();
    const float& stops = session().finish().display.exposureStops;
    const float chosen = stops;
    EXPECT_LT(chosen, -5);
    EXPECT_FALSE(session().hasUnsavedView());

    session().frameScene();
    glowing("bright", 1);
    await([&] { return session().loader().isBusy(); });
    awaitRest();
    EXPECT_EQ(stops, chosen);

    session().open(folder / "wall.obj");
    awaitRest();
    EXPECT_EQ(stops, 0);
    EXPECT_EQ(session().shot().settings.environment, studioEnvironment());
    session().finish().display.exposureStops = 2;
    session().open(glowing("other", 1000));
    awaitRest();
    EXPECT_EQ(stops, 2) << "that one is the user's";
}

TEST_F(Viewing, AFileOfTheCommandLineMustLoad) {
    setup.source.scene = folder / "missing.obj";
    EXPECT_THAT([&] { begin(); }, test::isRefused(ErrorCode::InvalidInput, "missing.obj"));
}

TEST(Watch, TellsOfAChangeOnceAndOnlyWhenItHasEnded) {
    const test::Scratch folder;
    Watch watch;
    watch.follow({folder.write("a", "1"), folder / "absent"});
    EXPECT_FALSE(watch.changed());
    for (const char* file : {"a", "absent"}) {
        for (const char* bytes : {"12", "123"}) {
            folder.write(file, bytes);
            EXPECT_FALSE(watch.changed());
        }
        EXPECT_TRUE(watch.changed());
        EXPECT_FALSE(watch.changed());
    }
}

}  // namespace
}  // namespace raypool::viewer
