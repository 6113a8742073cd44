// What a renderer relies on to do little work for a new pose or an edit.
#include <glm/geometric.hpp>

#include "import/poses.hpp"
#include "import/tangents.hpp"
#include "scene/measure.hpp"

namespace raypool::test {
namespace {

class Bodies : public Poses {
protected:
    void addNormalMap() {
        gltf.addAttribute("TEXCOORD_0", {0, 1, 1, 1, 1, 0, 0, 0});
        gltf.edit({{kPrimitive + "/material", "0"},
                   {"/materials/0/normalTexture/index", "0"},
                   {"/textures/0/source", "0"},
                   {"/images/0/uri", '"' + dataUriOf(pngOf({128, 128, 255, 255})) + '"'}});
    }

    // A still quad, a node that the clip moves, and a quad below that.
    void addChain() {
        gltf.edit({{"/nodes", R"([{"mesh": 0, "translation": [3, 0, 0]},
                                  {"mesh": 0, "children": [2]},
                                  {"mesh": 0, "translation": [0.1, 0.2, 0.3]}])"},
                   {"/scenes/0/nodes", "[0, 1]"}});
        animate(1, "rotation", "LINEAR", {0, 0, 0, 1, 0, 0, kHalfRoot, kHalfRoot});
    }

    static std::vector<uint32_t> bodiesOf(const Scene& scene) {
        const scene::World& world = scene.data().world();
        std::vector<uint32_t> bodies;
        for (const scene::Instance& instance : world.instances) {
            EXPECT_EQ(instance.worldFromObject,
                      world.bodies.at(instance.body) * instance.bodyFromObject);
            bodies.push_back(instance.body);
        }
        return bodies;
    }

    static void expectSameShapes(const Scene& first, const Scene& second) {
        const auto shapesOf = [](const scene::World& world) {
            std::vector<std::pair<const scene::Mesh*, glm::dmat4>> shapes;
            shapes.reserve(world.instances.size());
            for (const scene::Instance& instance : world.instances) {
                shapes.emplace_back(world.meshes[instance.mesh].get(), instance.bodyFromObject);
            }
            return shapes;
        };
        EXPECT_TRUE(shapesOf(first.data().world()) == shapesOf(second.data().world()));
        EXPECT_EQ(bodiesOf(first), bodiesOf(second));
    }
};

TEST_F(Bodies, AFileAtRestIsOneBodyWhichASpinOnlyTurns) {
    addChain();
    gltf.addAttribute("NORMAL", numbersOf(std::vector(4, glm::vec3(0, 0, 1))));
    LoadOptions options{.flatShading = true, .normalize = Normalize::Cube};
    const Scene still = load(options);
    EXPECT_TRUE(still.data().world().bodies == std::vector{glm::dmat4(1.0)});
    options.spinDegrees = 30;
    const Scene spun = still.with(options);
    expectSameShapes(still, spun);
    EXPECT_NE(placed(still), placed(spun));
    EXPECT_THAT(bodiesOf(still.with({.areaLights = {{}, {}}})),
                testing::ElementsAre(0, 0, 0, 1, 2));
}

TEST_F(Bodies, EachNodeThatAClipOrTheUserMovesStartsOne) {
    addChain();
    Scene scene = load({.atSeconds = 1.3, .normalize = Normalize::Sphere});
    EXPECT_THAT(bodiesOf(scene), testing::ElementsAre(0, 1, 1));
    expectSameShapes(scene, scene.with({.atSeconds = 2.7, .normalize = Normalize::Sphere}));
    scene.setTransform(ObjectId{3}, {});
    EXPECT_THAT(bodiesOf(scene), testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(bodiesOf(scene.with({})), testing::ElementsAre(0, 0, 1));
}

TEST_F(Bodies, AClipLeavesDeformingToTheDevice) {
    addSkin();
    animate(2, "translation", "LINEAR", {0, 0, 0, 8, 0, 0});
    const Scene rest = load();
    EXPECT_EQ(&rest.data().world(), &rest.data().posedWorld());
    expectSameShapes(rest, rest.with({}));

    const Scene posed = rest.with({.atSeconds = 2});
    expectSameShapes(posed, rest.with({.atSeconds = 3}));
    const scene::World& world = posed.data().world();
    ASSERT_EQ(world.deformations.size(), 1u);
    EXPECT_EQ(numbersOf(world.meshes.at(0)->positions), kQuadPositions);
    EXPECT_EQ(placedTriangles({scene::baked(world)}), placed(posed));
    EXPECT_EQ(scene::worldBox(world).hi.x, 3);
    const scene::Box reach = scene::reachOf(world.meshes[0], world.deformations[0]);
    EXPECT_TRUE(reach.lo == glm::dvec3(0, 0, 0) && reach.hi == glm::dvec3(5, 1, 0));
}

TEST_F(Bodies, AnEmitterIsDeformedOnTheHostOnce) {
    addSkin();
    animate(2, "translation", "LINEAR", {0, 0, 0, 8, 0, 0});
    Scene scene = load({.atSeconds = 2});
    const Numbers before = placed(scene);
    scene.setMaterial(ObjectId{1}, {.emission = {1, 1, 1}});
    EXPECT_TRUE(scene.data().world().deformations.empty() && scene.data().hasLights());
    EXPECT_EQ(placed(scene), before);
    Scene edited = scene;
    edited.setMaterial(ObjectId{1}, {.emission = {2, 2, 2}});
    expectSameShapes(scene, edited);
}

TEST_F(Bodies, APoseThatMayBeOutOfReachIsCheckedOnTheHost) {
    addSkin();
    animate(2, "translation", "LINEAR", {1.5e9, 0, 0, 3e9, 0, 0});
    // The one corner that follows that joint goes half as far.
    EXPECT_THAT(load({.atSeconds = 1}).data().world().deformations, testing::IsEmpty());
    EXPECT_THAT([&] { load({.atSeconds = 3}); },
                isRefused(ErrorCode::InvalidInput, "limit of a coordinate"));
}

TEST_F(Bodies, TangentsAreSkinnedUnlessAPoseNeedsItsOwn) {
    addSkin();
    addNormalMap();
    gltf.edit({{"/nodes/2/translation", "[0, 0, 0]"}});
    animate(1, "rotation", "LINEAR", {0, 0, 0, 1, 0.5, 0.5, 0.5, 0.5});
    const Scene flat = load({.atSeconds = 2});
    EXPECT_TRUE(flat.data().world().deformations.empty());
    EXPECT_FALSE(flat.data().world().meshes.at(0)->tangents.empty());

    gltf.addAttribute("NORMAL", numbersOf(std::vector(4, glm::vec3(0, 0, 1))));
    const Scene smooth = load({.atSeconds = 2});
    EXPECT_EQ(smooth.data().world().deformations.size(), 1u);
    const scene::Mesh& skinned = *smooth.data().posedWorld().meshes.at(0);
    scene::Mesh anew = skinned;
    importer::generateTangents(anew, 0);
    EXPECT_THAT(numbersOf(skinned.tangents), areNear(numbersOf(anew.tangents)));
}

TEST_F(Bodies, AnAssetHasUvsAndGetsTangentsForALaterMaterial) {
    gltf.addAttribute("TEXCOORD_0", {0, 1, 1, 1, 1, 0, 0, 0});
    Scene scene;
    const ObjectId quad = scene.add(Asset::load(gltf.write()));
    scene.setMaterial(quad, {.anisotropy = 1});
    EXPECT_EQ(scene.data().world().meshes.at(0)->tangents.at(0), glm::vec4(1, 0, 0, 1));
    Scene moved = scene;
    moved.setTransform(quad, transformOf({1, 2, 3}));
    expectSameShapes(scene, moved);
}

}  // namespace
}  // namespace raypool::test
