#include <stb/stb_image_write.h>
#include <sys/stat.h>

#include "cli/tiles.hpp"

namespace raypool::test {
namespace {

using namespace std::string_literals;

const std::string kUtf8Mark = "\xEF\xBB\xBF";

std::string inUtf16(const std::string& ascii) {
    std::string text;
    for (const char c : ascii) text += {c, '\0'};
    return text;
}

TEST_F(Tiles, TextAsEditorsSaveItGivesTheSamePicture) {
    const Pairs everyFormat{{"\n", "\r\n"}, {"\n", "\r"}, {"\n", " \n\n"}, {" ", "\t"}};
    const Pairs wavefront{{"\n", " # a note\r\n"}, {" ", " \\\r\n  "}};
    for (const auto& [name, scene] : Pairs{{"m/tile.obj", "m/tile.obj"},
                                           {"m/tile.mtl", "m/tile.obj"},
                                           {"m/tile.gltf", "m/tile.gltf"}}) {
        const std::string text = folder.read(name);
        const std::string clean = cleanly(scene);
        std::vector edits(everyFormat);
        if (scene == "m/tile.obj") edits.insert(edits.end(), wavefront);
        for (const auto& [from, to] : edits) {
            folder.write(name, kUtf8Mark + replaced(text, from, to));
            EXPECT_EQ(cleanly(scene), clean) << folder.read(name);
        }
        folder.write(name, text);
    }
}

TEST_F(Tiles, Utf16IsNamedInEveryKindOfText) {
    folder.write("list.txt", "wall.obj\n");
    folder.write("shot.toml", "spp = 1\n");
    for (const auto& [name, command] : Pairs{{"m/tile.mtl", "info m/tile.obj"},
                                             {"m/tile.obj", "info m/tile.obj"},
                                             {"m/tile.gltf", "info m/tile.gltf"},
                                             {"list.txt", "batch --list list.txt -o out"},
                                             {"shot.toml", "render --config shot.toml"}}) {
        const std::string wide = inUtf16(folder.read(name));
        for (const std::string& text : {"\xFF\xFE" + wide, "\xFE\xFF\0"s + wide, wide}) {
            folder.write(name, text);
            const Outcome outcome = run(command);
            expectOneLine(outcome, 2, "this is UTF-16");
            EXPECT_THAT(outcome.err, testing::HasSubstr(name.substr(name.size() - 8)));
        }
    }
}

TEST_F(Tiles, EverySpellingOfAPathFindsItsFile) {
    const std::string obj = cleanly("m/tile.obj");
    const std::string gltf = cleanly("m/tile.gltf");
    for (const auto& [stored, written] : Pairs{{"a+b c", "a+b c"},
                                               {"100%", "100%"},
                                               {"d%20e", "d%20e"},
                                               {"maps/f", "MAPS\\F"},
                                               {"Дуб/ärger", "дуб/ÄRGER"},
                                               {"cafe\u0301", "caf\u00e9"},
                                               {"maps/g", R"(D:\work\maps\g)"}}) {
        SCOPED_TRACE(written);
        writeObj(written + ".PNG", written + ".mtl");
        writeGltf(written + ".PNG", written + ".bin");
        folder.write("m/" + stored + ".mtl", folder.read("m/tile.mtl"));
        folder.write("m/" + stored + ".bin", folder.read("m/tile.bin"));
        folder.write("m/" + stored + ".png", folder.read("m/oak.png"));
        EXPECT_EQ(cleanly("m/tile.obj"), obj);
        EXPECT_EQ(cleanly("m/tile.gltf"), gltf);
    }
    writeGltf("a%2Bb%20c.png", "file://" + folder.path().string() + "/m/caf%C3%A9.bin");
    EXPECT_EQ(cleanly("m/tile.gltf"), gltf);

    writeObj("caf\xE9.png");
    EXPECT_THAT(run("info m/tile.obj").out, testing::HasSubstr("the name is not UTF-8"));
}

TEST_F(Tiles, ExtensionsMayBeInCapitalsOrWrong) {
    const std::string obj = cleanly("m/tile.obj", "--env m/oak.png");
    const std::string gltf = cleanly("m/tile.gltf");
    folder.write("m/é + 5%.OBJ", folder.read("m/tile.obj"));
    folder.write("m/é + 5%.GLTF", folder.read("m/tile.gltf"));
    folder.write("SKY.PNG", folder.read("m/oak.png"));
    EXPECT_EQ(cleanly("'m/é + 5%.GLTF'"), gltf);
    cleanly("'m/é + 5%.OBJ'", "--env SKY.PNG -o 'é + 5%.EXR'");
    EXPECT_EQ(pixelsOf("é + 5%.EXR"), obj);
    cleanly("m/tile.obj", "-o A.PNG");
    EXPECT_THAT(folder.read("A.PNG"), testing::StartsWith("\x89PNG"));

    // With more metadata before its size than the start of a file holds.
    const std::array<uint8_t, 3> orange{250, 100, 0};
    stbi_write_jpg((folder / "m/a.jpg").c_str(), 1, 1, 3, orange.data(), 90);
    const std::string comment = "\xFF\xFE\xFF\xFF" + std::string(0xFFFD, 'x');
    folder.write("m/a.png", folder.read("m/a.jpg").insert(2, comment + comment));
    writeGltf("a.jpg");
    const std::string jpeg = cleanly("m/tile.gltf", "--env m/a.jpg");
    writeGltf("a.png");
    EXPECT_EQ(cleanly("m/tile.gltf", "--env m/a.png"), jpeg);
}

TEST_F(Tiles, AConfigFromWindowsFindsItsFiles) {
    folder.write("a.toml", kUtf8Mark + "input\t=\t'm\\tile.obj'\t# a note\r\nenv = 'm\\oak.png'");
    const std::string typed = cleanly("m/tile.obj", "--env m/oak.png");
    EXPECT_EQ(cleanly("", "--config a.toml"), typed);
}

TEST_F(Tiles, AWrongFileIsNamedForWhatItIsInEachRole) {
    for (const auto& [bytes, words] :
         Pairs{{"version https://git-lfs.github.com/spec/v1\n", "this is a Git LFS pointer"},
               {"\r\n<!DOCTYPE html>\n<html>", "this is an HTML page"},
               {"", "the file is empty"}}) {
        folder.write("m/wrong", bytes);
        expectOneLine(run("info m/wrong"), 2, "m/wrong: " + words);
        expectTextureLeftOut("wrong", words);
        writeObj("oak.png", "wrong");
        EXPECT_THAT(run("info m/tile.obj").out, testing::HasSubstr(words));
        writeGltf("oak.png", "wrong");
        expectOneLine(run("info m/tile.gltf"), 2, "\"wrong\", which cannot be read: " + words);
        expectOneLine(render("wall.obj", "--env m/wrong"), 2, bytes.empty() ? "is empty" : words);
        if (bytes.empty()) continue;
        expectOneLine(batch("--list m/wrong"), 2, "m/wrong: " + words);
        expectOneLine(run("render --config m/wrong"), 2, "m/wrong: " + words);
    }
    for (const auto& [bytes, words] : Pairs{{"Kaydara FBX Binary  \0\x1A"s, "this is an FBX file"},
                                            {"PK\3\4\x14\0\0\0\x08"s, "this is a ZIP archive"},
                                            {"II*\0\x08"s, "this is a TIFF image"},
                                            {std::string(1 << 17, '\0'), "this is zero bytes"}}) {
        folder.write("m/wrong.obj", bytes);
        expectOneLine(run("info m/wrong.obj"), 2, "m/wrong.obj: " + words);
        expectTextureLeftOut("wrong.obj", words);
        expectOneLine(render("wall.obj", "--env m/wrong.obj"), 2, "m/wrong.obj: " + words);
        expectOneLine(batch("--list m/wrong.obj"), 2, "m/wrong.obj: " + words);
    }
    folder.write("old.glb", "glTF\1\0\0\0\x14\0\0\0\0\0\0\0\0\0\0\0"s);
    expectOneLine(run("info old.glb"), 2, "old.glb: this is glTF 1.0");
}

TEST_F(Tiles, APipeADeviceOrAFolderIsNeverRead) {
    ASSERT_EQ(::mkfifo((folder / "m/pipe").c_str(), 0600), 0);
    create_directory(folder / "m/folder");
    std::filesystem::create_symlink("/dev/zero", folder / "m/device");
    const std::string reason = "it is a folder, a pipe or a device";
    for (const std::string name : {"pipe", "device", "folder"}) {
        for (const char* command : {"info", "render --config", "batch -o out --list",
                                    "render wall.obj -o a.png --env", "compare m/oak.png"}) {
            expectOneLine(run(fmt::format("{} m/{}", command, name)), 2,
                          name == "folder" ? "Is a directory" : "is a pipe or a device");
        }
        expectTextureLeftOut(name, reason);
        writeObj("oak.png", name);
        EXPECT_THAT(run("info m/tile.obj").out, testing::HasSubstr(reason));
        writeGltf("oak.png", name);
        expectOneLine(run("info m/tile.gltf"), 2, reason);
    }
}

}  // namespace
}  // namespace raypool::test
