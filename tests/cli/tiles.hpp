#pragma once

#include <fmt/core.h>

#include <array>
#include <string>

#include "cli/program.hpp"
#include "raypool/image.hpp"

namespace raypool::test {

using Pairs = std::initializer_list<std::pair<std::string, std::string>>;

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

// Adds the folder `m`, with one textured triangle as tile.obj and tile.mtl, and as tile.gltf and
// tile.bin. Both use oak.png.
class Tiles : public Program {
protected:
    Tiles() {
        const std::array<float, 15> data{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
        folder.write("m/tile.bin", {reinterpret_cast<const char*>(data.data()), sizeof(data)});
        writeImage(folder / "m/oak.png", {2, 1, {1, 0, 0, 1, 0, 0.5f, 0, 0.5f}});
        writeObj("oak.png");
        writeGltf("oak.png");
    }

    void writeObj(const std::string& texture, const std::string& library = "tile.mtl") const {
        folder.write("m/tile.mtl", "newmtl oak\nKd 1 0.5 1\nmap_Kd " + texture + "\n");
        folder.write("m/tile.obj", "mtllib " + library +
                                       "\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                       "vt 0 0\nvt 1 0\nf 1/1 2/2 3/1\n");
    }

    void writeGltf(const std::string& texture, const std::string& buffer = "tile.bin") const {
        const auto escaped = [](const std::string& uri) { return replaced(uri, "\\", "\\\\"); };
        constexpr const char* kText = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0}], "images": [{"uri": "IMAGE"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 60}],
"buffers": [{"uri": "BUFFER", "byteLength": 60}]}
)";
        folder.write("m/tile.gltf", replaced(replaced(kText, "IMAGE", escaped(texture)), "BUFFER",
                                             escaped(buffer)));
    }

    // The pixels of a render that must have nothing to warn of.
    std::string cleanly(const std::string& scene, const std::string& arguments = "") {
        const Outcome outcome = render(scene, "--quiet " + arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
        return outcome.status == 0 ? pixelsOf("out.exr") : "";
    }

    // Both scenes must load without the texture, and say why.
    void expectTextureLeftOut(const std::string& name, const std::string& reason,
                              const std::string& arguments = "") {
        writeObj(name);
        writeGltf(name);
        for (const std::string scene : {"m/tile.obj", "m/tile.gltf"}) {
            EXPECT_THAT(run(fmt::format("info {} {}", scene, arguments)).out,
                        testing::AllOf(testing::HasSubstr("textures   0"),
                                       testing::HasSubstr("is left out: " + reason)))
                << name;
        }
    }
};

}  // namespace raypool::test
