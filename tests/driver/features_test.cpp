// One world has every feature, since each further kernel takes a software driver long to compile.
#include <glm/ext/matrix_transform.hpp>

#include "driver/pictures.hpp"

namespace raypool::test {
namespace {

using scene::Material;

constexpr float kPaneTint = 0.8f;
// Where the cases with a known answer stand, far behind the showroom and each other.
constexpr glm::vec3 kOnePane(0, 100, -100);
constexpr glm::vec3 kThreePanes(100, 100, -100);
constexpr glm::vec3 kPaneOnWall(200, 100, -100);
constexpr glm::vec3 kBackToBack(300, 100, -100);
constexpr glm::vec3 kDecalOnWalls(400, 100, -100);

// It reflects nothing.
Material tintedPane() {
    return {.baseColor = glm::vec4(glm::vec3(kPaneTint), 1),
            .roughness = 0,
            .specular = 0,
            .transmission = 1};
}

Material unlit(float level, bool doubleSided) {
    return {.baseColor = glm::vec4(glm::vec3(level), 1), .doubleSided = doubleSided, .unlit = true};
}

void addKnownCases(scene::World& world) {
    const auto sheet = [](const glm::vec3& at) { return quad(at, {4, 0, 1}, {0, 4, 0.5}); };
    add(world, sheet(kOnePane), tintedPane());
    for (const float gap : {0.0f, 0.0f, 0.5f})
        add(world, sheet(kThreePanes - gap * kNear), tintedPane());
    add(world, sheet(kPaneOnWall), tintedPane());
    add(world, sheet(kPaneOnWall), unlit(0.25f, true));
    add(world, insideOut(sheet(kBackToBack)), unlit(0.125f, false));
    add(world, sheet(kBackToBack), unlit(0.5f, false));
    // The smallest is seen, and comes neither first nor last.
    for (const float size : {3.0f, 1.0f, 5.0f}) {
        add(world, quad(kDecalOnWalls, size * glm::vec3(4, 0, 1), size * glm::vec3(0, 4, 0.5)),
            unlit(0.75f / size, true));
    }
}

// Adds a mesh upright, and again sheared and mirrored behind that.
void addTwice(scene::World& world, const scene::Mesh& mesh, const Material& material, double x) {
    const uint32_t index = add(world, mesh, material, glm::translate(glm::dmat4(1), {x, 0.5, 0.8}));
    glm::dmat4 mirrored = glm::scale(
        glm::rotate(glm::translate(glm::dmat4(1), {x, 0.9, -0.6}), 0.5, glm::dvec3(1, 2, 0)),
        {-1.1, 1.3, 0.8});
    mirrored[1] += 0.3 * mirrored[0];
    addCopy(world, index, mirrored);
}

scene::World showroom() {
    scene::World world;
    const scene::Texture patches = addTexture(world, randomBitmap(4, 4, 4, {60, 60, 60, 0}));
    const scene::Mesh ball = sphere({}, 0.4f);
    const scene::Mesh cube = box(glm::vec3(-0.3f), glm::vec3(0.3f));

    Material leaf = plastic({0.4, 0.9, 0.3}, 0.5f);
    leaf.baseColorTexture = patches;
    leaf.alphaMode = scene::AlphaMode::Mask;
    addTwice(world, cube, leaf, -2.5);
    add(world, quad({-2, 2, 0}, kRight, kNear), leaf);
    leaf.alphaMode = scene::AlphaMode::Blend;
    addTwice(world, ball, leaf, -1.5);

    Material window = tintedPane();
    window.specular = 1;
    addTwice(world, ball, window, -0.5);
    add(world, quad({1, 2, 0}, kRight, kNear), window);
    Material glass = window;
    glass.solid = true;
    glass.absorption = {1, 0.5, 0.1};
    addTwice(world, ball, glass, 0.5);

    Material hollow = metal({0.9, 0.7, 0.3}, 0.4f);
    hollow.doubleSided = false;
    hollow.normalTexture = patches;
    addTwice(world, insideOut(ball), hollow, 1.5);
    addTwice(world, ball, lambert({0.8, 0.2, 0.2}), 2.5);
    add(world, quad({0, 1, 3}, -0.5f * kRight, kUp), hollow);

    add(world, quad({}, {3.2, 0.05, 0}, -2.0f * kNear), lambert(glm::vec3(0.6f)));
    add(world, quad({0, 3, 0}, kRight, {0, 0.2, 1}), emitter({4, 4, 3}));
    world.lights = {{.intensity = glm::vec3(6), .position = {-2, 2.8, 1}},
                    {.kind = scene::LightKind::Directional, .direction = {0, -0.8, -0.6}}};
    addKnownCases(world);
    for (uint32_t i = 0; i < world.instances.size(); ++i) world.instances[i].object = i;
    return world;
}

RenderSettings showroomSettings(Traversal traversal) {
    RenderSettings settings = byDriver(5);
    settings.width = 96;
    settings.height = 48;
    settings.roulette = true;
    settings.ground = true;
    settings.aovs = {.baseColor = true, .normal = true, .depth = true, .id = true};
    settings.traversal = traversal;
    return settings;
}

// Of the values that are not zero in both.
double shareThatDiffers(const std::vector<float>& values, const std::vector<float>& others) {
    double differing = 0;
    double counted = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        counted += values[i] != 0 || others.at(i) != 0;
        differing += !isAbout(values[i], others.at(i), 0.01 * (0.1 + std::abs(values[i])));
    }
    return differing / counted;
}

class DriverFeatures : public EitherWay {
protected:
    static void SetUpTestSuite() {
        shared = std::make_unique<render::PathTracer>(sharedDevice(), showroom(), kRepeatAll);
    }
    static void TearDownTestSuite() { shared.reset(); }
    static render::PathTracer& tracer() { return *shared; }

    static Image showroomBy(render::PathTracer& by, Traversal traversal, uint32_t seed = 0,
                            const render::Tuning& tuning = way()) {
        RenderSettings settings = showroomSettings(traversal);
        settings.seed = seed;
        return pictureBy(by, viewFrom({0.3, 2.2, 6}, {0, 0.6, 0}, 32), settings, 2, tuning);
    }

    static Image seenAt(const glm::vec3& place, float side = 1) {
        RenderSettings settings = showroomSettings(Traversal::Driver);
        settings.width = settings.height = 32;
        settings.bounces = 0;
        // From below, so that no ray meets the ground.
        const glm::vec3 eye = place + side * 3 * kNear - 1.5f * kUp;
        return pictureBy(tracer(), viewFrom(eye, place, 40), settings, 1, way());
    }

private:
    static inline std::unique_ptr<render::PathTracer> shared;
};

RUN_EITHER_WAY(DriverFeatures);

// Both draw the same random numbers, so a path differs only where rounding takes it past an edge.
TEST_P(DriverFeatures, PathsAreThoseOfTheComputeTraversal) {
    const Image compute = showroomBy(tracer(), Traversal::Compute);
    const Image driver = showroomBy(tracer(), Traversal::Driver);
    EXPECT_LT(shareThatDiffers(driver.rgba, compute.rgba), 0.002);
    ASSERT_EQ(driver.channels.size(), 9u);
    for (size_t i = 0; i < driver.channels.size(); ++i) {
        const auto& [name, values] = driver.channels[i];
        EXPECT_LT(shareThatDiffers(values, compute.channels.at(i).values), 0.002) << name;
    }
    const Image other = showroomBy(tracer(), Traversal::Driver, 1);
    EXPECT_GT(shareThatDiffers(other.rgba, compute.rgba), 0.2) << "other paths would not show";
}

TEST_P(DriverFeatures, ItIsAStageOfTheWavefrontWithAnyNumberOfSlots) {
    render::Tuning few = way();
    few.waveSlots = 1000;
    const Image staged = showroomBy(tracer(), Traversal::Driver, 0, few);
    EXPECT_TRUE(tracer().integrator().usesWavefront());
    EXPECT_EQ(staged.rgba, showroomBy(tracer(), Traversal::Driver).rgba);
}

TEST_P(DriverFeatures, EachPaneIsPassedOnceAndTwoThatCoincideAreOne) {
    EXPECT_EQ(pixelsOtherThan(seenAt(kOnePane), kPaneTint), 0u);
    EXPECT_EQ(pixelsOtherThan(seenAt(kThreePanes), std::pow(kPaneTint, 2)), 0u);
}

TEST_P(DriverFeatures, FacesInOnePlaceAreRankedAsTheComputeTraversalRanksThem) {
    EXPECT_EQ(pixelsOtherThan(seenAt(kPaneOnWall), 0.25), 0u);
    for (const float side : {1.0f, -1.0f})
        EXPECT_EQ(pixelsOtherThan(seenAt(kDecalOnWalls, side), 0.75), 0u);
}

TEST_P(DriverFeatures, OfTwoFacesBackToBackTheCameraSeesTheFront) {
    EXPECT_EQ(pixelsOtherThan(seenAt(kBackToBack), 0.5), 0u);
    EXPECT_EQ(pixelsOtherThan(seenAt(kBackToBack, -1), 0.125), 0u);
}

}  // namespace
}  // namespace raypool::test
