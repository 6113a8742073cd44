#include <nlohmann/json.hpp>

#include "cli/tiles.hpp"

namespace raypool::test {
namespace {

// Steers a terminal (by ESC and by CSI), forges a line, turns the text round, and leaves a folder.
const std::string kHostileName = "../../up\x1b]0;x\a\n\r\xC2\x9B\u202Ex\u202C\u2028{}%s\"/.";

void expectHarmless(const std::string& text) {
    EXPECT_THAT(text, testing::HasSubstr("up"));
    for (const char* raw : {"\x1b", "\a", "\r", "\xC2\x9B", "\xE2\x80", "\xFF"}) {
        EXPECT_EQ(text.find(raw), std::string::npos) << text;
    }
}

class Names : public Program {
protected:
    // odd.gltf has a variant, an animation, a camera and an extension of that name.
    Names() {
        nlohmann::json scene = nlohmann::json::parse(folder.read("gem.gltf"));
        scene["extensions"]["KHR_materials_variants"]["variants"][0]["name"] = kHostileName;
        scene["animations"][0]["name"] = kHostileName;
        scene["extensionsUsed"].push_back(kHostileName);
        scene["cameras"] = {
            {{"name", kHostileName}, {"type", "perspective"}, {"perspective", {{"yfov", 1}}}}};
        scene["nodes"].push_back({{"camera", 0}, {"translation", {1, 2, 9}}});
        scene["scenes"][0]["nodes"].push_back(1);
        folder.write("odd.gltf", scene.dump());
        folder.write("odd.toml", fmt::format("variant = {0}\nanimation = {0}\ncamera = {0}\n",
                                             nlohmann::json(kHostileName).dump(-1, ' ', true)));
    }
};

TEST_F(Names, CannotSteerATerminal) {
    expectHarmless(run("info odd.gltf").out);
    expectHarmless(render("odd.gltf").err);
    expectHarmless(batch("odd.gltf").err);
    for (const std::string option : {"--camera", "--variant", "--animation"}) {
        const Outcome outcome = render("odd.gltf", option + " other");
        EXPECT_EQ(outcome.status, 2);
        expectHarmless(outcome.err);
    }
    // Bytes that begin a character and stop, before an escape and at the very end.
    folder.write("list.txt", "up\xFF\xF0\x1b[2J\xE2\x1b.glb\xF0\x9F");
    expectHarmless(batch("--list list.txt -o other").err);
}

TEST_F(Names, SurviveJsonAndStayOutOfPaths) {
    const nlohmann::json info = nlohmann::json::parse(run("info odd.gltf --json").out);
    EXPECT_EQ(info["variants"][0], kHostileName);
    EXPECT_EQ(info["animations"][0]["name"], kHostileName);

    const auto before = filesBelow("");
    ASSERT_EQ(batch("odd.gltf --config odd.toml -o a/b/c").status, 0);
    const auto transforms = nlohmann::json::parse(folder.read("a/b/c/odd/transforms.json"));
    EXPECT_EQ(transforms["frames"][0]["variant"], kHostileName);

    nlohmann::json poses = transforms;
    poses["frames"][0]["file_path"] = kHostileName;
    folder.write("a/b/c/poses.json", poses.dump());
    ASSERT_EQ(batch("odd.gltf --all-variants --poses a/b/c/poses.json -o a/b/c/d").status, 0);
    EXPECT_TRUE(exists(folder / "a/b/c/d/odd/0001.png"));
    for (const auto& [name, bytes] : filesBelow("")) {
        EXPECT_TRUE(before.contains(name) || name.starts_with("a/b/c/")) << name;
        EXPECT_EQ(name.find("up"), std::string::npos) << name;
    }
}

TEST_F(Names, ThatAreNotUtf8StillGiveValidJson) {
    folder.write("caf\xE9.obj", "mtllib \xFF.mtl\n\xFF\n" + folder.read("wall.obj"));
    EXPECT_TRUE(nlohmann::json::accept(run("info caf\xE9.obj --json").out));
    ASSERT_EQ(batch("caf\xE9.obj gone\xFF.obj").status, 1);
    ASSERT_TRUE(exists(folder / "out/caf\xE9/0000.png"));
    for (const auto& [name, bytes] : filesBelow("out")) {
        if (name.ends_with(".png")) continue;
        const bool lines = name.ends_with(".jsonl");
        const std::string text = lines ? "[" + replaced(bytes, "\n", ",") + "0]" : bytes;
        EXPECT_TRUE(nlohmann::json::accept(text)) << name;
    }
}

TEST_F(Names, CannotForgeALineOfAnExrsSettings) {
    ASSERT_EQ(render("odd.gltf", "--config odd.toml -o a.exr").status, 0);
    ASSERT_EQ(render("odd.gltf", "--config odd.toml -o b.exr --first-sample 4").status, 0);
    std::string attributes;
    for (const auto& [name, text] : readImage(folder / "a.exr").attributes) attributes += text;
    expectHarmless(attributes);
    EXPECT_EQ(run("merge a.exr b.exr -o c.exr").status, 0);
}

}  // namespace
}  // namespace raypool::test
