#include "import/poses.hpp"

namespace raypool::test {
namespace {

const std::string kVisible = "/extensions/KHR_node_visibility/visible";

class Clips : public Poses {
protected:
    // Adds a clip of one channel, with keys at 1 s and 3 s.
    void addClip(const std::string& name, const std::string& pointer, const std::string& output) {
        gltf.edit({{"/animations/" + std::to_string(clipCount_++),
                    fmt::format(R"({{"name": "{}", "samplers": [{{"input": {}, "output": {}}}],
                        "channels": [{{"sampler": 0, "target": {{"path": "pointer", "extensions":
                            {{"KHR_animation_pointer": {{"pointer": "{}"}}}}}}}}]}})",
                                name, floats({1, 3}, "SCALAR", 1), output, pointer)},
                   {"/extensionsRequired", R"(["KHR_animation_pointer", "KHR_node_visibility"])"}});
    }

    // Node 1 has the child 2, which holds a quad, a lamp and a camera. Nodes 0 and 3 hold quads.
    void addFamily() {
        gltf.edit({{"/nodes",
                    R"([{"mesh": 0}, {"children": [2]}, {"mesh": 0, "camera": 0}, {"mesh": 0}])"},
                   {"/scenes/0/nodes", "[0, 1, 3]"},
                   {"/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1}})"},
                   {kLamps + "/lights/0/type", R"("point")"},
                   {"/nodes/2" + kLamps + "/light", "0"},
                   {"/nodes/2" + kVisible, "true"},
                   {"/nodes/1" + kVisible, "false"}});
    }

    static std::vector<uint32_t> objectsOf(const Scene& scene) {
        std::vector<uint32_t> objects;
        for (const auto& instance : scene.data().posedWorld().instances)
            objects.push_back(instance.object);
        return objects;
    }

private:
    int clipCount_ = 0;
};

TEST_F(Clips, APointerMovesANodeAsAPathDoes) {
    gltf.edit({{kPrimitive + "/targets/0/POSITION", floats(Numbers(12, 1), "VEC3", 3)},
               {kPrimitive + "/targets/1/POSITION", floats(Numbers(12, 10), "VEC3", 3)}});
    addClip("slide", "/nodes/0/translation", floats({0, 0, 0, 0, 0, 4}, "VEC3", 3));
    addClip("turn", "/nodes/0/rotation", floats({0, 0, 0, 1, 0, 0, 1, 0}, "VEC4", 4));
    addClip("grow", "/nodes/0/scale", floats({1, 1, 1, 3, 5, 1}, "VEC3", 3));
    addClip("both", "/nodes/0/weights", floats({0, 0, 2, 2}, "SCALAR", 1));
    addClip("one", "/nodes/0/weights/1", floats({0, 2}, "SCALAR", 1));
    EXPECT_THAT(tip({.animation = "slide", .atSeconds = 2}), areNear({1, 1, 2}));
    EXPECT_THAT(tip({.animation = "turn", .atSeconds = 2}), areNear({-1, 1, 0}));
    EXPECT_THAT(tip({.animation = "grow", .atSeconds = 2}), areNear({2, 3, 0}));
    EXPECT_THAT(tip({.animation = "both", .atSeconds = 2}), areNear({12, 12, 11}));
    EXPECT_THAT(tip({.animation = "one", .atSeconds = 2}), areNear({11, 11, 10}));
    EXPECT_THAT(load({.atSeconds = 2}).data().corrections(),
                isOneLineWith("KHR_animation_pointer"));
    EXPECT_THAT(load().data().corrections(), testing::IsEmpty());
    EXPECT_THAT(load().info().ignored, testing::IsEmpty());

    addClip("fade", "/materials/0/alphaCutoff", floats({0, 1}, "SCALAR", 1));
    EXPECT_THAT(load().info().ignored, isOneLineWith("animated materials"));
    addClip("lost", "/nodes/7/scale", "0");
    expectRefusal(gltf.write(), "pointer names /nodes/7, which does not exist");
}

TEST_F(Clips, AllPlaysEveryClipUnlessOneHasThatName) {
    EXPECT_THAT(tip({.animation = "all"}), areNear({1, 1, 0}));
    addClip("slide", "/nodes/0/translation", floats({0, 0, 0, 0, 0, 4}, "VEC3", 3));
    addClip("grow", "/nodes/0/scale", floats({1, 1, 1, 3, 5, 1}, "VEC3", 3));
    addClip("sink", "/nodes/0/translation", floats({0, 0, 0, 0, 0, -8}, "VEC3", 3));
    EXPECT_THAT(tip({.animation = "all", .atSeconds = 2}), areNear({2, 3, 2}));
    addClip("all", "/nodes/0/translation", floats({0, 0, 0, 0, 0, 6}, "VEC3", 3));
    EXPECT_THAT(tip({.animation = "all", .atSeconds = 2}), areNear({1, 1, 3}));
}

TEST_F(Clips, AHiddenNodeHidesAllBelowItButCameras) {
    addFamily();
    const Scene scene = load();
    EXPECT_THAT(objectsOf(scene), testing::ElementsAre(0, 2));
    EXPECT_EQ(scene.info().lamps, 0u);
    EXPECT_EQ(scene.info().cameras.size(), 1u);
    EXPECT_THAT(scene.data().corrections(), isOneLineWith("hidden nodes"));

    addSkin();
    gltf.edit({{"/scenes/0/nodes", "[0, 1]"}, {"/nodes/0" + kVisible, "false"}});
    EXPECT_EQ(load().info().triangles, 0u);
}

TEST_F(Clips, APointerShowsAndHidesANode) {
    addFamily();
    addClip("appear", "/nodes/1" + kVisible,
            gltf.addAccessor(bytesOf(Texels{0, 7}),
                             R"("type": "SCALAR", "componentType": 5121, "count": 2)"));
    const Scene before = load({.atSeconds = 2.9});
    const Scene after = before.with({.atSeconds = 3});
    EXPECT_THAT(objectsOf(before), testing::ElementsAre(0, 2));
    EXPECT_THAT(objectsOf(after), testing::ElementsAre(0, 1, 2));
    EXPECT_EQ(after.info().lamps, 1u);
    EXPECT_THAT(objectsOf(after.with({})), testing::ElementsAre(0, 2));
}

TEST_F(Clips, ASkinInSurveyCoordinatesKeepsItsDetail) {
    addSkin();
    gltf.edit({{"/nodes/1/translation", "[500000.001, 0, 5400000.002]"}});
    const scene::World world = load().data().posedWorld();
    const glm::dvec4 corner =
        world.instances.at(0).worldFromObject * glm::dvec4(world.meshes.at(0)->positions.at(2), 1);
    EXPECT_LT(glm::distance(corner, glm::dvec4(500001.001, 1, 5400001.002, 1)), 1e-6);
}

}  // namespace
}  // namespace raypool::test
