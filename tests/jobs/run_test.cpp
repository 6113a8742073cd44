// Jobs as a user of the library runs them.
#include "core/scratch.hpp"
#include "raypool/raypool.hpp"

namespace raypool {
namespace {

using test::isRefused;
using testing::FloatNear;
using testing::Pointwise;

class Jobs : public testing::Test {
protected:
    Jobs() {
        job.input = std::filesystem::path(RAYPOOL_SOURCE_DIR) / "tests/cli/fixtures/gem.gltf";
        job.device = "reference";
        job.set("size", "8x6");
        job.set("env", "1,1,1");
        job.budget.samples = 4;
    }

    static Listener stoppingAt(uint64_t done) {
        return {[done](const Progress& progress) { return progress.done < done; }};
    }

    test::Scratch folder;
    Job job;
};

TEST_F(Jobs, ARenderIsWrittenAndIsThePictureOfThePlainLoop) {
    job.output = folder / "a.exr";
    const Rendered rendered = runRender(job);
    EXPECT_EQ(rendered.written, job.output);
    EXPECT_EQ(readImage(job.output).rgba, rendered.pictures.at(0).rgba);

    const Scene scene = Scene::load(job.input);
    Renderer renderer(scene, "reference");
    renderer.restart(chooseShot(job, scene).camera, settingsOf(job));
    renderer.addSamples(4);
    EXPECT_EQ(renderer.image().rgba, rendered.pictures.at(0).rgba);
    EXPECT_EQ(renderViews(renderer, scene, {}, job).pictures.at(0).rgba, rendered.pictures[0].rgba);
}

TEST_F(Jobs, AStoppedRenderGoesBesideAFinishedOneAndOnFromItsCheckpoint) {
    job.device = "auto";
    job.output = folder / "a.exr";
    const Rendered whole = runRender(job);
    job.checkpoint = folder / "a.ckpt";
    const Rendered stopped = runRender(job, stoppingAt(1));
    EXPECT_TRUE(stopped.interrupted);
    EXPECT_EQ(stopped.stats.samplesPerPixel, 1);
    EXPECT_EQ(stopped.written, folder / "a.interrupted.exr");

    std::string said;
    const Rendered resumed =
        runRender(job, {.onMessage = [&](Tone, const std::string& text) { said += text; }});
    EXPECT_THAT(said, testing::HasSubstr("resuming at 1 spp"));
    EXPECT_EQ(resumed.pictures.at(0).rgba, whole.pictures.at(0).rgba);
    job.settings.bounces = 3;
    EXPECT_THAT([&] { runRender(job); }, isRefused(ErrorCode::InvalidInput, "‹bounces› is 3"));
}

TEST_F(Jobs, PartsMergeIntoTheWholePicture) {
    const Rendered whole = runRender(job);
    EXPECT_TRUE(folder.names().empty());
    Job merge;
    for (const auto& [first, count] : {std::pair{0, 1}, std::pair{1, 3}}) {
        job.settings.firstSample = first;
        job.budget.samples = count;
        job.output = merge.parts.emplace_back(folder / (std::to_string(first) + ".exr"));
        runRender(job);
    }
    const Rendered merged = runMerge(merge);
    EXPECT_EQ(merged.stats.samplesPerPixel, 4);
    EXPECT_THAT(merged.pictures.at(0).rgba, Pointwise(FloatNear(1e-6), whole.pictures.at(0).rgba));
}

TEST_F(Jobs, MergingAveragesTransmittanceWhereOnlySomePartsHaveIt) {
    job.set("size", "1x1");
    Job merge;
    for (const auto& [first, count] : {std::pair{0, 1}, std::pair{1, 3}}) {
        job.settings.firstSample = first;
        job.budget.samples = count;
        Image part = runRender(job).pictures.at(0);
        part.rgba = {0, 0, 0, 0.5};
        if (first == 0) part.transmittance = {1, 0.5, 0};
        writeImage(merge.parts.emplace_back(folder / (std::to_string(first) + ".exr")), part);
    }
    EXPECT_THAT(runMerge(merge).pictures.at(0).transmittance,
                Pointwise(FloatNear(1e-6), std::vector{0.625, 0.5, 0.375}));
}

TEST_F(Jobs, ALookIsChosenOnceAndThenCountsAsGiven) {
    const Scene scene = Scene::load(job.input);
    const Camera camera = chooseShot(job, scene).camera;
    job.set("env", "1000,1000,1000");
    const LookReport first = settleLook(job, scene, {&camera, 1});
    EXPECT_THAT(first.chosen,
                testing::ElementsAre("env-strength", "exposure", "light-scale", "tonemap"));
    EXPECT_THAT(first.note, testing::HasSubstr("‹exposure=-"));
    const float stops = job.display.exposureStops;
    job.set("env", "1,1,1");
    EXPECT_TRUE(settleLook(job, scene, {&camera, 1}).chosen.empty());
    EXPECT_EQ(job.display.exposureStops, stops);
}

TEST_F(Jobs, ABatchThatIsStoppedOrShardedGivesEachShotThePictureThatItHasAlone) {
    job.device = "auto";
    job.output = folder / "out";
    job.rig = {.turntable = 3, .frames = Interval{0, 1}, .fps = 2};
    job.view.fStop = 0.1;
    job.batch.format = PictureFormat::Exr;
    EXPECT_TRUE(runBatch(job, stoppingAt(0)).interrupted);
    job.batch.shard = {1, 4};
    EXPECT_EQ(runBatch(job).rendered, 2);
    job.batch.shard = {};
    const BatchResult rest = runBatch(job);
    EXPECT_EQ(std::tie(rest.rendered, rest.kept), std::tuple(4, 2));

    const Scene scene = Scene::load(job.input);
    const std::vector<Shot> shots = planShots(job, scene);
    ASSERT_EQ(shots.size(), 6);
    Renderer renderer("auto");
    for (size_t i = 0; i < shots.size(); ++i) {
        const View view{shots[i].camera, shots[i].seed.value()};
        const Rendered alone =
            renderViews(renderer, sceneOfShot(job, scene, shots[i]), {&view, 1}, job);
        EXPECT_EQ(readImage(job.output / ("gem/000" + std::to_string(i) + ".exr")).rgba,
                  alone.pictures.at(0).rgba)
            << i;
    }
}

TEST_F(Jobs, APicturesAovsReplaceOnlyTheirOwnKind) {
    job.set("aov", "depth");
    const Image picture = runRender(job).pictures.at(0);
    writePicture(folder / "a.png", picture);
    writePicture(folder / "a.png", picture);
    EXPECT_EQ(readImage(folder / "a.exr").channels.size(), 1);
    folder.write("a.exr", "mine");
    EXPECT_THAT([&] { writePicture(folder / "a.png", picture); },
                isRefused(ErrorCode::CannotWrite, "a.exr"));
    EXPECT_EQ(folder.read("a.exr"), "mine");
}

}  // namespace
}  // namespace raypool
