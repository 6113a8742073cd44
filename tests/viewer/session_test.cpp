#include "apps/viewer/session.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/trigonometric.hpp>
#include <random>

#include "raypool/options.hpp"
#include "raypool/run.hpp"
#include "viewer/viewing.hpp"

namespace raypool::viewer {
namespace {

using testing::HasSubstr;

TEST_F(Viewing, CoarseFramesLeadToTheRenderersOwnPictureAndThenTheDeviceRests) {
    job.quiet = true;  // a hint is of the picture at its new exposure, which is read back
    begin(1e-9);
    session().moveCamera([](Camera camera) { return orbited(std::move(camera), {0.1, 0.1}); });
    awaitRest();
    const Caption rested = session().canvas().caption();
    const uint64_t submits = test::sharedDevice().usage().submits;
    session().setExposure(3);
    session().setToneCurve(ToneCurve::Agx);
    // Nothing can be awaited here, so it watches for longer than any of the viewer's timers.
    const Stopwatch watching;
    await([&] { return watching.seconds() > 2 * Loader::kWatchSeconds; });
    EXPECT_EQ(test::sharedDevice().usage().submits, submits);
    EXPECT_TRUE(session().isCurrent(rested)) << "a new exposure must keep the samples";

    Renderer renderer(*session().frame().scene);
    renderer.restart(session().frame().camera, job.settings);
    renderer.addSamples(session().frame().samples());
    EXPECT_EQ(saved().rgba, renderer.image().rgba);
}

TEST_F(Viewing, ADoubleClickPutsThePivotOnTheSurfaceAndAMissChangesNothing) {
    begin();
    const double height = 8 * std::tan(glm::radians(20.0));
    session().aimAt({0.5 / height, -0.25 / height});
    await([&] { return session().frame().camera.target[0] != 0; });
    EXPECT_THAT(session().frame().camera.target,
                testing::Pointwise(testing::DoubleNear(1e-5), Vector3{0.5, -0.25, 0}));

    const Camera aimed = session().frame().camera;
    session().aimAt({0.7, 0.45});
    awaitRest();
    EXPECT_TRUE(sameView(session().frame().camera, aimed));
}

TEST_F(Viewing, AChangedFileReloadsUnderTheSameCameraAndABadOneLeavesTheSceneUp) {
    begin();
    session().moveCamera([](Camera camera) { return panned(std::move(camera), {0.1, 0}); });
    const Camera camera = session().frame().camera;
    folder.write("wall.obj", "v 0 0 0\nf 1 2 3\n");
    await([&] { return session().notice().tone == Tone::Failure; });
    EXPECT_THAT(session().notice().text, HasSubstr("wall.obj"));
    EXPECT_EQ(session().info()->triangles, 2);

    folder.write("wall.obj", wallAt(-0.5));
    await([&] { return session().extent().centre.z == -0.5; });
    EXPECT_TRUE(sameView(session().frame().camera, camera));
}

TEST_F(Viewing, OpenedFilesLoadByTheirKindAndABadOneSparesTheOthers) {
    begin();
    writeImage(folder / "sky.EXR", Image{1, 1, {0, 3, 0, 1}});
    session().open(folder.write("broken.glb", "glTF"));
    session().open(folder / "sky.EXR");
    session().open(folder.write("far.obj", wallAt(-100)));
    session().open(folder.write("broken.hdr", "#?RADIANCE"));
    awaitRest();
    EXPECT_THAT(session().notice().text, HasSubstr("broken.hdr"));
    EXPECT_EQ(session().job().input, folder / "far.obj");
    EXPECT_EQ(session().job().environmentFile, folder / "sky.EXR");
    EXPECT_EQ(session().frame().camera.target, (Vector3{0, 0, -100}));
    EXPECT_EQ(saved().rgba[1], 3);
}

TEST_F(Viewing, SavesReplaceNoFileAndAnAovsPngIsWhatTheScreenShows) {
    folder.write("shot-001.toml", "");
    begin();
    session().edit().showing = Showing::Normal;
    const Image normals = saved(".png");
    EXPECT_THAT(folder.names(), testing::ElementsAre("shot-001.toml", "shot-002.png", "wall.obj"));
    const float* centre = &normals.rgba[size_t{4} * (8 * 24 + 12)];
    EXPECT_NEAR(centre[0], 0.214, 0.002);  // half of the way in sRGB
    EXPECT_EQ(centre[2], 1);
}

TEST_F(Viewing, ThePictureIsMeteredAndDenoisedAsRenderDoesIt) {
    job.autoExposure = job.settings.denoise = true;
    begin();
    Renderer renderer(*session().frame().scene);
    RenderSettings guided = job.settings;
    guided.aovs.guides = true;
    guided.denoise = false;
    renderer.restart(session().frame().camera, guided);
    renderer.addSamples(session().frame().samples());
    const Image noisy = renderer.image();
    const Image clean = denoise(noisy);
    const float stops = renderer.meterExposure(clean);
    await([&] { return session().job().display.exposureStops == stops; });

    EXPECT_EQ(saved().rgba, clean.rgba);
    live::Canvas expected(test::sharedDevice());
    expected.take(clean, session().canvas().caption());
    const Image painted = expected.paintedImage();
    await([&] { return session().canvas().paintedImage().rgba == painted.rgba; });
    expected.take(noisy, session().canvas().caption());
    EXPECT_NE(expected.paintedImage().rgba, painted.rgba);
}

// A red pane that fills a camera's picture. Each has a clip that puts it at (5, 0, 1).
constexpr const char* kRedPane = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 4]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness":
                   {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0},
                 "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1},
                                "KHR_materials_ior": {"ior": 1}}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 1, "type": "SCALAR"},
                {"bufferView": 0, "byteOffset": 40, "componentType": 5126, "count": 1, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 52}],
  "buffers": [{"uri": "pane.bin", "byteLength": 52}],
  "cameras": [{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.01}}],
  "animations": [
    {"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
     "samplers": [{"input": 1, "output": 2}]},
    {"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
     "samplers": [{"input": 1, "output": 2}]}]})";

std::filesystem::path writePane(const test::Scratch& folder, float keySeconds = 0) {
    const std::array<float, 13> values{-9, -9, 0, 9, -9, 0, 0, 9, 0, keySeconds, 5, 0, 1};
    folder.write("pane.bin",
                 std::string(reinterpret_cast<const char*>(values.data()), sizeof(values)));
    return folder.write("pane.gltf", kRedPane);
}

TEST_F(Viewing, APoseKeepsItsRendererAndCameraAndItsSavedViewRendersTheSame) {
    job.input = writePane(folder);
    job.view = {};
    begin();
    const Stage* const stage = session().frame().stage.get();
    LoadOptions load = session().job().load;
    load.animation = "all";
    session().pose(load);
    EXPECT_EQ(session().frame().camera.eye, (Vector3{5, 0, 1})) << "the file's camera is followed";
    load.animation = "0";
    session().pose(load);
    session().finishChange();
    EXPECT_TRUE(session().hasUnsavedWork());
    EXPECT_FALSE(session().loader().isBusy());
    awaitRest();
    const Image posed = saved();
    EXPECT_EQ(session().frame().stage.get(), stage);
    EXPECT_GT(posed.rgba[1], 0.9) << "the pane has left the top left corner";

    ASSERT_TRUE(session().saveCopy());
    Job again{.config = folder / "shot-002.toml"};
    applyConfig(again);
    again.output.clear();
    EXPECT_EQ(runRender(again).pictures.at(0).rgba, posed.rgba);

    load.animation = "missing";
    session().pose(load);
    EXPECT_THAT(session().notice().text, HasSubstr("missing"));
    EXPECT_EQ(session().job().load.animation, "0");
}

TEST_F(Viewing, AClipPlaysByTheClockLoopsAndIsOneStepOfUndo) {
    job.input = writePane(folder, /*keySeconds=*/0.05f);
    job.load.clayAlbedo = 0.5f;
    useQuickestKernel();
    begin();
    session().setPlaying(true);
    double latest = 0;
    await([&] {
        const double now = session().job().load.atSeconds.value_or(0);
        EXPECT_LT(now, 0.05f);
        return std::exchange(latest, now) > now;
    });
    session().undo();
    EXPECT_FALSE(session().isPlaying());
    EXPECT_FALSE(session().hasUnsavedWork());
}

TEST_F(Viewing, AViewOfTheFirstReleaseShowsWhatItDidThen) {
    const std::filesystem::path stored = RAYPOOL_FIXTURES "/renders-0.1";
    job = {.config = stored / "export-001.toml"};
    job.set("output", folder / "shot");
    job.set("size", "4x3");  // as export.png, which that release made of the same camera
    job.set("spp", "4");
    applyConfig(job, JobKind::View);
    begin();
    EXPECT_EQ(session().job().display.exposureStops, -9);
    EXPECT_LT(compareImages(saved(".png"), readImage(stored / "export.png")).rmse, 1.0 / 255);
}

TEST_F(Viewing, RedGlassOverWhiteIsRedOnTheScreenAndInItsPng) {
    job.input = writePane(folder);
    job.display.background = {{1, 1, 1}};
    begin();
    const Image screen = session().canvas().paintedImage(job.display);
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

TEST_F(Viewing, AModelThatFollowsASceneFileGetsWhatWasTypedAndNothingOfThatFile) {
    job.input = folder.write("scene.toml", "input = 'wall.obj'\nseed = 9\n");
    job.set("spp", "3");
    job.set("bounces", "2");
    job.set("exposure", "0");
    applyConfig(job, JobKind::View);
    begin();
    ASSERT_EQ(session().job().settings.seed, 9);
    session().open(folder.write("other.obj", wallAt(1)));
    await([&] { return session().document().empty(); });
    EXPECT_EQ(session().frame().samples(), 3);
    EXPECT_EQ(session().job().settings.bounces, 2);
    EXPECT_TRUE(session().job().isGiven("exposure"));
    EXPECT_EQ(session().job().settings.seed, 0);
}

TEST_F(Viewing, OnlyTheUsersWorkMakesTheViewUnsaved) {
    job.view = {.eye = Vector3{0, 0, 4}, .target = Vector3{0, 0, 1}, .fStop = 2};
    begin();
    EXPECT_NEAR(session().frame().camera.focusDistance.value_or(0), 4, 1e-5);
    session().resize({20, 20});
    session().edit().showing = Showing::Depth;
    EXPECT_FALSE(session().hasUnsavedWork());

    const std::vector<std::function<void()>> edits{
        [&] { session().frameScene(); }, [&] { session().edit().camera.fStop = 4; },
        [&] { session().useEnvironment(studioEnvironment()); },
        [&] { session().edit().job.settings.bounces = 1; }, [&] { session().setExposure(1); }};
    for (const auto& edit : edits) {
        edit();
        EXPECT_TRUE(session().hasUnsavedWork());
        EXPECT_TRUE(session().saveCopy());
        EXPECT_FALSE(session().hasUnsavedWork());
    }
}

TEST_F(Viewing, TheLookIsChosenForANewSceneAndStandsThroughReloads) {
    const auto glowing = [&](const std::string& name, double radiance) {
        folder.write(name + ".mtl", fmt::format("newmtl glow\nKe {0} {0} {0}\n", radiance));
        return folder.write(name + ".obj", "mtllib " + name + ".mtl\nusemtl glow\n" + wallAt(0));
    };
    job.input = glowing("bright", 1000);
    job.settings.environment = nullptr;
    begin();
    const float& stops = session().job().display.exposureStops;
    const float chosen = stops;
    EXPECT_LT(chosen, -5);
    EXPECT_FALSE(session().hasUnsavedWork());

    session().frameScene();
    glowing("bright", 1);
    await([&] { return session().loader().isBusy(); });
    awaitRest();
    EXPECT_EQ(stops, chosen);

    session().open(folder / "wall.obj");
    awaitRest();
    EXPECT_EQ(stops, 0);
    EXPECT_EQ(session().job().settings.environment, studioEnvironment());
    session().setExposure(2);
    session().open(glowing("other", 1000));
    awaitRest();
    EXPECT_EQ(stops, 2) << "that one is the user's";
}

TEST_F(Viewing, RendersHintComesAndGoesWithTheExposure) {
    useQuickestKernel();
    begin();
    session().setExposure(12);
    await([&] { return !session().hint().empty(); });
    EXPECT_THAT(session().hint(), HasSubstr("burnt out to white; try ‹exposure="));
    session().setExposure(0);
    await([&] { return session().hint().empty(); });
}

TEST_F(Viewing, AFinalRenderHasItsOwnSizeAndRendersPixelsAndACancelledOneLeavesNoFile) {
    useQuickestKernel();
    begin();
    session().setFinalPicture({30, 10, 1'000'000, PictureFormat::Exr});
    session().startRender();
    await([&] { return session().canvas().caption().size == glm::uvec2(30, 10); });
    session().endRender();
    awaitRest();
    EXPECT_EQ(session().canvas().caption().size, glm::uvec2(24, 16));

    session().setFinalPicture({10, 30, 3, PictureFormat::Exr});
    ASSERT_TRUE(session().save(folder / "wall.toml"));
    session().setFinalPicture({});
    EXPECT_TRUE(session().hasUnsavedWork());
    const uint64_t loads = session().loads();
    session().open(folder / "wall.toml");
    await([&] { return session().loads() > loads; });
    session().startRender();
    await([&] { return session().finalRender().value().isWritten; });
    EXPECT_THAT(folder.names(), testing::ElementsAre("shot-001.exr", "wall.obj", "wall.toml"));
    EXPECT_FALSE(session().hasUnsavedWork());
    job.set("size", "10x30");
    job.set("spp", "3");
    job.output.clear();
    EXPECT_EQ(readImage(folder / "shot-001.exr").rgba, runRender(job).pictures.at(0).rgba);
}

TEST_F(Viewing, ANumberedCopyLeavesTheScenesOwnFileUnsaved) {
    useQuickestKernel();
    begin();
    ASSERT_TRUE(session().save(folder / "wall.toml"));
    session().setExposure(3);
    ASSERT_TRUE(session().saveCopy());
    EXPECT_TRUE(session().hasUnsavedWork());
}

TEST_F(Viewing, AFileOfTheCommandLineMustLoad) {
    job.input = folder / "missing.obj";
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
