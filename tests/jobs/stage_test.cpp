#include "jobs/batch/stage.hpp"

#include "core/scratch.hpp"
#include "jobs/batch/shots.hpp"

namespace raypool::jobs {
namespace {

// Of a scene with an animation and variants.
class Staging : public testing::Test {
protected:
    void plan(std::initializer_list<std::pair<const char*, const char*>> settings) {
        Job given{.input =
                      std::filesystem::path(RAYPOOL_SOURCE_DIR) / "tests/cli/fixtures/gem.gltf"};
        given.set("size", "8x8");
        given.set("spp", "4");
        for (const auto& [name, text] : settings) given.set(name, text);
        job = planRig(given);
        work.scene = Scene::load(job.input, job.load);
        work.shots = planShots(job, {}, *work.scene);
    }

    bool flattens(std::initializer_list<std::pair<const char*, const char*>> settings) {
        plan(settings);
        return planBuild(job, work.scene->info(), work.shots).flatten;
    }

    size_t firstGroup(std::initializer_list<std::pair<const char*, const char*>> settings) {
        plan(settings);
        Renderer renderer("reference");
        return Stage(job, renderer, work).nextGroup(std::vector<uint32_t>{0, 2, 3, 4}).size();
    }

    Batch job;
    Prepared work;
};

TEST_F(Staging, FlattensUnlessTheGeometryChangesTooOftenToRepayIt) {
    const std::pair light{"area-light", "0,3,3,1,5,5,5"};
    EXPECT_TRUE(flattens({{"turntable", "4"}, {"all-variants", "true"}, light}));
    EXPECT_TRUE(flattens({{"turntable", "4"}, {"spin", "object"}, {"sun", "0,45,3"}}));
    EXPECT_FALSE(flattens({{"turntable", "4"}, {"spin", "object"}, light}));
    EXPECT_TRUE(flattens({{"frames", "3"}}));
    EXPECT_FALSE(flattens({{"frames", "0:3"}, {"size", "512x512"}, {"spp", "16"}}));
    EXPECT_TRUE(flattens({{"frames", "0:3"}, {"size", "512x512"}, {"spp", "1024"}}));
    EXPECT_TRUE(
        flattens({{"frames", "0:3"}, {"size", "512x512"}, {"spp", "16"}, {"sphere", "64"}}));
}

TEST_F(Staging, GroupsShotsThatShareASceneAndSettings) {
    EXPECT_EQ(firstGroup({{"turntable", "5"}}), 4);
    EXPECT_EQ(firstGroup({{"turntable", "3"}, {"frames", "0:1"}}), 2);
    EXPECT_EQ(firstGroup({{"turntable", "5"}, {"spin", "object"}}), 1);
    EXPECT_EQ(firstGroup({{"turntable", "5"}, {"time", "1"}}), 1);
    EXPECT_EQ(firstGroup({{"turntable", "5"}, {"size", "4096x4096"}}), 1);
}

}  // namespace
}  // namespace raypool::jobs
