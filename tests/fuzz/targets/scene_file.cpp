#include <stdexcept>

#include "core/scratch.hpp"
#include "fuzz/targets/targets.hpp"
#include "image/npy.hpp"
#include "image/png.hpp"
#include "raypool/raypool.hpp"

namespace raypool::fuzz {
namespace {

// With the files that the seeds name.
const test::Scratch& sceneFolder() {
    static const test::Scratch folder;
    [[maybe_unused]] static const bool isFilled = [] {
        folder.write("a.obj",
                     "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\no Leg\nf 1/1 2/1 3/1\no Top\nf 3 2 1\n");
        const std::vector<uint8_t> png = image::encodePng(std::vector<uint8_t>(4, 200), 1, 1);
        folder.write("a.png", {png.begin(), png.end()});
        folder.write("a.npy", image::encodeNpy<uint32_t>(std::vector<uint32_t>{0, 1, 2}, 3));
        return true;
    }();
    return folder;
}

}  // namespace

std::vector<std::string> sceneFileSeeds() {
    return {R"(input = "a.obj"  # the model that the rest is placed around
normalize = "cube"
sun = [[10.25, 20.125, 3.0625]]
[batch]
turntable = 12
[camera]
eye = [1.125, 2.125, 3.125]
target = [0, 0, 0]
intrinsics = { width = 640, height = 480, fx = 600.25, fy = 600.25, cx = 319.5, cy = 239.5 }
[[node.Leg]]
index = 0
rotation = [10.125, 200.125, 30.125]
material = "a material of its own"
[node.Top]
removed = true
[material."a material of its own"]
transmission = 0.8125
solid = true
normal-texture = { file = "a.png", wrap-u = "clamp", transform = [[2, 0, 0], [0, 2, 0]] }
)",
            R"([[object]]  # one model, and one mesh
file = "a.obj"
name = "any text at all: \" é \U0010FFE9"
units = "cm"
id = 17
parts = true
position = [1.125, 2.125, 3.125]
scale = 0.5625
[object.node."no node has this name"]
visible = false
[object.material.default]
base-color = [0.125, 0.25, 0.375]
emission-texture = "a.png"
[[object]]
mesh = "wall"
transform = [[1, 0.25, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
[mesh.wall]
positions = [[0, 0, 0], [1.125, 0, 0], [0, 1.125, 0]]
triangles = "a.npy"
[[light]]
type = "area"
size = [1.25, 2.25]
id = 3
[normalization]
scale = 2.125
)"};
}

// What loads can be saved, and that file loads and saves as itself.
bool feedSceneFile(const std::string& bytes) {
    const test::Scratch& folder = sceneFolder();
    const std::filesystem::path path = folder.write("fed.toml", bytes);
    std::optional<Scene> scene;
    try {
        scene = Scene::load(path);
    } catch (const Error& error) {
        const std::string message = error.what();
        if (message.find('\n') == std::string::npos && message.size() < 8192) return false;
        throw std::logic_error("broken promise: the message is one line: " + message);
    }
    scene->save(folder / "saved.toml");
    const std::string saved = folder.read("saved.toml");
    const Scene again = Scene::load(folder / "saved.toml");
    again.save(folder / "saved.toml");
    if (folder.read("saved.toml") != saved || again.info().boundsMax != scene->info().boundsMax)
        throw std::logic_error("broken promise: a saved scene loads as itself:\n" + saved);
    return true;
}

}  // namespace raypool::fuzz
