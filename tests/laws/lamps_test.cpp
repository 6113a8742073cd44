#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr glm::dvec3 kWallAlbedo(0.8, 0.5, 0.2);
constexpr glm::dvec3 kCandela(2, 3, 5);
constexpr glm::dvec3 kFacingLamp = kWallAlbedo * kCandela / std::numbers::pi;

// The lamps stand 1 before walls in the plane z = 0, too far apart to light each other's.
TEST_P(EveryRenderer, LampsShineInGltfsUnits) {
    constexpr double kApart = 1000;
    scene::World world;
    world.lamps = {{.intensity = kCandela, .position = kZ},
                   {.intensity = kCandela, .position = {kApart, 0, 1}, .range = 2},
                   {.kind = scene::LampKind::Spot,
                    .intensity = kCandela,
                    .position = {0, kApart, 1},
                    .direction = -kZ,
                    .innerConeRadians = 0.3f,
                    .outerConeRadians = 0.9f}};
    for (const scene::Lamp& lamp : world.lamps) {
        add(world, quad(glm::vec3(lamp.position) - kZ, 4.0f * kX, 4.0f * kY), lambert(kWallAlbedo));
    }
    add(world, quad({-0.5, 0, 0.5}, 0.1f * kX, 0.1f * kY), lambert(kBlack));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kBlack, 1);
    const auto seenAt = [&](size_t lamp, double aside, double share) {
        const glm::dvec3 point = world.lamps[lamp].position + glm::dvec3(aside, 0, -1);
        // Floats 1000 from the origin are 6e-5 apart.
        return reads(renderer, obliqueView(point, 0.8, 0.1), settings, share * kFacingLamp, 2e-4);
    };
    const double cosine = 0.8;  // at 0.75 aside, where the distance is 1.25
    const double slant = std::pow(cosine, 3);
    EXPECT_TRUE(seenAt(0, 0, 1));
    EXPECT_TRUE(seenAt(0, 0.75, slant));
    EXPECT_TRUE(seenAt(0, -1, 0)) << "in a shadow";
    EXPECT_TRUE(seenAt(1, 0.75, slant * (1 - std::pow(1.25 / 2, 4))));
    EXPECT_TRUE(seenAt(2, 0, 1));
    EXPECT_TRUE(seenAt(
        2, 0.75, slant * std::pow((cosine - std::cos(0.9)) / (std::cos(0.3) - std::cos(0.9)), 2)));
    settings.sampling = Sampling::Bsdf;
    EXPECT_TRUE(seenAt(0, 0, 0)) << "BSDF sampling cannot find a lamp";
}

// The ball's facets turn from the sun 15° away from where its smooth normals do. Cutting the light
// off facet by facet would leave steps of up to 0.26.
TEST_P(EveryRenderer, ACoarseBallFadesFromTheSunWithoutSteps) {
    scene::World world;
    add(world, sphere(kOrigin, 1, 12, 6), lambert(kWhite));
    const float azimuth = glm::radians(107.0f);
    world.lamps.push_back(
        sunFrom({std::sin(azimuth), 0, std::cos(azimuth)}, glm::vec3(std::numbers::pi)));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kBlack, 1);
    settings.width = 128;
    settings.height = 1;
    for (const double y : {0.05, 0.3, -0.6}) {
        const Image row = render(renderer, parallelView({0.3, y, 2}, -kZ, 0.6 / 128), settings, 16);
        for (uint32_t x = 1; x < row.width; ++x) {
            const double rise = pixelAt(row, x, 0).g - pixelAt(row, x - 1, 0).g;
            EXPECT_TRUE(rise > -0.001 && rise < 0.015) << rise << " at pixel " << x << ", y " << y;
        }
        EXPECT_EQ(pixelAt(row, 0, 0).g, 0);
        EXPECT_GT(pixelAt(row, row.width - 1, 0).g, 0.3);
    }
}

// A Lambert tile under a sun reads its shading normal's cosine.
TEST_P(EveryRenderer, NormalMapsFollowTheTangentsAndAFlatOneChangesNothing) {
    const glm::dvec3 sunward = glm::normalize(glm::dvec3(1, 2, 3));
    scene::World world;
    world.lamps.push_back(sunFrom(sunward, glm::vec3(std::numbers::pi)));
    const auto mapOf = [&](const glm::dvec3& normal) {
        const glm::uvec3 stored = glm::round((normal + 1.0) / 2.0 * 65535.0);
        return addTexture(world, bitmap(1, 1, {glm::uvec4(stored, 0)}, 2));
    };
    std::vector<glm::dvec3> normals;
    const auto addTile = [&](const scene::Mesh& mesh, const scene::Texture& map,
                             const glm::dvec3& normal, double mirror = 1) {
        scene::Material material = lambert(kWhite);
        material.normalTexture = map;
        glm::dmat4 place = movedTo({3 * normals.size(), 0, 0});
        place[0] *= mirror;
        add(world, mesh, material, place);
        normals.push_back(normal);
    };
    const scene::Mesh plain = quadWithTangents(kOrigin, kX, kY);
    std::vector<scene::Mesh> odd(5, plain);
    odd[0].tangents.assign(4, {1, 0, 0, -1});
    odd[1].tangents.clear();
    odd[2].tangents.assign(4, {0, 0, 0, 1});
    odd[3].uvs[0].clear();
    odd[4].uvs[0].assign(4, glm::vec2(0.3f));
    for (const scene::Mesh& mesh : odd) addTile(mesh, mapOf(kZ), kZ);
    const scene::Texture tilted = mapOf({0.36, 0.48, 0.8});
    addTile(plain, tilted, {0.36, 0.48, 0.8});
    addTile(plain, tilted, {-0.36, 0.48, 0.8}, -1);
    addTile(odd[0], tilted, {0.36, -0.48, 0.8});
    addTile(odd[1], tilted, kZ);

    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kBlack, 1);
    settings.width = settings.height = 4;
    for (size_t i = 0; i < normals.size(); ++i) {
        // A renderer may store a direction in 16 bits an axis, as the map does.
        EXPECT_TRUE(reads(renderer, obliqueView({3 * i, 0, 0}, 1), settings,
                          glm::dvec3(glm::dot(normals[i], sunward)), 2e-4))
            << "tile " << i;
    }
}

}  // namespace
}  // namespace raypool::test
