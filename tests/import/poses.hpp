#pragma once

#include <fmt/core.h>

#include <cmath>

#include "api/scene_data.hpp"
#include "import/samples.hpp"

namespace raypool::test {

inline const float kHalfRoot = std::sqrt(0.5f);
inline const std::string kLamps = "/extensions/KHR_lights_punctual";

class Poses : public testing::Test {
protected:
    std::string floats(const Numbers& values, const std::string& type, size_t width) {
        return gltf.addAccessor(bytesOf(values),
                                fmt::format(R"("type": "{}", "componentType": 5126, "count": {})",
                                            type, values.size() / width));
    }

    // Makes "Walk" the one clip, with keys at 1 s and 3 s.
    void animate(int node, const std::string& path, const std::string& interpolation,
                 const Numbers& values) {
        const size_t width = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
        const std::string type = width == 1 ? "SCALAR" : fmt::format("VEC{}", width);
        gltf.edit({{"/animations/0", R"({"name": "Walk", "channels": [{"sampler": 0}]})"},
                   {"/animations/0/channels/0/target",
                    fmt::format(R"({{"node": {}, "path": "{}"}})", node, path)},
                   {"/animations/0/samplers/0/interpolation", '"' + interpolation + '"'},
                   {"/animations/0/samplers/0/input", floats({1, 3}, "SCALAR", 1)},
                   {"/animations/0/samplers/0/output", floats(values, type, width)}});
    }

    // The corner at (1, 1) follows nodes 1 and 2 equally, and the others node 1 alone.
    void addSkin() {
        gltf.addAttribute("JOINTS_0", numbersOf(std::vector(4, glm::vec4(0, 1, 9, 9))));
        gltf.addAttribute("WEIGHTS_0", {1, 0, 0, 0, 1, 0, 0, 0, 0.4, 0.4, 0, 0, 1, 0, 0, 0});
        gltf.edit({{"/nodes", R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                                  {"children": [2]}, {"translation": [0, 0, 2]}])"},
                   {"/skins/0/joints", "[1, 2]"}});
    }

    Scene load(const LoadOptions& options = {}) const { return Scene::load(gltf.write(), options); }
    static Numbers placed(const Scene& scene) {
        return placedTriangles({scene.data().posedWorld()});
    }

    // Where the corner at (1, 1) is.
    Numbers tip(const LoadOptions& options = {}) const {
        const Numbers corners = placed(load(options));
        return {corners.begin() + 6, corners.begin() + 9};
    }

    GltfSample gltf;
};

}  // namespace raypool::test
