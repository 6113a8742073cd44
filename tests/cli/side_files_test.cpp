#include "cli/program.hpp"
#include "raypool/image.hpp"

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

}  // namespace
}  // namespace raypool::test
