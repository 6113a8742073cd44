#include "apps/bench/built_in.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace raypool::bench {
namespace {

// Of radius 1, and closed exactly. It is shaded flat.
Mesh ballMesh(uint32_t rings) {
    const uint32_t around = 2 * rings;
    std::vector<float> positions;
    std::vector<uint32_t> triangles;
    for (uint32_t ring = 0; ring <= rings; ++ring) {
        const double down = std::numbers::pi * ring / rings;
        const double radius = ring == rings ? 0 : std::sin(down);
        for (uint32_t i = 0; i < around; ++i) {
            const double turn = 2 * std::numbers::pi * i / around;
            for (const double x :
                 {radius * std::cos(turn), std::cos(down), radius * std::sin(turn)})
                positions.push_back(static_cast<float>(x));
            if (ring == rings) continue;
            const uint32_t here = ring * around + i;
            const uint32_t next = ring * around + (i + 1) % around;
            triangles.insert(triangles.end(),
                             {here, next, next + around, here, next + around, here + around});
        }
    }
    return Mesh({positions, triangles});
}

// A square of side 2 that faces +Z.
Mesh squareMesh() {
    constexpr std::array<float, 12> kCorners{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    constexpr std::array<uint32_t, 6> kFaces{0, 1, 2, 0, 2, 3};
    constexpr std::array<float, 8> kUvs{0, 1, 1, 1, 1, 0, 0, 0};
    return Mesh({.positions = kCorners, .triangles = kFaces, .uvs = kUvs});
}

Material matte(float albedo) {
    return {.baseColor = {albedo, albedo, albedo}, .specular = 0};
}

Material glowing(float albedo, float radiance) {
    Material material = matte(albedo);
    material.emission = {radiance, radiance, radiance};
    material.emitsFromBack = true;
    return material;
}

Material roughMetal() {
    return {.metallic = 1, .roughness = 0.5f};
}

Material clearGlass() {
    return {.roughness = 0, .transmission = 1, .solid = true};
}

Transform placed(const Vector3& position, double size, const Vector3& turnDegrees = {}) {
    return transformOf(position, turnDegrees, {size, size, size});
}

// Adds things to one place of a scene after another, each seen from close by along -Z.
class Bays {
public:
    explicit Bays(Laboratory& into) : into_(into) {}

    Vector3 at(double z) const {
        return {300.0 * static_cast<double>(into_.laws.size() + 1), 0, z};
    }

    void add(const Mesh& mesh, const Material& material, double size = 1, double z = 0) {
        into_.scene.add(mesh, material, {placed(at(z), size, {0, 0, 25})});
    }

    // The slack covers the little sky that the other bays hide.
    void expect(const char* law, double expected, double slack = 1e-3, double fovDegrees = 10) {
        into_.laws.push_back(
            {law, {.eye = at(2), .target = at(0), .fovDegrees = fovDegrees}, expected, slack});
    }

private:
    Laboratory& into_;
};

void addLawsOfRooms(Bays& bays, Scene& scene, const Mesh& ball, const Mesh& square) {
    bays.add(ball, matte(1), 3);
    bays.expect("No ray leaves a closed room", 0, 0, 120);

    bays.add(ball, glowing(0.5f, 1), 3);
    bays.expect("A glowing room adds one term for each bounce", 2, 1e-3, 120);

    bays.add(ball, matte(0), 3);
    bays.add(square, matte(0.5f));
    scene.add(Light{.position = bays.at(1.5), .intensity = 9});
    bays.expect("A point light falls off with the square of distance",
                0.5 / std::numbers::pi * 9 / (1.5 * 1.5), 1e-3, 0.5);
}

void addLawsOfSurfaces(Bays& bays, const Mesh& ball, const Mesh& square) {
    bays.add(ball, roughMetal());
    bays.expect("White metal loses no light", 1, 5e-3);

    bays.add(ball, clearGlass());
    bays.expect("Clear glass loses no light", 1, 5e-3);

    Material pane = matte(0.8f);
    pane.roughness = 0;
    pane.transmission = 1;
    for (const double z : {0.0, 0.5}) bays.add(square, pane, 1, z);
    bays.expect("Each pane tints once", 0.8 * 0.8);

    Material veil = matte(0);
    veil.alpha = 0.25f;
    veil.alphaMode = AlphaMode::Blend;
    bays.add(square, veil);
    bays.expect("A veil covers by its alpha", 0.75);

    Material painted = matte(1);
    painted.baseColorTexture = TextureMap{Texture(2, 2, 1, std::vector<uint8_t>(4, 188))};
    bays.add(square, painted);
    bays.expect("A texture is decoded from sRGB", std::pow((188 / 255.0 + 0.055) / 1.055, 2.4));

    bays.add(square, matte(0.1f), 1.5);
    bays.add(square, matte(0.7f));
    bays.add(square, matte(0.2f), 2);
    bays.expect("Of faces in one place, the smallest is seen", 0.7);
}

void addBalls(Scene& scene, int perSide, double size) {
    const Mesh ball = ballMesh(48);
    const std::array materials{matte(0.7f), roughMetal(), clearGlass(),
                               Material{.baseColor = {0.7f, 0.1f, 0.1f}, .roughness = 0.3f}};
    for (int i = 0; i < perSide * perSide; ++i) {
        const int row = i / perSide;
        const auto along = [&](int step) { return size * (2.5 * step - 1.25 * (perSide - 1)); };
        scene.add(ball, materials.at((i + row) % materials.size()),
                  {placed({along(i % perSide), size, along(row)}, size)});
    }
    scene.add(squareMesh(), matte(0.6f), {placed({}, 2 * size * perSide, {-90, 0, 0})});
}

}  // namespace

Laboratory makeLaboratory() {
    Laboratory lab{.room = {.eye = {1, 2, 3}, .target = {0, 0, 0}, .fovDegrees = 60}};
    const Mesh ball = ballMesh(12);
    const Mesh square = squareMesh();
    Bays bays(lab);
    addLawsOfRooms(bays, lab.scene, ball, square);
    addLawsOfSurfaces(bays, ball, square);

    addBalls(lab.scene, 5, 0.4);
    lab.scene.add(ball, matte(0.7f), {placed({}, 4)});
    lab.scene.add(square, glowing(0, 10), {placed({0, 3.5, 0}, 0.7, {90, 0, 0})});
    return lab;
}

Scene makeCrowd() {
    Scene scene;
    addBalls(scene, 32, 0.4);
    return scene;
}

}  // namespace raypool::bench
