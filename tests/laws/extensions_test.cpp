#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"
#include "laws/showcases.hpp"

namespace raypool::test {
namespace {

// A material for each extension, with all of its textures. Each is rough enough for any way of
// sampling, and dark where that lets the extension's own light stand out.
std::vector<scene::Material> extendedMaterials(scene::World& world) {
    const scene::Texture mottled = addTexture(world, randomBitmap(3, 3, 6, glm::uvec4(150)));
    const scene::Texture patchy = addTexture(world, randomBitmap(2, 3, 7, glm::uvec4(60)));
    const scene::Texture bumps =
        addTexture(world, randomBitmap(3, 2, 8, {90, 90, 230, 0}, {165, 165, 255, 0}));
    const glm::vec4 dark(0.05, 0.02, 0.03, 1);
    const glm::vec4 amber(0.9, 0.6, 0.3, 1);
    return {
        {.name = "specular",
         .baseColor = dark,
         .roughness = 0.6f,
         .specular = 0.9f,
         .specularColor = {30, 8, 2},
         .specularTexture = patchy,
         .specularColorTexture = mottled},
        {.name = "ior", .baseColor = dark, .roughness = 0.6f, .ior = 2.4f},
        {.name = "clearcoat",
         .baseColor = dark,
         .emission = {0.02, 0.05, 0},
         .clearcoat = 0.9f,
         .clearcoatRoughness = 0.7f,
         .clearcoatNormalScale = 0.8f,
         .clearcoatTexture = patchy,
         .clearcoatRoughnessTexture = mottled,
         .clearcoatNormalTexture = bumps},
        {.name = "sheen",
         .baseColor = dark,
         .specular = 0,
         .sheenColor = {0.6, 1, 0.9},
         .sheenRoughness = 0.8f,
         .sheenColorTexture = mottled,
         .sheenRoughnessTexture = patchy},
        {.name = "anisotropy",
         .baseColor = amber,
         .metallic = 1,
         .roughness = 0.5f,
         .anisotropy = 0.9f,
         .anisotropyRotation = 0.5f,
         .anisotropyTexture = patchy},
        {.name = "iridescence",
         .baseColor = {0.15, 0.08, 0.06, 1},
         .metallic = 0.5f,
         .roughness = 0.6f,
         .iridescence = 1,
         .iridescenceIor = 1.8f,
         .thinnestFilmNm = 150,
         .thickestFilmNm = 600,
         .iridescenceTexture = mottled,
         .filmThicknessTexture = patchy},
        {.name = "diffuse transmission",
         .baseColor = amber,
         .diffuseTransmission = 0.9f,
         .diffuseTransmissionColor = {0.3, 0.9, 1},
         .diffuseTransmissionTexture = patchy,
         .diffuseTransmissionColorTexture = mottled},
        {.name = "transmission",
         .baseColor = amber,
         .roughness = 0.6f,
         .transmission = 0.9f,
         .transmissionTexture = mottled},
        {.name = "solid glass",
         .baseColor = amber,
         .roughness = 0.9f,
         .ior = 2,
         .transmission = 1,
         .solid = true},
        {.name = "unlit", .baseColor = amber, .unlit = true, .baseColorTexture = patchy},
    };
}

glm::dvec3 centreOf(size_t exhibit) {
    return {20 * exhibit, 0, 0};
}

// Adds `shape` in each material, in a row across the views.
void addExhibits(scene::World& world, const scene::Mesh& shape,
                 const std::vector<scene::Material>& materials) {
    for (size_t i = 0; i < materials.size(); ++i)
        add(world, shape, materials[i], movedTo(centreOf(i)));
}

// A unit ball fills it, and a level tile is seen from head-on to grazing.
Camera cameraFor(size_t exhibit) {
    return lookAt(centreOf(exhibit) + glm::dvec3(0, 1, 0.9), centreOf(exhibit), 70);
}

RenderSettings closeUp(uint32_t bounces) {
    return {.width = 16,
            .height = 16,
            .bounces = bounces,
            .filter = PixelFilter::Box,
            .environment = dappledSky()};
}

void expectEachMatchesReference(const scene::World& world, const RenderSettings& settings) {
    const Scene scene = api::sceneFromWorld(world);
    Renderer device(scene, "auto");
    Renderer reference(scene, "reference");
    for (size_t i = 0; i < world.materials.size(); ++i) {
        const Camera camera = cameraFor(i);
        EXPECT_TRUE(
            convergeAlike(bySeed(device, camera, settings), bySeed(reference, camera, settings)))
            << world.materials[i].name;
    }
}

// A sun on each side shows the lobes' shapes with little noise, and the sky tests their sampling.
TEST(AgainstReference, EachExtensionUnderSunsAndASky) {
    scene::World world;
    addExhibits(world, quadWithTangents(-2.0f * kZ, 4.0f * kX, -3.0f * kZ),
                extendedMaterials(world));
    world.lights = {sunFrom({0.3, 1, -0.4}, glm::vec3(3)), sunFrom({-0.2, -1, -0.5}, glm::vec3(1))};
    RenderSettings settings = closeUp(1);
    settings.environmentStrength = 0.2f;
    expectEachMatchesReference(world, settings);
}

TEST(AgainstReference, EachKindOfGlassUnderASky) {
    const glm::vec4 tint(1, 0.9, 0.7, 1);
    const std::vector<scene::Material> glasses{
        {.name = "pane",
         .baseColor = tint,
         .metallic = 0.1f,
         .roughness = 0,
         .transmission = 0.9f,
         .clearcoat = 0.5f,
         .clearcoatRoughness = 0.6f,
         .sheenColor = glm::vec3(0.3f),
         .sheenRoughness = 0.6f,
         .iridescence = 0.7f},
        {.name = "smooth",
         .baseColor = tint,
         .roughness = 0,
         .transmission = 1,
         .solid = true,
         .absorption = {0.3, 0, 0.1}},
        {.name = "frosted",
         .baseColor = tint,
         .roughness = 0.4f,
         .specular = 0.8f,
         .specularColor = {1, 3, 6},
         .transmission = 0.9f,
         .solid = true,
         .anisotropy = 0.5f,
         .iridescence = 0.5f},
        {.name = "dispersion",
         .roughness = 0,
         .ior = 1.8f,
         .transmission = 1,
         .solid = true,
         .dispersion = 8},
        {.name = "wax",
         .baseColor = tint,
         .solid = true,
         .absorption = {0, 0.3, 0.8},
         .diffuseTransmission = 0.7f},
    };
    scene::World world;
    addExhibits(world, sphere(kOrigin, 1), glasses);
    RenderSettings settings = closeUp(2);
    settings.sampling = Sampling::Bsdf;  // light sampling seldom finds a refracted lobe
    expectEachMatchesReference(world, settings);
}

// A brushed, a plain and a solid tile have every layer, and lie between emitters under the sky.
TEST_P(EveryRenderer, SamplingModesChangeOnlyTheNoise) {
    scene::World world;
    scene::Material layered{.baseColor = {0.9, 0.6, 0.3, 1},
                            .metallic = 0.2f,
                            .roughness = 0.8f,
                            .ior = 2,
                            .transmission = 0.5f,
                            .diffuseTransmission = 0.4f,
                            .clearcoat = 0.7f,
                            .clearcoatRoughness = 0.6f,
                            .sheenColor = {0.2, 0.5, 0.6},
                            .sheenRoughness = 0.7f,
                            .anisotropy = 0.6f,
                            .iridescence = 0.5f};
    add(world, quadWithTangents(-1.4f * kX, kX, -2.0f * kZ), layered);
    layered.anisotropy = 0;
    add(world, quad(kOrigin, 0.4f * kX, -2.0f * kZ), layered);
    layered.solid = true;
    layered.absorption = {0, 0.2, 0.4};
    add(world, quad(1.4f * kX, kX, -2.0f * kZ), layered);
    add(world, quad({0, 2.5, -1}, 2.0f * kX, kZ), emitter({1, 2, 2}));
    add(world, quad({0, -2, -1}, 2.0f * kX, -2.0f * kZ), emitter({2, 1, 1}));
    Renderer renderer = rendererOf(world);
    const Camera camera = parallelView({0, 2, 2}, {0, -1, -1}, 1.4);
    const SeededRender mis = bySeed(renderer, camera, closeUp(1), 64);
    for (const Sampling sampling : {Sampling::Light, Sampling::Bsdf}) {
        RenderSettings settings = closeUp(1);
        settings.sampling = sampling;
        EXPECT_TRUE(convergeAlike(bySeed(renderer, camera, settings, 64), mis))
            << "sampling " << static_cast<int>(sampling);
    }
}

// Each texel is 0 or full, so that many lobes are as thin and as long as a lobe can be.
TEST_P(EveryRenderer, RoughnessTexelsOfZeroWithFullAnisotropyStayFinite) {
    scene::World world;
    scene::Texture stripes = addTexture(world, bitmap(2, 1, {{255, 0, 255, 0}, glm::uvec4(255)}));
    stripes.nearest = true;
    stripes.textureFromUv[0][0] = 8;
    const std::vector<scene::Material> extremes{
        {.metallic = 1, .anisotropy = 1, .metallicRoughnessTexture = stripes},
        {.transmission = 1, .solid = true, .anisotropy = 1, .metallicRoughnessTexture = stripes},
        {.roughness = 0, .ior = 1, .transmission = 1, .solid = true},
        {.roughness = 0, .ior = 1e6f, .transmission = 1, .solid = true, .iridescence = 1},
    };
    addExhibits(world, sphere(kOrigin, 1), extremes);
    Renderer renderer = rendererOf(world);
    for (size_t i = 0; i < world.materials.size(); ++i) {
        const Image image = render(renderer, cameraFor(i), underSky(kWhite, 12), 4);
        EXPECT_EQ(renderer.stats().nonfiniteSamples, 0) << "ball " << i;
        const auto [mean, error] = estimateOverPixels(image);
        EXPECT_GT(mean.g, 0.5) << "ball " << i;
        EXPECT_LT(mean.g, 1.01 + kSigmas * error.g) << "ball " << i;
    }
}

}  // namespace
}  // namespace raypool::test
