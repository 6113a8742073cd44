#include <nlohmann/json.hpp>

#include "apps/bench/measures.hpp"
#include "core/scratch.hpp"

namespace raypool::bench {
namespace {

TEST(Edits, AreTimedAndReportedAndCompileNothing) {
    const test::Scratch folder;
    const Scene scene = Scene::load(folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"));
    const Options options{.schedulers = {Scheduler::Pool}, .runs = 2, .objects = 20};
    Renderer renderer("auto");
    const Results results{.edits = {timeEdits(renderer, "a.obj", scene, options)}};
    EXPECT_GT(tuning::compiledKernels(renderer), 0) << "the first frame's must be counted";

    const auto json = nlohmann::json::parse(toJson(renderer.device(), results))["edits"].at(0);
    EXPECT_EQ(json["objects"], 20);
    for (const char* edit : {"camera", "object", "material"}) {
        EXPECT_GT(json[edit]["ms"], 0) << edit;
        EXPECT_EQ(json[edit]["kernels_compiled"], 0) << edit;
    }
    EXPECT_THAT(toTable(renderer.device(), results),
                testing::ContainsRegex("a.obj with 20 more objects.*material +[0-9]"));
}

}  // namespace
}  // namespace raypool::bench
