#include "import/samples.hpp"

namespace raypool::test {
namespace {

TEST(Refusals, AFileThatIsNoSceneIsToldForWhatItIs) {
    const Scratch folder;
    expectRefusal(folder / "gone.glb", "No such file");
    expectRefusal(folder.path(), "Is a directory");
    expectRefusal(folder.write("a.mtl", "newmtl a\n"), "open the .obj file");
    expectRefusal(folder.write("a.xyz", "1 2 3\n"), "the format is unknown");
    for (const auto& [bytes, words] :
         Edits{{"", "the file is empty"},
               {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
               {"\n<!DOCTYPE html><html>", "an HTML page"},
               {"Kaydara FBX Binary", "an FBX file"},
               {"\xFF\xFE{", "UTF-16"},
               {R"({"name": "a"})", "not glTF 2.0"},
               {"{\n\"asset\": {},\n}", "line 3"}}) {
        for (const char* name : {"a.gltf", "a.glb", "a.obj"}) {
            expectRefusal(folder.write(name, bytes), words);
        }
    }
}

TEST(Refusals, AGltfCutAnywhereIsCutShort) {
    const GltfSample gltf;
    for (const auto& [name, whole] : Edits{{"a.gltf", gltf.text()}, {"a.glb", gltf.glb()}}) {
        const std::filesystem::path path = gltf.folder.write(name, whole);
        for (size_t size = whole.size() - 1; size >= 4; --size) {
            std::filesystem::resize_file(path, size);
            expectRefusal(path, "cut short");
        }
    }
}

TEST(Refusals, AMissingOrCutBufferIsNamed) {
    const GltfSample gltf(Edits{{"/buffers/0/uri", R"("quad.bin")"}});
    expectRefusal(gltf.write(), "\"quad.bin\", which cannot be read: there is no such file");
    gltf.folder.write("quad.bin", gltf.buffer().substr(0, 50));
    expectRefusal(gltf.write(), "\"quad.bin\" is cut short at 50 bytes");
}

TEST(Refusals, AnInconsistentGltfIsRefusedAtItsPlace) {
    const std::vector<std::array<std::string, 3>> faults{
        {"/asset/version", R"("1.0")", "this is glTF 1.0"},
        {"/scene", "1", "/scene is 1, but /scenes/1 does not exist"},
        {"/scenes/0/nodes", "[0, 0]", "lists /nodes/0 a second time"},
        {"/nodes", "{}", "/nodes must be an array"},
        {"/nodes/0/mesh", "-1", "/nodes/0/mesh must be a whole number"},
        {"/nodes/0/camera", "0", "/cameras/0 does not exist"},
        {"/nodes/0/children", "[0]", "/nodes/0 is its own ancestor"},
        {"/nodes/1", R"({"children": [0, 0]})", "a second parent"},
        {"/nodes/0/scale", "[1, 1]", "/nodes/0/scale must hold 3 numbers"},
        {"/nodes/0/translation", "[1e30, 0, 0]", "the limit of a coordinate"},
        {"/nodes/0/matrix", "[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "/matrix is not affine"},
        {kPrimitive + "/mode", "7", "/mode is 7"},
        {kPrimitive + "/material", "0", "/materials/0 does not exist"},
        {kPrimitive + "/attributes/NORMAL", "1", "NORMAL needs VEC3"},
        {"/accessors/0/count", "3", "uses vertex 3, but there are only 3"},
        {"/accessors/0/count", "5", "/accessors/0/count is 5, which needs 60 bytes"},
        {"/accessors/0/count", "1e15", "more than 32-bit indices can reach"},
        {"/accessors/0/byteOffset", "4", "needs 52 bytes, but /bufferViews/0 has 48"},
        {"/accessors/0/componentType", "5124", "no component type"},
        {"/accessors/1/componentType", "5122", "must be an unsigned integer type"},
        {"/accessors/1/count", "5", "not three a triangle"},
        {"/accessors/1/count", "3000000000", "more than the limit of 134217728 triangles"},
        {"/bufferViews/0/byteStride", "8", "byteStride is 8"},
        {"/bufferViews/1/byteLength", "99", "/bufferViews/1 ends at byte 147"},
        {"/buffers/0/byteLength", "99", "cut short at 60 bytes"},
        {"/buffers/0/uri", "null", "neither a uri nor a GLB's BIN chunk"},
        {"/buffers/0/uri", R"("data:;base64,!!!!")", "not valid base64"},
        {"/buffers/0/uri", R"("https://example.invalid/a.bin")", "only local files"},
        {"/materials/0/alphaMode", R"("CLIP")", "must be OPAQUE, MASK or BLEND"},
        {"/materials/0/normalTexture/index", "0", "/textures/0 does not exist"},
    };
    for (const auto& [pointer, value, words] : faults) {
        expectRefusal(GltfSample(Edits{{pointer, value}}).write(), words);
    }
}

TEST(Refusals, AFilesOwnNamesStayOneShortLine) {
    GltfSample gltf({{"/nodes/0/translation", "[1e30, 0, 0]"},
                     {"/meshes/0/name", R"("a\nb)" + std::string(9999, 'c') + '"'}});
    expectRefusal(gltf.write(), "mesh 'a\\nb" + std::string(197, 'c') + "...' reaches");
}

TEST(Refusals, AnUnknownExtensionIsRefusedOnlyIfRequired) {
    GltfSample gltf(Edits{{"/extensionsUsed", R"(["ACME_fur", "KHR_materials_specular"])"},
                          {"/extensionsRequired", R"(["KHR_materials_specular"])"}});
    EXPECT_THAT(gltf.load().ignored, isOneLineWith("ACME_fur"));
    gltf.edit({{"/extensionsRequired/1", R"("ACME_fur")"}});
    expectRefusal(gltf.write(), "requires the unknown extension \"ACME_fur\"");
}

TEST(Refusals, JsonAsDeepAsTheLimitIsNoFault) {
    constexpr size_t kDepth = limits::kJsonLevels - 1;
    const GltfSample gltf;
    const std::string text = R"({"extras":)" + std::string(kDepth, '[') + std::string(kDepth, ']') +
                             "," + gltf.text().substr(1);
    EXPECT_EQ(placedTriangles(importer::importScene(gltf.folder.write("deep.gltf", text))),
              kQuadTriangles);
}

TEST(Refusals, AnInconsistentObjIsRefusedAtItsLine) {
    const Scratch folder;
    folder.write("bad.mtl", "newmtl " + std::string(5000, 'a'));
    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nvn 0 0 1\n";
    for (const auto& [rest, words] :
         Edits{{"f 1 2 4\n", "line 6: the face uses v 4, but the file has only 3"},
               {"f 1 2 -4\n", "line 6: the face uses v -4"},
               {"f 1/1 2/1 3/2\n", "line 6: the face uses vt 2"},
               {"f 1//1 2//1 3//2\n", "line 6: the face uses vn 2"},
               {"f 0 1 2\n", "indices count from 1"},
               {"f 1 2 99999999999\n", "\"99999999999\" is not a corner"},
               {"f 1 \\\n2 3\r\nv 1 x 3\n", "line 8: \"x\" is not a number"},
               {"v 1 2\nf 1 2 3\n", "line 6: v has 2 of its 3 numbers"},
               {"", "no OBJ faces"},
               {"mtllib bad.mtl\nf 1 2 3\n", R"("bad.mtl": line 1: the name is past)"}}) {
        expectRefusal(folder.write("a.obj", vertices + rest), words);
    }
    expectRefusal(folder.write("a.obj", "Dear reader,\nthis is prose.\n"), "no OBJ faces");
}

TEST(Refusals, AnObjCutWithinAStatementIsCutShort) {
    const Scratch folder;
    const std::string start = "v 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nvn 0 0 1\nf 1 2 3\n";
    for (const std::string line : {"f 1/1/1 2/1/1 3/1/1", "f 1//1 2//1 -1//1", "v 1.5 -2e0 3"}) {
        for (size_t size = 1; size < line.size(); ++size) {
            SCOPED_TRACE(line.substr(0, size));
            expectRefusal(folder.write("a.obj", start + line.substr(0, size)), "cut short");
        }
    }
}

}  // namespace
}  // namespace raypool::test
