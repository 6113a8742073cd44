#include <fmt/core.h>

#include <glm/vector_relational.hpp>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr double kFurnaceLeast = 0.97;
constexpr double kFurnaceMost = 1.01;

// Every layer that absorbs nothing, alone and together.
std::vector<scene::Material> whiteMaterials(float r) {
    return {
        {.name = "plastic", .roughness = r},
        {.name = "half metal", .metallic = 0.5f, .roughness = r},
        {.name = "metal", .metallic = 1, .roughness = r},
        {.name = "specular and ior", .roughness = r, .specular = 0.7f, .ior = 3},
        {.name = "anisotropy",
         .metallic = 1,
         .roughness = r,
         .anisotropy = 0.6f,
         .anisotropyRotation = 1},
        {.name = "full anisotropy", .metallic = 1, .roughness = r, .anisotropy = 1},
        {.name = "clearcoat", .roughness = 0.5f, .clearcoat = 1, .clearcoatRoughness = r},
        {.name = "sheen", .specular = 0, .sheenColor = kWhite, .sheenRoughness = r},
        {.name = "iridescence",
         .metallic = 0.3f,
         .roughness = r,
         .iridescence = 1,
         .iridescenceIor = 1.8f},
        {.name = "diffuse transmission", .roughness = r, .diffuseTransmission = 0.6f},
        {.name = "thin glass", .roughness = r, .transmission = 1},
        {.name = "solid glass", .roughness = r, .transmission = 1, .solid = true},
        {.name = "filmed solid glass",
         .roughness = r,
         .transmission = 1,
         .solid = true,
         .iridescence = 1,
         .iridescenceIor = 2,
         .thickestFilmNm = 250},
        {.name = "brushed solid glass",
         .roughness = r,
         .transmission = 1,
         .solid = true,
         .anisotropy = 0.7f},
        {.name = "all layers",
         .metallic = 0.3f,
         .roughness = r,
         .transmission = 0.5f,
         .solid = true,
         .diffuseTransmission = 0.4f,
         .clearcoat = 0.7f,
         .clearcoatRoughness = 1 - r,
         .sheenColor = 0.6f * kWhite,
         .sheenRoughness = r,
         .anisotropy = 0.5f,
         .iridescence = 0.5f},
    };
}

// Adds samples until each channel is within the bounds by three standard errors, or surely is not.
testing::AssertionResult vanishes(Renderer& renderer, const Camera& camera) {
    RenderSettings settings = underSky(kWhite, 1);
    settings.width = 16;
    settings.height = 8;
    settings.sampling =
        Sampling::Bsdf;  // the least noisy here; another law ties the modes together
    renderer.restart(camera, settings);
    renderer.addSamples(16);
    while (true) {
        const RenderStats stats = renderer.stats();
        const auto [mean, error] = estimateOverPixels(renderer.image());
        const auto fits = [&, mean = mean](const glm::dvec4& margin) {
            return glm::all(glm::greaterThanEqual(mean - margin, glm::dvec4(kFurnaceLeast))) &&
                   glm::all(glm::lessThanEqual(mean + margin, glm::dvec4(kFurnaceMost)));
        };
        if (fits(3.0 * error) && stats.nonfiniteSamples == 0) return testing::AssertionSuccess();
        if (!fits(-kSigmas * error) || stats.samplesPerPixel > 16384 ||
            stats.nonfiniteSamples > 0) {
            return testing::AssertionFailure() << fmt::format(
                       "read ({:.4f}, {:.4f}, {:.4f}) ± {:.4f} from {} paths, with {} not finite",
                       mean.r, mean.g, mean.b, error.g, stats.paths, stats.nonfiniteSamples);
        }
        renderer.addSamples(stats.samplesPerPixel / 2);
    }
}

// Tiles in one plane cannot see each other, so each is alone under the sky.
TEST_P(EveryRenderer, WhiteMaterialsVanishInAWhiteFurnace) {
    const auto centreOf = [](size_t tile) { return 3.0f * static_cast<float>(tile) * kX; };
    scene::World world;
    for (const float roughness : {0.0f, 0.4f, 1.0f}) {
        for (const scene::Material& material : whiteMaterials(roughness)) {
            add(world, quadWithTangents(centreOf(world.meshes.size()), kX, kY), material);
        }
    }
    for (const float metallic : {0.0f, 0.5f, 1.0f}) {
        add(world, quadWithTangents(centreOf(world.meshes.size()), kX, kY),
            {.name = fmt::format("metallic {}", metallic),
             .metallic = metallic,
             .roughness = 0.5f});
    }
    Renderer renderer = rendererOf(world);
    for (size_t tile = 0; tile < world.materials.size(); ++tile) {
        const scene::Material& material = world.materials[tile];
        std::vector<double> cosines{1, 0.5, 0.1};
        // From inside, at the critical angle.
        if (material.solid) cosines.push_back(-std::sqrt(1 - 1 / (1.5 * 1.5)));
        for (const double cosine : cosines) {
            EXPECT_TRUE(vanishes(renderer, obliqueView(centreOf(tile), cosine)))
                << material.name << ", roughness " << material.roughness << ", n·v " << cosine;
        }
    }
}

scene::Mesh faceted(scene::Mesh mesh) {
    mesh.normals.clear();
    mesh.tangents.clear();
    return mesh;
}

// Each view is filled by glass, and the last lies along a ball's rim.
TEST_P(EveryRenderer, GlassOfAnyShapeVanishesInAWhiteFurnace) {
    scene::World world;
    add(world, faceted(sphere(kOrigin, 1, 8, 3)), solidGlass(kWhite, 2.42f));
    for (const auto& [size, ior] : {std::pair(1.0f, 1.5f), {0.8f, 1.33f}, {0.6f, 1.9f}}) {
        add(world, box(glm::vec3(-size), glm::vec3(size)), solidGlass(kWhite, ior),
            movedTo(100.0f * kX));
    }
    add(world, sphere(200.0f * kX, 1, 8, 6), solidGlass(kWhite, 1.5f));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kWhite, RenderSettings().bounces);
    settings.width = settings.height = 16;
    settings.sampling = Sampling::Bsdf;
    const glm::vec3 view(0.3, 0.4, 2);
    const std::pair<glm::vec3, double> windows[] = {
        {kOrigin, 1}, {100.0f * kX, 1.4}, {200.0f * kX, 1.2}, {200.85f * kX, 0.15}};
    for (const auto& [centre, height] : windows) {
        const Image image =
            render(renderer, parallelView(centre + view, -view, height), settings, 32);
        EXPECT_NEAR(estimateOverPixels(image).mean.g, 1, kTableError) << "at " << centre.x;
    }
}

}  // namespace
}  // namespace raypool::test
