#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// Where OpenCV puts a point of camera space, in pixels from the picture's corner.
glm::dvec2 projectThrough(const json& lens, const glm::dvec3& point) {
    const auto key = [&](const char* name) { return lens.value(name, 0.0); };
    const std::string model = lens.value("camera_model", "OPENCV");
    glm::dvec2 p(point.x, -point.y);
    if (model != "ORTHOPHOTO") p /= -point.z;
    if (model == "OPENCV_FISHEYE") p *= std::atan(length(p)) / length(p);
    const double q = dot(p, p);
    const glm::dvec2 tangential(2 * key("p1") * p.x * p.y + key("p2") * (q + 2 * p.x * p.x),
                                2 * key("p2") * p.x * p.y + key("p1") * (q + 2 * p.y * p.y));
    p = p * (1 + q * (key("k1") + q * key("k2"))) + tangential;
    return {key("cx") + key("fl_x") * p.x, key("cy") + key("fl_y") * p.y};
}

glm::dvec2 centreOfCoverage(const Image& picture) {
    glm::dvec3 sum(0);
    for (uint32_t i = 0; i < picture.width * picture.height; ++i) {
        const auto [row, column] = std::div(static_cast<int>(i), static_cast<int>(picture.width));
        sum += double{picture.rgba[4 * size_t{i} + 3]} * glm::dvec3(column + 0.5, row + 0.5, 1);
    }
    return glm::dvec2(sum) / sum.z;
}

class PosedBatch : public Program {
protected:
    // Gives the transforms.json of a batch, which must succeed.
    json batchInto(const std::string& name, const std::string& arguments) {
        const Outcome outcome =
            batch(fmt::format("gem.gltf -o {} --format exr {}", name, arguments));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(folder.read(name + "/gem/transforms.json"));
    }

    double differenceAt(const std::string& a, const std::string& b, const std::string& picture) {
        return compareImages(readImage(folder / a / "gem" / picture),
                             readImage(folder / b / "gem" / picture))
            .rmse;
    }
};

// The gem is 4 wide and 60 away, so its outline's centre is within 0.05 pixels of its own.
TEST_F(PosedBatch, PutsAPointWhereItsLensDoesAndSaysSoAtAnySize) {
    const glm::dvec3 gem(1, 2, 3);
    const glm::dvec3 seen(21, 12, -60);
    for (const char* keys : {R"({"fl_x": 46, "cx": 21, "cy": 20})", R"({"k1": -0.4, "p2": 0.05})",
                             R"({"camera_model": "OPENCV_FISHEYE", "k1": -0.2})",
                             R"({"camera_model": "ORTHOPHOTO", "fl_x": 1, "fl_y": 1, "cx": 9})"}) {
        SCOPED_TRACE(keys);
        json lens{{"w", 48}, {"h", 36}, {"fl_x", 40}, {"fl_y", 40}, {"cx", 24}, {"cy", 18}};
        lens.update(json::parse(keys));
        const glm::dvec3 eye = gem - seen;
        lens["frames"] = {
            {{"transform_matrix", {{1, 0, 0, eye.x}, {0, 1, 0, eye.y}, {0, 0, 1, eye.z}}}}};
        folder.write("poses.json", lens.dump());
        for (const std::string size : {"48x36", "80x54"}) {
            remove_all(folder / "out");
            const json written = batchInto(
                "out",
                "--poses poses.json --transparent --env 1,1,1 --bounces 0 --spp 64 --size " + size);
            const glm::dvec2 centre = centreOfCoverage(readImage(folder / "out/gem/0000.exr"));
            const json& rows = written["frames"][0]["transform_matrix"];
            const glm::dvec3 moved(rows[0][3].get<double>(), rows[1][3].get<double>(), eye.z);
            EXPECT_LT(distance(centre, projectThrough(written, gem - moved)), 0.15);
            if (size != "48x36") continue;
            EXPECT_LT(distance(centre, projectThrough(lens, seen)), 0.15);
        }
    }
}

TEST_F(PosedBatch, RepeatsItsTimesVariantsAndNormalizationUnlessOptionsSayOtherwise) {
    const json first =
        batchInto("first", "--animation Walk --frames 0:1 --fps 4 --all-variants --normalize cube");
    const std::string poses = "--poses first/gem/transforms.json ";
    const json again = batchInto("again", poses);
    for (const char* picture : {"0000.exr", "0001.exr", "0002.exr", "0003.exr"})
        EXPECT_LT(differenceAt("again", "first", picture), 1e-5) << picture;
    EXPECT_EQ(again["normalize"], first["normalize"]);
    EXPECT_EQ(again["animation"], "Walk");
    EXPECT_EQ(again["frames"][3]["source_file_path"], "0003.exr");

    const json given = batchInto("given", poses + "--at 0.5 --variant Red --normalize none");
    EXPECT_EQ(given["frames"][3]["time"], 0.5);
    EXPECT_EQ(given["frames"][3]["variant"], "Red");
    EXPECT_FALSE(given.contains("normalize"));
    expectOneLine(
        batch("wall.obj -o still --env 1,1,1 --at 0 --format exr --aov depth --bounces 0 " + poses),
        0, "ignored: the poses' variants");
}

TEST_F(PosedBatch, IsNotMixedWithAnotherLens) {
    const auto runWith = [&](const std::string& keys) {
        folder.write("poses.json", R"({"camera_angle_x": 1, "frames": [{)" + keys +
                                       R"("transform_matrix": [[1,0,0,0],[0,1,0,0],[0,0,1,9]]}]})");
        return batch("gem.gltf --poses poses.json");
    };
    ASSERT_EQ(runWith(R"("k1": 0.1,)").status, 0);
    for (const char* keys : {R"("k1": 0.2,)", R"("k1": 0.1, "cx": 7,)", R"("k1": 0.1, "time": 1,)"})
        expectOneLine(runWith(keys), 2, "--poses is 1 views");
    remove_all(folder / "out");
    EXPECT_THAT(runWith(R"("variant": "Green",)").err, HasSubstr("no variant \"Green\""));
    EXPECT_FALSE(exists(folder / "out/gem"));
}

}  // namespace
}  // namespace raypool::test
