#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

scene::Texture addLeaningMap(scene::World& world, const glm::dvec3& normal) {
    const glm::uvec3 stored = glm::round((normal + 1.0) / 2.0 * 65535.0);
    return addTexture(world, bitmap(1, 1, {glm::uvec4(stored, 0)}, 2));
}

// A Lambert tile under a sun reads its shading normal's cosine.
TEST_P(EveryRenderer, NormalMapsFollowTheTangentsAndAFlatOneChangesNothing) {
    const glm::dvec3 sunward = glm::normalize(glm::dvec3(1, 2, 3));
    scene::World world;
    world.lights.push_back(sunFrom(sunward, glm::vec3(std::numbers::pi)));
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
    for (const scene::Mesh& mesh : odd) addTile(mesh, addLeaningMap(world, kZ), kZ);
    const scene::Texture tilted = addLeaningMap(world, {0.36, 0.48, 0.8});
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

// The ball's facets turn from the sun 15° away from where its smooth normals do. Cutting the light
// off facet by facet would leave steps of up to 0.26.
TEST_P(EveryRenderer, ACoarseBallFadesFromTheSunWithoutSteps) {
    scene::World world;
    add(world, sphere(kOrigin, 1, 12, 6), lambert(kWhite));
    const float azimuth = glm::radians(107.0f);
    world.lights.push_back(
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

// A map that is black but for one texel, which shines as a sun of π lux from `azimuth` would.
RenderSettings underOneTexel(double azimuthDegrees) {
    constexpr uint32_t kWidth = 255;
    constexpr uint32_t kHeight = 127;
    std::vector<glm::vec3> texels(kWidth * kHeight, kBlack);
    texels[texels.size() / 2] = glm::vec3(kWidth * kHeight / (2 * std::numbers::pi));
    RenderSettings settings = underSky(kBlack, 1);
    settings.environment = environmentMap(kWidth, kHeight, texels);
    settings.environmentRotationDegrees = static_cast<float>(azimuthDegrees - 90);
    return settings;
}

// The same ball reads its normals' cosine, even on the facets that face away from the light.
TEST_P(EveryRenderer, ACoarseBallFadesFromAnEmitterOrAMapWithoutSteps) {
    const glm::vec3 toLight(std::sin(glm::radians(107.0)), 0, std::cos(glm::radians(107.0)));
    scene::World world;
    add(world, sphere(kOrigin, 1, 12, 6), lambert(kWhite));
    Renderer renderer = rendererOf(world);
    const auto expectCosines = [&](RenderSettings settings) {
        settings.width = 32;
        settings.height = 1;
        settings.aovs.normal = true;
        const Image row =
            render(renderer, parallelView({0.45, 0.3, 2}, -kZ, 0.2 / 32), settings, 1024);
        for (uint32_t x = 0; x < row.width; ++x) {
            const double cosine =
                toLight.x * channel(row, "normal.X")[x] + toLight.z * channel(row, "normal.Z")[x];
            ASSERT_GT(cosine, 0.05);
            EXPECT_NEAR(pixelAt(row, x, 0).g / cosine, 1, 0.15) << "pixel " << x;
        }
    };
    expectCosines(underOneTexel(107));

    add(world, quad(200.0f * toLight, glm::cross(toLight, kY), kY),
        emitter(glm::vec3(std::numbers::pi * 200 * 200 / 4)));
    world.materials.back().emitsFromBack = true;
    renderer.setScene(api::sceneFromWorld(world));
    expectCosines(underSky(kBlack, 1));
}

// A quarter of the first rays run back into their tile. The last tile glows with what it absorbs.
TEST_P(EveryRenderer, SteepNormalMapsLoseNoLight) {
    scene::Material glowing = lambert(kWhite / 2.0f);
    glowing.emission = kWhite / 2.0f;
    scene::Material coated = lambert(kWhite);
    coated.clearcoat = 1;
    const scene::Material tiles[] = {lambert(kWhite), metal(kWhite, 0.5f), coated, glowing};
    const glm::dmat4 tilt = glm::rotate(glm::dmat4(1), 0.7, glm::dvec3(1, 2, 3));
    scene::World world;
    const scene::Texture steep = addLeaningMap(world, {std::sqrt(0.75), 0, 0.5});
    for (scene::Material material : tiles) {
        material.normalTexture = steep;
        add(world, quadWithTangents(3.0f * static_cast<float>(world.meshes.size()) * kX, kX, kY),
            material, tilt);
    }
    Renderer renderer = rendererOf(world);
    for (size_t i = 0; i < std::size(tiles); ++i) {
        const Camera camera =
            lookAt(tilt * glm::dvec4(3 * i, 0, 2, 1), tilt * glm::dvec4(3 * i, 0, 0, 1), 30);
        EXPECT_TRUE(reads(renderer, camera, underSky(kWhite, 24), kWhite, kTableError))
            << "tile " << i;
    }
}

}  // namespace
}  // namespace raypool::test
