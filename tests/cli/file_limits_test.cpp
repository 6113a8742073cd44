#include <cstring>

#include "cli/tiles.hpp"
#include "core/limits.hpp"

namespace raypool::test {
namespace {

std::string repeated(const std::string& text, size_t count) {
    std::string all;
    for (size_t i = 0; i < count; ++i) all += text;
    return all;
}

class FileLimits : public Tiles {
protected:
    // Counting a huge OBJ takes half of the second, so only the memory is held to its cap.
    Outcome describeHugeObj() {
        return run("info big.obj", replaced(kQuickAndSmall, "--cpu=1 ", "--cpu=5 "));
    }

    void expectRefused(const std::string& command, const std::string& file,
                       const std::string& words) {
        const Outcome outcome = run(command, kQuickAndSmall);
        expectOneLine(outcome, 2, words);
        EXPECT_THAT(outcome.err, testing::HasSubstr(file));
    }

    void expectImageRefused(const std::string& name, const std::string& words) {
        writeObj(name);
        writeGltf(name);
        for (const char* command : {"info m/tile.obj", "info m/tile.gltf"}) {
            expectRefused(command, name, words);
        }
        expectRefused("render wall.obj -o a.png --env m/" + name, name, words);
    }

    // Another PNG, with a header that gives this size.
    std::string resized(const std::string& name, uint32_t width, uint32_t height) const {
        std::string png = folder.read(name);
        for (int i = 0; i < 4; ++i) {
            png[19 - i] = static_cast<char>(width >> (8 * i));
            png[23 - i] = static_cast<char>(height >> (8 * i));
        }
        return png;
    }

    void writeFourMebibytes(const std::string& name) const {
        writeImage(folder / name, {1024, 1024, std::vector<float>(size_t{4} << 20)});
    }

    // A hole after the start takes no room on disk.
    void writeHuge(const std::string& name, const std::string& start, uint64_t size) const {
        std::filesystem::resize_file(folder.write(name, start), size);
    }
};

TEST_F(FileLimits, AnImageIsRefusedFromItsHeader) {
    for (const auto& [width, height] :
         {std::pair{32769u, 1u}, {16385u, 16384u}, {100000u, 100000u}, {~0u, ~0u}}) {
        folder.write("m/big.png", resized("m/oak.png", width, height));
        expectImageRefused("big.png", fmt::format("{}x{}; the limits", width, height));
    }
    folder.write("m/big.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 10240 +X 20480\n");
    expectImageRefused("big.hdr", "2 GiB, decoded");
    constexpr size_t kBitsPerChannel = 24;
    folder.write("m/deep.png",
                 resized("m/oak.png", 16384, 16384).replace(kBitsPerChannel, 1, "\20"));
    expectImageRefused("deep.png", "2 GiB, decoded");
    expectRefused("render wall.obj -o a.png --size 16385x16", "--size", "16384");
}

TEST_F(FileLimits, APngsDataPastItsPixelsIsNotInflated) {
    writeFourMebibytes("m/blank.png");
    folder.write("m/bomb.png", resized("m/blank.png", 1, 1));
    writeImage(folder / "dot.png", {1, 1, {0, 0, 0, 0}});
    EXPECT_EQ(run("compare m/bomb.png dot.png --max-rmse 0", kQuickAndSmall).status, 0);
}

TEST_F(FileLimits, TexturesAreCountedBeforeAnyIsDecoded) {
    std::string library;
    std::string faces;
    for (int i = 0; i < 64; ++i) {
        folder.write(fmt::format("m/{}.png", i), resized("m/oak.png", 4096, 4096));
        library += fmt::format("newmtl {0}\nmap_Kd {0}.png\n", i);
        faces += fmt::format("usemtl {}\nf 1/1 2/2 3/1\n", i);
    }
    folder.write("m/tile.mtl", library);
    folder.write("m/tile.obj", folder.read("m/tile.obj") + faces);
    expectRefused("info m/tile.obj", "m/tile.obj", "textures reach the limit of 4 GiB");
    EXPECT_EQ(render("m/tile.obj", "--clay 0.5").status, 0);
}

TEST_F(FileLimits, TexturesMadeFromOthersAreCountedToo) {
    writeFourMebibytes("m/oak.png");
    std::string materials;
    std::string primitives;
    for (int i = 0; i < 1024; ++i) {
        materials += fmt::format(
            R"({{"extensions": {{"KHR_materials_pbrSpecularGlossiness": {{"glossinessFactor": {},
                "specularGlossinessTexture": {{"index": 0}}}}}}}},)",
            i / 1024.0);
        primitives += fmt::format(R"({{"attributes": {{"POSITION": 0}}, "material": {}}},)", i);
    }
    std::string text = folder.read("m/tile.gltf");
    text = replaced(text, R"("materials": [)", R"("materials": [)" + materials);
    text = replaced(text, R"("primitives": [)", R"("primitives": [)" + primitives);
    folder.write("m/tile.gltf", text);
    expectRefused("info m/tile.gltf", "m/tile.gltf", "textures reach the limit of 4 GiB");
}

TEST_F(FileLimits, AnExrIsRefusedFromItsHeader) {
    Image image{1, 1, {1, 1, 1, 1}};
    for (int i = 0; i < 32; ++i) image.channels.push_back({fmt::format("c{}", i), {0}});
    image.attributes["note"] = "text";
    writeImage(folder / "sound.exr", image);
    // The numbers replace those at `offset` from the start of an attribute's name.
    const auto expectSpoiled = [&](const char* attribute, size_t offset,
                                   const std::vector<int32_t>& numbers, const char* words) {
        std::string bytes = folder.read("sound.exr");
        std::memcpy(&bytes[bytes.find(attribute) + offset], numbers.data(), 4 * numbers.size());
        folder.write("big.exr", bytes);
        expectRefused("render wall.obj -o a.png --env big.exr", "big.exr", words);
        expectRefused("compare big.exr big.exr", "big.exr", words);
    };
    constexpr size_t kWindow = sizeof("dataWindow") + sizeof("box2i") + 4;
    expectSpoiled("dataWindow", kWindow, {0, 0, 0, 500'000'000}, "1x500000001; the limits");
    expectSpoiled("dataWindow", kWindow, {0, 0, 16383, 16383}, "32 further channels pass");
    expectSpoiled("dataWindow", kWindow, {0, 0, 8191, 8191}, "cut short");
    // Buffers for lines so long pass the cap, if even two threads get their own.
    expectSpoiled("dataWindow", kWindow, {0, 0, 32767, 2047}, "cut short");
    expectSpoiled("note", sizeof("note") + sizeof("string"), {2'000'000'000}, "damaged");
}

TEST_F(FileLimits, AFileIsRefusedByItsSizeBeforeItIsRead) {
    const std::string comments = repeated("# a comment\n", 8000);
    writeHuge("big.obj", comments, limits::kSceneFileBytes + 1);
    expectRefused("info big.obj", "big.obj", "the limit for a scene file is 16 GiB");
    writeGltf("oak.png", "../big.obj");
    expectRefused("info m/tile.gltf --allow .", "big.obj", "the limit for a buffer is 16 GiB");
    writeHuge("m/tile.mtl", comments, limits::kMtlBytes + 1);
    expectRefused("info m/tile.obj", "tile.mtl", "the limit for an MTL file is 64 MiB");
    writeHuge("m/big.png", folder.read("m/oak.png"), limits::kImageFileBytes + 1);
    expectImageRefused("big.png", "the limit for an image file is 2 GiB");
    expectRefused("batch -o out --list big.obj", "big.obj", "the limit for a list is 256 MiB");
    expectRefused("render --config big.obj", "big.obj",
                  "the limit for a config or scene file is 16 MiB");

    writeHuge("big.glb", "PK\3\4", limits::kSceneFileBytes / 2);
    expectRefused("info big.glb", "big.glb", "a ZIP archive");
}

TEST_F(FileLimits, AnObjsTrianglesAreCountedBeforeItIsLoaded) {
    constexpr size_t kFan = size_t{1} << 16;
    const std::string face = "f" + repeated(" 1", kFan + 2) + "\r\n";
    std::ofstream file(folder / "big.obj");
    for (size_t i = 0; i < limits::kTriangles / kFan; ++i) file << face;
    file << "f 1 1 1" << std::flush;
    expectOneLine(describeHugeObj(), 2,
                  "big.obj: the scene has more than the limit of 134217728 triangles");
}

TEST_F(FileLimits, AnObjsGroupsAreCountedForEachMaterialBeforeItIsLoaded) {
    constexpr uint32_t kSide = 2048;
    static_assert(kSide * kSide == limits::kInstances);
    std::string groups;
    for (uint32_t i = 0; i < kSide; ++i) groups += fmt::format("g {}\r\nf 1 1 1\r\n", i);
    std::ofstream file(folder / "big.obj");
    file << "v stops the parser\n";
    for (uint32_t i = 0; i < kSide; ++i) file << "usemtl " << i << '\n' << groups;
    file << "o \"7\" # again\ng \nf 1 1 1\ng faceless\nf 1 1\n" << std::flush;
    expectOneLine(describeHugeObj(), 2, "line 1: \"stops\" is not a number");
    file << "g last\nf 1 1 1" << std::flush;
    expectOneLine(describeHugeObj(), 2, "big.obj: the file is past the limit of 4194304");
}

TEST_F(FileLimits, ListsNamesAndNestingAreBounded) {
    folder.write("list.txt", repeated("a\n", limits::kListLines + 1));
    expectRefused("batch -o out --list list.txt", "list.txt", "lines is 4194304");
    const std::string name(limits::kNameBytes + 1, 'a');
    folder.write("list.txt", name);
    expectRefused("batch -o out --list list.txt", "list.txt", "bytes is 4096");
    folder.write("a.obj", "g " + name + "\n");
    expectRefused("info a.obj", "a.obj", "line 1: the name is past the limit of 4096");

    for (const auto& [text, words] :
         Pairs{{"sun = " + repeated("[", 16000), "nested value depth"},
               {repeated("a = {", 3000), "nested value depth"},
               {repeated("a.", 8000) + "a = 1", "limit of 16 parts"},
               {"[" + repeated("a.", 8000) + "a]", "limit of 16 parts"}}) {
        folder.write("deep.toml", text);
        expectRefused("render --config deep.toml", "deep.toml", words);
    }
}

TEST_F(FileLimits, AFolderIsListedOnceHoweverManyNamesAreInTheWrongCase) {
    std::string library = folder.read("m/tile.mtl");
    for (int i = 0; i < 2000; ++i) {
        create_hard_link(folder / "m/oak.png", folder / fmt::format("m/map{}.png", i));
        library += fmt::format("newmtl {0}\nmap_Kd MAP{0}.PNG\n", i);
    }
    folder.write("m/tile.mtl", library);
    EXPECT_EQ(run("info m/tile.obj", kQuickAndSmall).status, 0);
}

}  // namespace
}  // namespace raypool::test
