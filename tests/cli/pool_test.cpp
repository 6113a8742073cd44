// The commands and options that show the work pool.
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST_F(Program, ChecksThePoolOnADevice) {
    const Outcome outcome = run("devices --check --items 1e5 --json");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const json report = json::parse(outcome.out);
    EXPECT_EQ(report["passed"], true);
    EXPECT_GE(report["items"], 100'000);
    EXPECT_GE(report["lanes"], 1);
    EXPECT_THAT(run("devices --check --items 1").out, HasSubstr("exactly once"));
    expectOneLine(run("devices --items 5"), 2, "--check");
    expectOneLine(run("devices --check --items 1e13"), 2, "--items");
}

TEST_F(Program, BenchesEachSchedulerAndChecksItsResults) {
    const Outcome outcome = run("bench --items 3001 --runs 1 --batch 24 --chunk 3 --json");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const json rows = json::parse(outcome.out)["results"];
    EXPECT_EQ(rows.size(), 3 * 4);
    for (const json& row : rows) {
        EXPECT_EQ(row["correct"], true) << row;
        EXPECT_EQ(row["batch"], 24);
        EXPECT_GT(row["ms"], 0);
        EXPECT_GT(row["lanes_busy"], 0);
        EXPECT_LE(row["lanes_busy"], 1);
    }
    const Outcome table =
        run("bench wall.obj --items 0 --scheduler pool --size 8x8 --runs 1 --objects 0");
    EXPECT_THAT(table.out, testing::ContainsRegex("wall.obj +pool .* right")) << table.err;
    expectOneLine(run("bench --chunk 960"), 2, "--chunk");
    expectOneLine(run("bench --items 0"), 2, "nothing to do");
    expectOneLine(run("bench missing.obj"), 2, "missing.obj");
}

TEST_F(Program, ReportsOnADeviceAndReplacesOnlySuchAReport) {
    expectOneLine(run("devices --report wall.obj"), 2, "is not a report on a device");
    expectOneLine(run("devices --report report.json --device reference"), 2, "Vulkan device");
    folder.write("report.json", R"({"raypool_device_report": "of an earlier run"})");
    const Outcome outcome = run("devices --report report.json");
    ASSERT_EQ(outcome.status, 0) << outcome.err << folder.read("report.json");
    const json report = json::parse(folder.read("report.json"));
    EXPECT_EQ(report["passed"], true);
    const json& steps = report["steps"];
    EXPECT_EQ(steps.at(0)["lost"], 0);
    EXPECT_EQ(steps.at(1)["laws"].size(), 9u);
    for (const json& law : steps.at(1)["laws"]) EXPECT_LT(law["tolerance"], 0.1) << law;
    EXPECT_GT(steps.back()["results"].at(0)["ms"], 0);
}

TEST_F(Program, ProfilesBothKindsOfKernelAlike) {
    std::vector<json> profiles;
    for (const std::string wavefront : {"off", "on"}) {
        const Outcome outcome =
            run("bench wall.obj --items 0 --scheduler pool --traversal compute --size 8x8 --runs 1 "
                "--objects 0 --clay 0.5 --profile --json --wavefront " +
                wavefront);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const json row = json::parse(outcome.out)["results"].at(0);
        EXPECT_EQ(row["wavefront"], wavefront == "on");
        const json& profile = profiles.emplace_back(row["profile"]);
        double wholeTime = 0;
        for (const char* phase : {"nodes", "triangles", "shading"}) {
            EXPECT_GT(profile["time_shares"][phase], 0) << phase;
            wholeTime += profile["time_shares"][phase].get<double>();
            EXPECT_GT(profile["lanes_busy"][phase], 0) << phase;
            EXPECT_LE(profile["lanes_busy"][phase], 1) << phase;
        }
        EXPECT_NEAR(wholeTime, 1, 1e-6);
    }
    for (const char* count : {"rays_per_path", "nodes_per_ray", "triangles_per_ray"})
        EXPECT_NEAR(profiles[0][count], profiles[1][count], 1e-6) << count;
}

TEST_F(Program, TracesEachBatchOnce) {
    const std::string options = "--device auto --size 40x40 --spp 1 --trace trace.json";
    const Outcome outcome = render("wall.obj", options);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const json trace = json::parse(folder.read("trace.json"));
    std::set<std::pair<int, std::string>> batches;
    std::map<int, double> threadEnds;
    size_t batchSize = 0;
    for (const json& event : trace["traceEvents"]) {
        if (event["name"] == "dispatch") batchSize = event["args"]["batch_size"];
        if (!event["name"].get<std::string>().starts_with("batch")) continue;
        EXPECT_TRUE(batches.emplace(event["args"]["dispatch"], event["name"]).second) << event;
        double& end = threadEnds[event["tid"]];
        EXPECT_GE(event["ts"], end - 1e-6) << "slices overlap";
        end = event["ts"].get<double>() + event["dur"].get<double>();
    }
    EXPECT_EQ(batches.size() * batchSize, 40 * 40);
    expectOneLine(render("wall.obj", "--device reference --trace t.json"), 2, "no work pool");
    expectOneLine(render("wall.obj", "--trace wall.obj"), 2, "--trace");
}

TEST_F(Program, AutomaticExposureUndoesTheLightsStrength) {
    const std::string options = "--device reference --exposure auto --tonemap none -o out.png";
    for (const std::string strength : {"0.0001", "5000"}) {
        const std::string light =
            " --clay 1 --env 1,1,1 --sampling bsdf --env-strength " + strength;
        ASSERT_EQ(render("wall.obj", options + light).status, 0);
        EXPECT_NEAR(readImage(folder / "out.png").rgba[0], 0.18, 0.004);  // one 8-bit step
    }
}

}  // namespace
}  // namespace raypool::test
