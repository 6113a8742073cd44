#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/tiles.hpp"

namespace raypool::test {
namespace {

TEST_F(Program, NoFileThatASceneNamesIsOverwritten) {
    writeImage(folder / "my map.png", {1, 1, {1, 1, 1, 1}});
    folder.write("map.mtl", "newmtl map\nmap_Kd My Map.png\n");
    folder.write("map.obj", "mtllib map.mtl\nusemtl map\n" + folder.read("wall.obj"));
    folder.write("map.gltf",
                 R"({"asset": {"version": "2.0"}, "images": [{"uri": "my%20map.png"}]})");
    const std::string refusal = "would overwrite a file of the scene";
    for (const char* arguments :
         {"-o 'my map.png'", "-o 'my map.png' --clay 1", "--stats map.mtl"}) {
        expectOneLine(render("map.obj", arguments), 2, refusal);
    }
    expectOneLine(render("map.gltf", "-o 'my map.png'"), 2, refusal);
    expectOneLine(render("lamp.gltf", "--stats lamp.bin"), 2, refusal);
}

TEST_F(Tiles, NoUriReachesTheNetwork) {
    const int listener = ::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    sockaddr_in local{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* address = reinterpret_cast<sockaddr*>(&local);
    socklen_t size = sizeof local;
    ASSERT_EQ(::bind(listener, address, size), 0);
    ASSERT_EQ(::listen(listener, 64), 0);
    ASSERT_EQ(::getsockname(listener, address, &size), 0);

    for (const std::string scheme : {"http:", "HTTPS:", "ftp:", ""}) {
        const std::string uri = fmt::format("{}//127.0.0.1:{}/a", scheme, ntohs(local.sin_port));
        const std::string reason =
            scheme.empty() ? "there is no such file" : "raypool reads only local files";
        expectTextureLeftOut(uri, reason);
        writeObj("oak.png", uri);
        remove(folder / "m/tile.mtl");  // which would stand in
        EXPECT_THAT(run("info m/tile.obj").out, testing::HasSubstr(reason));
        writeGltf("oak.png", uri);
        expectOneLine(run("info m/tile.gltf"), 2, reason);
    }
    EXPECT_EQ(::accept(listener, nullptr, nullptr), -1);

    // It would have noticed.
    const int caller = ::socket(AF_INET, SOCK_STREAM, 0);
    ASSERT_EQ(::connect(caller, address, size), 0);
    const int accepted = ::accept(listener, nullptr, nullptr);
    EXPECT_GE(accepted, 0);
    for (const int descriptor : {accepted, caller, listener}) ::close(descriptor);
}

// Adds the folder `m2`, whose name begins as the scene's does, with a file of each kind.
class Confined : public Tiles {
protected:
    Confined() {
        folder.write("m2/secret.png", folder.read("m/oak.png"));
        folder.write("m2/secret.bin", folder.read("m/tile.bin"));
        folder.write("m2/secret.mtl", "newmtl oak\nKd 0 0 1\n");
    }
};

TEST_F(Confined, NoSpellingLeavesTheFolder) {
    create_directory_symlink(folder / "m2", folder / "m/door");
    for (const std::string extension : {".png", ".bin", ".mtl"}) {
        create_symlink(folder / ("m2/secret" + extension), folder / ("m/link" + extension));
    }
    const std::string whole = folder / "m2/secret";
    for (const std::string& name : std::vector<std::string>{
             "../m2/secret", "..\\M2\\Secret", whole, "link", "LINK", "door/secret",
             "door/../m2/secret", "C:\\work\\link", "/gone/door/secret", "C:/../m2/secret",
             "%2E%2E%2Fm2/secret", "%2e%2e%5cm2%5csecret", "file://" + whole}) {
        SCOPED_TRACE(name);
        const bool onlyUri = name.starts_with('%') || name.starts_with("file:");
        // Each is read only from an allowed folder. Otherwise it fails the scene, unless the name
        // leads nowhere as it stands, or loading is confined.
        const bool stated = !name.starts_with("C:") && !name.starts_with("/gone");
        const auto expectKeptOut = [&](const std::string& scene, const char* leftOut) {
            const Outcome open = run("info --allow m2 " + scene);
            EXPECT_EQ(open.status, 0);
            EXPECT_THAT(open.out, testing::Not(testing::HasSubstr("warning")));
            const Outcome usual = run("info " + scene);
            if (stated) expectOneLine(usual, 2, "add --allow");
            EXPECT_THAT(usual.out + usual.err, testing::HasSubstr(stated ? "m2/secret" : leftOut));
            const Outcome shut = run("info --confine " + scene);
            EXPECT_THAT(shut.out + shut.err, testing::HasSubstr(leftOut));
        };
        writeGltf(name + ".png");
        expectKeptOut("m/tile.gltf", "textures   0");
        writeGltf("oak.png", name + ".bin");
        expectKeptOut("m/tile.gltf", "cannot be read");
        if (onlyUri) continue;
        writeObj(name + ".png");
        expectKeptOut("m/tile.obj", "textures   0");
        writeObj("oak.png", name + ".mtl");
        remove(folder / "m/tile.mtl");  // which would stand in
        expectKeptOut("m/tile.obj", ".mtl\" is left out");
    }
    for (const char* name : {"../m2/secret.png", "../m2/gone.png"}) {
        expectTextureLeftOut(name, "it is outside the scene's folder", "--confine");
    }
}

TEST_F(Confined, WhatIsInsideIsStillRead) {
    const std::string clean = cleanly("m/tile.obj");
    create_directory_symlink(folder / "m", folder / "shortcut");
    std::filesystem::create_symlink("oak.png", folder / "m/alias.png");
    for (const std::string& name : std::vector<std::string>{
             "../oak.png", "ALIAS.png", folder / "m/oak.png", "C:\\work\\oak.png"}) {
        writeObj(name, "lib/tile.mtl");
        folder.write("m/lib/tile.mtl", folder.read("m/tile.mtl"));
        EXPECT_EQ(cleanly("shortcut/tile.obj", "--confine"), clean) << name;
    }
}

TEST_F(Confined, EveryCommandThatLoadsScenesObeys) {
    writeGltf("oak.png", "../m2/secret.bin");
    folder.write("a.toml", "confine = true\n");
    const std::string refusal = "it is outside the scene's folder";
    expectOneLine(render("m/tile.gltf", "--confine"), 2, refusal);
    expectOneLine(render("m/tile.gltf", "--config a.toml"), 2, refusal);
    for (const Outcome& outcome :
         {batch("m/tile.gltf --confine"), run("bench m/tile.gltf --confine --items 0")}) {
        EXPECT_NE(outcome.status, 0);
        EXPECT_THAT(outcome.err, testing::HasSubstr(refusal));
    }
    EXPECT_THAT(run("view --help").out, testing::HasSubstr("--confine"));
}

}  // namespace
}  // namespace raypool::test
