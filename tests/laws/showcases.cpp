#include "laws/showcases.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

using scene::Material;
using scene::Mesh;
using scene::Wrap;

Showcase emptyShowcase(const Environment& environment) {
    return {.camera = lookAt({0, 2.5, 4}, {0, 0.3, 0}, 32),
            .settings = {.width = 48, .height = 32, .bounces = 4, .environment = environment}};
}

Mesh floorQuad() {
    return quad(kOrigin, 3.0f * kX, -3.0f * kZ);
}

glm::dmat4 placeAt(const glm::dvec3& position, const glm::dvec3& scale, double turn) {
    return glm::scale(glm::rotate(movedTo(position), turn, glm::dvec3(1, 2, 0.5)), scale);
}

// Scales, shears and shifts UVs so that they pass both ends of a bitmap.
scene::Texture tiled(scene::Texture texture, Wrap wrapU, Wrap wrapV) {
    texture.textureFromUv = {{3.1f, 0.4f}, {-0.7f, 2.9f}, {-0.8f, -1.1f}};
    texture.wrapU = wrapU;
    texture.wrapV = wrapV;
    return texture;
}

// Adds vertex colours and a second UV set.
Mesh painted(Mesh corners) {
    corners.colors = {{1, 0.2, 0.2, 1}, {0.3, 1, 0.3, 0.4}, {0.4, 0.4, 1, 0.9}, {1, 1, 1, 0.6}};
    corners.uvs[1] = {{0.9, 0.1}, {0.7, 1}, {0, 0.8}, {0.2, 0}};
    return corners;
}

// It faces +X.
scene::PunctualLight hiddenPanel(const glm::dvec3& centre, const glm::vec3& radiance) {
    return {.kind = scene::LightKind::Area,
            .intensity = radiance,
            .position = centre,
            .direction = kX,
            .halfWidth = kZ,
            .halfHeight = 0.5f * kY};
}

}  // namespace

Environment dappledSky() {
    const scene::Bitmap noise = randomBitmap(8, 4, 1, glm::uvec4(90));
    std::vector<glm::vec3> texels;
    for (size_t i = 0; i < noise.rgba.size(); i += 4) {
        texels.push_back(glm::vec3(noise.rgba[i], noise.rgba[i + 1], noise.rgba[i + 2]) / 255.0f);
    }
    texels[8 + 5] = {2, 1.6, 1.2};
    return environmentMap(8, 4, texels);
}

Showcase finishesShowcase() {
    Showcase showcase = emptyShowcase(dappledSky());
    showcase.settings.bounces = 2;
    showcase.settings.environmentRotationDegrees = 70;
    showcase.settings.environmentStrength = 0.8f;
    scene::World& world = showcase.world;
    add(world, floorQuad(), plastic({0.5, 0.5, 0.4}, 0.6f));
    add(world, quad({-1, 3, 0}, kX, kZ), emitter({3, 3, 4}));
    for (const float step : {0.0f, 1.0f, 2.0f, 3.0f}) {
        const float x = 0.9f * (step - 1.5f);
        const float roughness = step * step / 9;
        Material hybrid = plastic({0.3, 0.8, 0.4}, roughness);
        hybrid.metallic = 0.2f * step;
        hybrid.specular = 0.7f;
        hybrid.specularColor = {40, 8, 0.5};
        add(world, sphere({x, 0.4, 1}, 0.4f), metal({0.95, 0.7, 0.3}, roughness));
        add(world, sphere({x, 0.4, 0}, 0.4f), plastic({0.6, 0.05, 0.1}, roughness));
        add(world, sphere({x, 0.6, -1}, 0.4f), hybrid);
    }
    return showcase;
}

Showcase texturesShowcase() {
    Showcase showcase = emptyShowcase(dappledSky());
    showcase.camera.orthographicHeight = 2.6;
    showcase.settings.filter = PixelFilter::Box;
    scene::World& world = showcase.world;
    const scene::Texture coarse = addTexture(world, randomBitmap(3, 2, 2));
    const scene::Texture deep =
        addTexture(world, bitmap(1, 2, {{60000, 9000, 65535, 0}, {3000, 50000, 20000, 65535}}, 2));

    Material ground = plastic(kWhite, 0.9f);
    ground.metallic = 0.8f;
    ground.baseColorTexture = tiled(coarse, Wrap::Repeat, Wrap::Mirror);
    ground.metallicRoughnessTexture = tiled(deep, Wrap::Clamp, Wrap::Repeat);
    ground.metallicRoughnessTexture->uvSet = 1;
    add(world, painted(floorQuad()), ground);

    Material poster = lambert({0.9, 0.8, 1});
    poster.baseColorTexture = tiled(coarse, Wrap::Mirror, Wrap::Clamp);
    poster.baseColorTexture->nearest = true;
    add(world, painted(quad({-1, 0.9, -0.5}, 0.8f * kX, 0.8f * kY)), poster);

    // The ball has no second UV set, so its metallic and roughness are read at (0, 0).
    ground.baseColorTexture = tiled(deep, Wrap::Clamp, Wrap::Mirror);
    add(world, sphere({1, 0.7, 0}, 0.7f), ground);
    return showcase;
}

Showcase mirroredShowcase() {
    Showcase showcase =
        emptyShowcase(environmentMap(1, 3, {{1, 1, 1}, {0.5, 0.6, 0.9}, kWhite / 4.0f}));
    scene::World& world = showcase.world;
    const scene::Texture bumps =
        addTexture(world, randomBitmap(4, 3, 3, {40, 40, 200, 0}, {215, 215, 255, 0}));

    // The floor faces down, so it is shaded from behind.
    Mesh ground = insideOut(quad(1.5f * kX, 1.5f * kX, -3.0f * kZ));
    ground.tangents.assign(4, glm::vec4(0.6, 0, 0.8, -1));
    Material earth = plastic({0.6, 0.5, 0.3}, 0.5f);
    earth.normalTexture = tiled(bumps, Wrap::Repeat, Wrap::Mirror);
    earth.normalScale = 0.6f;
    add(world, ground, earth);

    Material hammered = metal({0.9, 0.9, 0.8}, 0.3f);
    hammered.normalTexture = bumps;
    hammered.normalScale = 1.5f;
    hammered.doubleSided = false;
    glm::dmat4 sheared = placeAt({1.3, 0.6, -0.3}, {-0.5, 0.6, 0.4}, -0.4);
    sheared[1] += 0.5 * sheared[0];
    add(world, sphere(kOrigin, 1), hammered, sheared);

    Material glass = solidGlass({0.9, 1, 0.8}, 1.5f);
    glass.absorption = {2, 0.5, 0};
    add(world, sphere(kOrigin, 1), glass, placeAt({0.5, 0.5, 0.9}, {0.4, 0.3, 0.45}, 0.6));
    add(world, quad(kOrigin, kX, kZ), emitter({2, 1.5, 1}), placeAt({2, 2.5, 0}, {1, 1, -1}, 0.3));

    for (scene::Instance instance : std::vector(world.instances)) {
        instance.worldFromObject = glm::scale(glm::dmat4(1), {-1, 1, 1}) * instance.worldFromObject;
        world.instances.push_back(instance);
    }
    return showcase;
}

Showcase manyLightsShowcase() {
    Showcase showcase = emptyShowcase(uniformEnvironment(0.4f, 0.4f, 0.5f));
    showcase.camera.fStop = 0.1;
    showcase.settings.bounces = 1;
    showcase.settings.ground = true;
    showcase.settings.width = 24;
    showcase.settings.height = 16;
    scene::World& world = showcase.world;
    add(world, quad(kOrigin, kX, -kZ), lambert(glm::vec3(0.8f)));
    add(world, sphere({0.8, 0.5, 0}, 0.5f), lambert({0.5, 0.7, 0.9}));
    const scene::Bitmap noise = randomBitmap(2, 200, 5);
    const auto randomAt = [&](size_t i) {
        return glm::vec3(noise.rgba[4 * i], noise.rgba[4 * i + 1], noise.rgba[4 * i + 2]) / 255.0f;
    };
    for (size_t i = 0; i < noise.height; ++i) {
        const glm::vec3 place = randomAt(2 * i) * glm::vec3(6, 1, 6) + glm::vec3(-3, 2.6, -3);
        const glm::vec3 color = randomAt(2 * i + 1);
        Material glow = emitter(40.0f * color);
        glow.emitsFromBack = i % 3 == 0;
        add(world, quad(kOrigin, kX, kZ), glow, placeAt(place, glm::dvec3(0.03), 4 * color.r));
        if (i % 10 != 0) continue;
        world.lights.push_back(
            {.kind = i % 20 == 0 ? scene::LightKind::Point : scene::LightKind::Spot,
             .intensity = 2.0f * color,
             .position = place - 0.1f * kY,  // clear of the emitter
             .direction = glm::normalize(color - place),
             .range = i % 30 == 0 ? std::optional(4.5f) : std::nullopt,
             .innerConeRadians = 0.1f,
             .outerConeRadians = 0.5f,
             .radius = i % 40 < 20 ? 0.6f * color.g : 0});
    }
    world.lights.push_back(hiddenPanel({-2, 1, 1}, {3, 2, 1}));
    world.lights.emplace_back(sunFrom({1, 1, 1}, {0.2, 0.3, 0.4})).angleRadians = 0.5f;
    world.lights.push_back(sunFrom({-1, 1, -0.5}, {0.5, 0.4, 0.3}));
    return showcase;
}

Showcase cutOutsShowcase() {
    Showcase showcase = emptyShowcase(uniformEnvironment(0, 0, 0));
    showcase.settings.bounces = 1;
    scene::World& world = showcase.world;
    const scene::Texture patches = addTexture(world, randomBitmap(4, 4, 4, {60, 60, 60, 0}));
    const scene::Texture mottled = addTexture(world, randomBitmap(3, 4, 9, glm::uvec4(170)));

    Material wall = lambert(glm::vec3(0.6f));
    wall.doubleSided = false;
    wall.emission = glm::vec3(0.2f);
    add(world, insideOut(box({-2.5, 0, -2}, {2.5, 3, 2})), wall);

    Material lamp = lambert(glm::vec3(0.3f));
    lamp.emission = {6, 5, 4};
    lamp.emissionTexture = mottled;
    lamp.baseColorTexture = tiled(mottled, Wrap::Repeat, Wrap::Repeat);
    lamp.alphaMode = scene::AlphaMode::Blend;
    add(world, painted(quad({0, 2.5, 0}, 1.5f * kX, kZ)), lamp);
    lamp.emission = {0.2, 0.4, 0.8};
    lamp.alphaCutoff = 0.8f;
    lamp.alphaMode = scene::AlphaMode::Mask;
    lamp.emitsFromBack = true;
    add(world, quad({1.2, 0.9, 0}, {-0.4, 0, -0.3}, 0.5f * kY), lamp);

    Material leaf = plastic({0.4, 0.9, 0.3}, 0.5f);
    leaf.baseColorTexture = patches;
    leaf.alphaMode = scene::AlphaMode::Mask;
    leaf.alphaCutoff = 0.35f;
    add(world, painted(quad({-1, 0.5, 0.3}, 0.8f * kX, {0, 0.2, -0.8})), leaf);
    leaf.alphaMode = scene::AlphaMode::Blend;
    leaf.baseColor = {1, 0.6, 0.6, 0.8};
    add(world, sphere({0.1, 0.6, 0.6}, 0.5f), leaf);
    return showcase;
}

Showcase glasswareShowcase() {
    Showcase showcase = emptyShowcase(dappledSky());
    showcase.camera.intrinsics = {48, 32, 60, 56, 25, 14, 2};
    showcase.camera.distortion = {.k1 = -0.3, .k2 = 0.1, .p1 = 0.02, .p2 = -0.01};
    showcase.camera.nearPlane = 2;
    showcase.settings.width = 24;
    showcase.settings.height = 16;
    showcase.settings.bounces = 2;
    showcase.settings.ground = true;
    scene::World& world = showcase.world;
    world.lights = {sunFrom({-1, 2, 1}, {1, 0.9, 0.8}),
                    {.intensity = {3, 4, 5}, .position = {1, 3, 1}},
                    {.intensity = {2, 1, 1}, .position = {-1, 1.2, -1}, .radius = 0.5f},
                    hiddenPanel({-2, 1, 0}, {0.5, 1, 1})};
    world.lights.emplace_back(sunFrom({1, 2, -1}, glm::vec3(0.5f))).angleRadians = 0.7f;
    add(world, quad({0, 1.9, 3}, kX, kY), lambert(kWhite));  // before the near plane
    add(world, quad(-0.75f * kX, 1.25f * kX, -1.5f * kZ), lambert(glm::vec3(0.7f)));
    add(world, quad({-0.8, 0, 0.5}, 0.6f * kX, -0.6f * kZ), lambert({0.8, 0.2, 0.1}));

    // Smoother glass would glint under the lamps, too seldom for the noise to fall.
    const Material glass = solidGlass({1, 0.9, 0.7}, 1.5f, 0.44f);
    add(world, box({-1.4, 0, 0}, {-0.6, 0.6, 0.2}), glass);
    add(world, box({-1.3, 0, -0.4}, {-0.7, 0.5, 0}),
        absorbing(solidGlass(kWhite, 1.2f, 0.44f), {2, 0.5, 0}));
    add(world, sphere({1.1, 0.5, 0}, 0.45f, 8, 6), glass);
    add(world, quad({0, 0.6, -0.5}, 0.4f * kX, 0.4f * kY), thinGlass({0.6, 1, 0.8}, 0.6f));
    return showcase;
}

}  // namespace raypool::test
