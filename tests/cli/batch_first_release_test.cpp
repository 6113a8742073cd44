#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace raypool::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// Release 0.1 wrote the folders of fixtures/batches-0.1, with two pictures each, by these commands.
class OldBatch : public Program {
protected:
    OldBatch() { copyFixture("batches-0.1"); }

    Outcome goOn(const std::string& name, const std::string& more = "") {
        const std::map<std::string, std::string> options{
            {"plain", "--turntable 2 --env 1,1,1"},
            {"sunny", "--turntable 2 --sun 0,30,100000"},
            {"distorted", "--poses batches-0.1/poses.json --env 1,1,1"}};
        return batch("wall.obj --size 4x3 -o batches-0.1/" + name + " " + options.at(name) + more);
    }

    void expectRefusedFor(const std::string& name, const std::string& cause) {
        remove(folder / ("batches-0.1/" + name + "/wall/0001.png"));
        const auto before = filesBelow("batches-0.1/" + name + "/wall");
        const Outcome outcome = goOn(name);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("raypool 0.1 began its pictures"));
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(filesBelow("batches-0.1/" + name + "/wall"), before);
    }
};

TEST_F(OldBatch, ThatIsFinishedStaysSo) {
    const auto before = filesBelow("batches-0.1");
    for (const char* name : {"plain", "sunny", "distorted"})
        expectOneLine(goOn(name, " --quiet=false"), 0, "; 2 were there already");
    EXPECT_EQ(filesBelow("batches-0.1"), before);
}

TEST_F(OldBatch, GoesOnWhereThePicturesAreTheSame) {
    folder.write("batches-0.1/plain/wall/0001.png", "");
    auto before = filesBelow("batches-0.1/plain/wall");
    EXPECT_THAT(goOn("plain", " --quiet=false").err, ContainsRegex("wrote 1 .*; 1 were there"));
    before["0001.png"] = folder.read("batches-0.1/plain/wall/0001.png");
    EXPECT_THAT(before["0001.png"], HasSubstr("IEND"));
    EXPECT_EQ(filesBelow("batches-0.1/plain/wall"), before);
    expectOneLine(goOn("plain", " --exposure 1"), 2, "--exposure is 1, but was 0");
}

TEST_F(OldBatch, GoesOnWithAnotherLookOnlyIfTheOldOneIsGiven) {
    expectRefusedFor("sunny", "the exposure (--exposure 0 keeps it)");
    EXPECT_EQ(goOn("sunny", " --exposure 0").status, 0);
    EXPECT_TRUE(exists(folder / "batches-0.1/sunny/wall/0001.png"));
}

TEST_F(OldBatch, DoesNotMixLensesOrFramings) {
    expectRefusedFor("distorted", "the lens of the poses");
    auto cameras = nlohmann::json::parse(folder.read("batches-0.1/plain/wall/transforms.json"));
    cameras["frames"][0]["transform_matrix"][0][3] = 9;
    folder.write("batches-0.1/plain/wall/transforms.json", cameras.dump());
    expectRefusedFor("plain", "the framing");
}

TEST_F(OldBatch, BeginsAnewASceneThatHasNoPictureYet) {
    for (const char* name : {"0000.png", "0001.png"})
        remove(folder / "batches-0.1/distorted/wall" / name);
    EXPECT_EQ(goOn("distorted").status, 0);
    EXPECT_THAT(folder.read("batches-0.1/distorted/wall/transforms.json"),
                HasSubstr("\"k1\": 0.1"));
}

TEST_F(Program, AStoredBatchGoesOn) {
    copyFixture("batch-1");
    const std::string job =
        "batch wall.obj --size 2x1 --eye 0,0,1 --target 0,0,0 --env 1,1,1 --clay 0.5 "
        "--sampling bsdf --quiet -o batch-1 --spp 4 --device reference ";
    const Outcome outcome = run(job + "gem.gltf");
    EXPECT_THAT(outcome.err, HasSubstr("gem.gltf: skipped"));
    EXPECT_THAT(outcome.err, ContainsRegex("wrote 0 pictures .*; 1 were there already"));
    EXPECT_EQ(batch("wall.obj --poses batch-1/wall/transforms.json").status, 0);

    std::string manifest = folder.read("batch-1/manifest.json");
    folder.write("batch-1/manifest.json", manifest.replace(manifest.find('1'), 1, "3"));
    expectOneLine(run(job), 2, "manifest.json: it is from another version");
}

}  // namespace
}  // namespace raypool::test
