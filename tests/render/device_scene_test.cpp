#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "render/path_tracer.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

// All of its pictures need the same kernels.
class DeviceSceneTest : public testing::Test {
protected:
    static constexpr uint32_t kBall = 1;
    static constexpr uint32_t kPanel = 2;

    DeviceSceneTest() {
        scene::Material chequered = lambert(glm::vec3(0.9f));
        chequered.baseColorTexture = addTexture(world, randomBitmap(256, 256, 1));
        scene::Mesh ball = sphere({}, 0.7f, 48, 24);
        ball.colors.assign(ball.positions.size(), glm::vec4(0.8f));
        add(world, quad({0, -1, 0}, {3, 0, 0}, {0, 0, -3}), chequered);
        add(world, ball, chequered);
        add(world, quad({0, 2, 0}, {1, 0, 0}, {0, 0, 1}), emitter(glm::vec3(4)));
        for (scene::Instance& instance : world.instances) {
            instance.body = static_cast<uint32_t>(world.bodies.size());
            world.bodies.emplace_back(1.0);
        }
    }

    void move(uint32_t object, const glm::dmat4& to) {
        world.instances[object].worldFromObject = world.bodies[object] = to;
    }

    static Image pictureBy(render::PathTracer& by) {
        RenderSettings settings{.width = 40, .height = 30, .bounces = 2};
        settings.environment = environmentMap(1, 1, {glm::vec3(0.2f)});
        settings.aovs = {.baseColor = true, .normal = true, .depth = true};
        by.restart({.eye = {0, 1, 5}}, settings);
        by.addSamples(4);
        return by.image();
    }

    Image edited() {
        tracer.setScene(world);
        return pictureBy(tracer);
    }

    Image afresh(const scene::World& of, const pack::Options& options = {}) const {
        render::PathTracer fresh(device, of, options);
        return pictureBy(fresh);
    }

    // The paths are the same but for rounding, which now and then turns one at an edge.
    static void expectAlike(const Image& a, const Image& b) {
        const auto shareThatDiffers = [](const std::vector<float>& x, const std::vector<float>& y) {
            double differing = 0;
            for (size_t i = 0; i < x.size(); ++i) differing += std::abs(x[i] - y.at(i)) > 2e-3;
            return differing / static_cast<double>(x.size());
        };
        EXPECT_LT(shareThatDiffers(a.rgba, b.rgba), 0.004);
        for (size_t c = 0; c < a.channels.size(); ++c) {
            EXPECT_LT(shareThatDiffers(a.channels[c].values, b.channels.at(c).values), 0.004)
                << a.channels[c].name;
        }
    }

    // The top half follows a second joint, and one target swells, turns and tints the ball.
    scene::Deformation& makeBallDeformable() {
        const scene::Mesh& ball = *world.meshes[kBall];
        scene::Deformable deformable{.targets = {{}, {}}, .influences = {{}, {}}};
        scene::MorphTarget& target = deformable.targets[1];
        for (const glm::vec3& position : ball.positions) {
            target.positions.push_back(0.5f * position.x * position);
            target.normals.emplace_back(0, 0.3f * position.x, 0);
            target.uvs[0].emplace_back(0.01f * position.y, 0);
            target.colors.emplace_back(position, 0);
            const float top = glm::clamp(0.5f + position.y, 0.0f, 1.0f);
            for (const uint32_t set : {0u, 1u}) {
                deformable.influences[set].joints.emplace_back(0, set, 0, 0);
                deformable.influences[set].weights.emplace_back(0, set ? top : 1 - top, 0, 0);
            }
        }
        return world.deformations.emplace_back(
            scene::Deformation{kBall, deformable, {0, 0}, {glm::dmat4(1.0), glm::dmat4(1.0)}});
    }

    gpu::Device device{"auto"};
    scene::World world;
    render::PathTracer tracer{device};
};

TEST_F(DeviceSceneTest, AnEditSendsLittleBuildsNoBlasAndCompilesNothing) {
    Image before = edited();
    const uint64_t pipelines = device.usage().pipelines;
    const std::vector<std::function<void()>> edits{
        [&] {
            move(kBall, glm::rotate(glm::translate(glm::dmat4(1.0), {1, 0, 0}), 1.0, {0, 1, 1}));
        },
        [&] {
            move(kPanel, glm::translate(glm::dmat4(1.0), {-1, 0.5, 0}));
        },
        [&] { world.materials[0].baseColor.r = 0.1f; },
        [&] { world.materials[kPanel].emission.g = 1; },
        [&] { world.materials[kPanel].emitsFromBack = true, world.instances[kBall].material = 0; },
    };
    std::vector<std::pair<scene::World, Image>> states;
    for (const auto& edit : edits) {
        edit();
        const uint64_t sent = device.usage().sentBytes;
        tracer.setScene(world);
        EXPECT_LT(device.usage().sentBytes - sent, 2000) << "the ball and the texture have 400,000";
        const Image after = pictureBy(tracer);
        EXPECT_NE(after.rgba, before.rgba);
        states.emplace_back(world, before = after);
    }
    EXPECT_EQ(device.usage().pipelines, pipelines);
    for (const auto& [state, picture] : states) EXPECT_EQ(afresh(state).rgba, picture.rgba);
}

TEST_F(DeviceSceneTest, BodiesLookAsTheyDoFlattenedOrSplit) {
    move(kBall, glm::scale(glm::rotate(glm::dmat4(1.0), 0.7, {1, 2, 3}), {-1.3, 1, 0.8}));
    move(kPanel, glm::scale(glm::rotate(glm::dmat4(1.0), 0.4, {0, 0, 1}), {0.5, 1, 1.5}));
    const Image instanced = edited();
    expectAlike(instanced, afresh(world, {.flatten = true}));
    EXPECT_EQ(instanced.rgba, afresh(world, {.mostTrianglesPerBlas = 300}).rgba);
}

TEST_F(DeviceSceneTest, APoseOnTheDeviceIsTheHostsAndOwesNothingToEarlierOnes) {
    scene::Deformation& pose = makeBallDeformable();
    const Image atRest = edited();
    const glm::dmat4 bent =
        glm::rotate(glm::translate(glm::dmat4(1.0), {0.8, 0.5, 0}), 0.6, {1, 0, 1});
    const glm::dmat4 mirror = glm::scale(glm::dmat4(1.0), {-1, 1, 1});
    world.materials[kBall].doubleSided = false;  // so that a triangle turned over would show
    for (const glm::dmat4& root : {mirror, glm::dmat4(1.0)}) {
        pose.joints = {root, root * bent};
        pose.weights[1] += 0.6;
        const uint64_t sent = device.usage().sentBytes;
        tracer.setScene(world);
        EXPECT_LT(device.usage().sentBytes - sent, 2000);
        const Image posed = pictureBy(tracer);
        EXPECT_NE(posed.rgba, atRest.rgba);
        expectAlike(posed, afresh(scene::baked(world)));
        EXPECT_EQ(posed.rgba, afresh(world).rgba);
    }
}

TEST_F(DeviceSceneTest, TwoPosesOfOneMeshStayApart) {
    scene::Deformation other = makeBallDeformable();
    other.mesh = static_cast<uint32_t>(world.meshes.size());
    other.joints.assign(2, glm::translate(glm::dmat4(1.0), {1.5, 0, 0}));
    world.meshes.push_back(world.meshes[kBall]);
    world.deformations.push_back(other);
    world.instances.push_back(world.instances[kBall]);
    world.instances.back().mesh = other.mesh;
    expectAlike(edited(), afresh(scene::baked(world)));
}

}  // namespace
}  // namespace raypool::test
