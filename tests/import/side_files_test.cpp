#include "import/samples.hpp"

namespace raypool::test {
namespace {

const Texels kMeant{0, 200, 0, 255};
const Texels kOther{200, 0, 0, 255};

// The model is shop/source/chair.obj.
class SideFiles : public testing::Test {
protected:
    std::filesystem::path writeObj(const std::string& library) const {
        return folder.write(
            "shop/source/chair.obj",
            library + "\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    }

    std::filesystem::path naming(const std::string& texture,
                                 const std::string& library = "chair.mtl") const {
        folder.write("shop/source/chair.mtl", "newmtl a\nmap_Kd " + texture + "\n");
        return writeObj("mtllib " + library);
    }

    static Texels texelsOf(const std::filesystem::path& scene,
                           const importer::Options& options = {}) {
        const scene::World world = importer::importScene(scene, options).world;
        return world.bitmaps.empty() ? Texels{} : world.bitmaps[0]->rgba;
    }

    Scratch folder;
};

TEST_F(SideFiles, ATextureThatMovedWithItsModelIsFound) {
    for (const std::string place :
         {"source/old oak.png", "source/Textures/old oak.png", "source/chair.fbm/old oak.png",
          "source/maps/wood/old oak.png", "textures/old oak.png", "textures/old_oak.JPEG"}) {
        const std::filesystem::path file = folder.write("shop/" + place, pngOf(kMeant));
        for (const char* name :
             {"a/wood/old oak.png", R"(..\..\wood\old oak.png)", "file:///C:/wood/old oak.png"}) {
            const importer::Imported imported = importer::importScene(naming(name));
            ASSERT_EQ(imported.world.bitmaps.size(), 1u) << name << " at " << place;
            EXPECT_THAT(imported.warnings, isOneLineWith("is used in its place"));
            EXPECT_THAT(imported.corrections, isOneLineWith("moved"));
        }
        remove(file);
    }
}

TEST_F(SideFiles, TheFileThatFitsTheNameBestWins) {
    folder.write("shop/source/oak.png", pngOf(kOther));
    folder.write("shop/source/maps/oak.png", pngOf(kMeant));
    EXPECT_EQ(texelsOf(naming("maps/oak.png")), kMeant);
    EXPECT_EQ(texelsOf(naming("old/maps/oak.png")), kMeant);

    // Neither another model's texture nor a render of this one stands in.
    folder.write("shop/source/table/ash.png", pngOf(kOther));
    folder.write("shop/source/chair.png", pngOf(kOther));
    EXPECT_EQ(texelsOf(naming("ash.png")), Texels{});
    EXPECT_EQ(texelsOf(naming("chair.jpg")), Texels{});
}

TEST_F(SideFiles, FilesThatWereRenamedWithTheirModelAreFound) {
    folder.write("shop/source/chair_0.png", pngOf(kMeant));
    EXPECT_EQ(texelsOf(naming("scan_0.png", "scan.mtl")), kMeant);
    EXPECT_EQ(texelsOf(naming("scan_0.png", "./scan.obj.mtl")), kMeant);
    naming("chair_0.png");
    EXPECT_EQ(texelsOf(writeObj("mtllib old/chair.mtl")), kMeant);
    EXPECT_EQ(texelsOf(writeObj("")), kMeant);

    rename(folder / "shop/source/chair.mtl", folder / "shop/source/only.mtl");
    EXPECT_EQ(texelsOf(writeObj("mtllib scan.mtl")), kMeant);
    folder.write("shop/source/only.obj", "");
    EXPECT_EQ(texelsOf(writeObj("mtllib scan.mtl")), Texels{}) << "it is another model's";
    folder.write("shop/source/chair.mtl", "newmtl unused\nmap_Kd chair_0.png\n");
    EXPECT_THAT(importer::importScene(writeObj("mtllib scan.mtl")).warnings,
                isOneLineWith("\"scan.mtl\" is left out"));
}

TEST_F(SideFiles, AGltfsFilesMayMoveToo) {
    GltfSample gltf({{"/buffers/0/uri", R"("old/quad.bin")"},
                     {kPrimitive + "/material", "0"},
                     {"/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0"},
                     {"/textures/0/source", "0"},
                     {"/images/0/uri", R"("old/my%20oak.png")"}});
    gltf.folder.write("quad.bin", gltf.buffer());
    gltf.folder.write("textures/my oak.png", pngOf(kMeant));
    EXPECT_EQ(texelsOf(gltf.write()), kMeant);
}

TEST_F(SideFiles, OnlyASiblingThatIsAFolderOfTexturesIsRead) {
    for (const std::string sibling : {"textures", "Maps", "tex/wood"}) {
        folder.write("shop/" + sibling + "/oak.png", pngOf(kMeant));
        EXPECT_EQ(texelsOf(naming("../" + sibling + "/oak.png")), kMeant);
        EXPECT_EQ(texelsOf(naming("../" + sibling + "/oak.png"), {.confine = true}), Texels{});
    }
    for (const std::string name :
         {"../oak.png", "../textures2/oak.png", "../source2/oak.png", "../../textures/oak.png"}) {
        folder.write("shop/source/" + name, pngOf(kOther));
        expectRefusal(naming(name), "‹allow=");
    }
}

TEST_F(SideFiles, NeitherALinkNorASearchLeavesTheAllowedFolders) {
    const std::filesystem::path home =
        canonical(folder.write("home/id.png", pngOf(kOther))).parent_path();
    naming("");
    create_directory_symlink(home, folder / "shop/textures");
    create_directory_symlink(home, folder / "shop/source/maps");
    for (const char* name : {"../textures/id.png", "maps/id.png", "MAPS/ID.PNG"}) {
        expectRefusal(naming(name), "add ‹allow=\"" + home.string());
        EXPECT_EQ(texelsOf(naming(name), {.allowedFolders = {home}}), kOther);
        EXPECT_EQ(texelsOf(naming(name), {.confine = true, .allowedFolders = {home}}), kOther);
    }
    for (const char* name :
         {"id.png", "id.jpg", "old/maps/id.png", "C:/old/../../../home/id.png"}) {
        const importer::Imported imported = importer::importScene(naming(name));
        EXPECT_THAT(imported.warnings, isOneLineWith("there is no such file")) << name;
        EXPECT_EQ(imported.sideFiles.size(), 1u) << name;
    }
}

TEST_F(SideFiles, ALibraryCannotReachFurtherThanItsScene) {
    folder.write("stock/oak.png", pngOf(kOther));
    folder.write("shop/textures/a.mtl", "newmtl a\nmap_Kd ../../stock/oak.png\n");
    expectRefusal(writeObj("mtllib ../textures/a.mtl"), "stock/oak.png\" is outside");
    EXPECT_EQ(texelsOf(folder / "shop/source/chair.obj", {.textures = false}), Texels{})
        << "what is not read is not refused";
}

}  // namespace
}  // namespace raypool::test
