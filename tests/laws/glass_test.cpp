#include <cmath>
#include <numbers>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

// The far tail of even the smoothest lobe loses a rare path.
constexpr double kSmoothLoss = 1e-4;

// Reflects nothing short of total internal reflection, so that a path through it has no noise.
scene::Material unreflecting(scene::Material glass) {
    glass.specular = 0;
    return glass;
}

scene::Material absorbing(scene::Material glass, const glm::vec3& absorption) {
    glass.absorption = absorption;
    return glass;
}

double passedHeadOn(double relativeIor) {
    return 1 - std::pow((relativeIor - 1) / (relativeIor + 1), 2);
}

// Glass to look through along -Z, in bays that lie side by side along X.
class Bays {
public:
    // Starts a bay, with a white light at z = -3.
    glm::vec3 open() {
        centre_ += 10.0f * kX;
        addSheet(-3, 4, unlit(kWhite));
        return centre_;
    }

    void addSlab(float front, float back, const scene::Material& glass) {
        // Later slabs are narrower, so that no two have a face in one plane.
        halfWidth_ *= 0.99f;
        add(world, box({-halfWidth_, -halfWidth_, back}, {halfWidth_, halfWidth_, front}), glass,
            movedTo(centre_));
    }

    void addSheet(float z, float halfWidth, const scene::Material& material, float y = 0) {
        add(world, quad(centre_ + glm::vec3(0, y, z), halfWidth * kX, halfWidth * kY), material);
    }

    scene::World world;

private:
    glm::vec3 centre_ = kOrigin;
    float halfWidth_ = 3;
};

TEST_P(EveryRenderer, ASlabIsTintedOnceAndAbsorbsOverTheRefractedPath) {
    const glm::dvec3 tint(0.9, 0.5, 0.2);
    const glm::dvec3 absorption(0, 1, 0.4);
    const double cosine = std::sqrt(0.5);
    const double cosineInside = std::sqrt(1 - 0.5 / (1.5 * 1.5));
    const scene::Material glass = unreflecting(absorbing(solidGlass(tint, 1.5f), absorption));
    Bays bays;
    const glm::vec3 slab = bays.open();
    bays.addSlab(0, -0.5f, glass);
    // Snell's law takes the oblique ray to a small target behind the slab.
    const double drop = 0.5 * std::tan(std::acos(cosineInside)) + 0.5;
    bays.addSheet(-1, 0.01f, unlit(kWhite / 2.0f), static_cast<float>(-drop));
    Renderer renderer = rendererOf(bays.world);

    const auto left = [&](double distance) { return glm::exp(-absorption * distance); };
    const RenderSettings settings = underSky(kBlack, 2);
    EXPECT_TRUE(reads(renderer, obliqueView(slab, 1), settings, tint * left(0.5), kSmoothLoss));
    EXPECT_TRUE(reads(renderer, obliqueView(slab, cosine), settings,
                      0.5 * tint * left(0.5 / cosineInside), kSmoothLoss));
    EXPECT_TRUE(reads(renderer, alongRay(slab - 0.2f * kZ, -kZ), settings,
                      glm::sqrt(tint) * left(0.3), kSmoothLoss))
        << "from inside";
    EXPECT_TRUE(reads(renderer, obliqueView(slab, 1), underSky(kBlack, 1), kBlack))
        << "each face is a bounce";
}

// Four bounces leave no time for a ray that is reflected inside to come out.
TEST_P(EveryRenderer, GlassInGlassRefractsAndAbsorbsByTheInnermost) {
    const glm::dvec3 outer(0.6, 0, 0.2);
    const glm::dvec3 inner(0, 0.9, 0.2);
    Bays bays;
    const glm::vec3 nested = bays.open();
    bays.addSlab(0, -2, absorbing(solidGlass(kWhite, 1.5f), outer));
    bays.addSlab(-0.5f, -1.25f, absorbing(solidGlass(kWhite, 2.4f), inner));
    const glm::vec3 overlapping = bays.open();
    bays.addSlab(0, -1, absorbing(solidGlass(kWhite, 1.5f), outer));
    bays.addSlab(-0.75f, -2, absorbing(solidGlass(kWhite, 1.33f), inner));
    const glm::vec3 embedded = bays.open();
    bays.addSlab(0, -4, absorbing(solidGlass(kWhite, 1.5f), outer));
    Renderer renderer = rendererOf(bays.world);

    const RenderSettings settings = underSky(kBlack, 4);
    EXPECT_TRUE(reads(renderer, obliqueView(nested, 1), settings,
                      std::pow(passedHeadOn(1.5) * passedHeadOn(2.4 / 1.5), 2) *
                          glm::exp(-1.25 * outer - 0.75 * inner),
                      kSmoothLoss));
    EXPECT_TRUE(reads(renderer, obliqueView(overlapping, 1), settings,
                      passedHeadOn(1.5) * passedHeadOn(1.33 / 1.5) * passedHeadOn(1.33) *
                          glm::exp(-0.75 * outer - 1.25 * inner),
                      kSmoothLoss));
    EXPECT_TRUE(reads(renderer, obliqueView(embedded, 1), settings,
                      passedHeadOn(1.5) * glm::exp(-3.0 * outer), kSmoothLoss))
        << "a light inside glass reads its own value";
}

// At Brewster's angle only one polarisation is reflected, by ((e² − 1) / (e² + 1))².
TEST_P(EveryRenderer, SolidGlassReflectsByFresnelsEquations) {
    scene::World world;
    add(world, quad(kOrigin, 4.0f * kX, 4.0f * kY), solidGlass(kWhite, 1.5f));
    add(world, quad(-2.0f * kZ, 20.0f * kX, 20.0f * kY), unlit(kWhite));
    Renderer renderer = rendererOf(world);
    const RenderSettings settings = underSky(kBlack, 1);
    const double reflected = std::pow(1.25 / 3.25, 2) / 2;
    EXPECT_TRUE(reads(renderer, obliqueView(kOrigin, std::cos(std::atan(1.5))), settings,
                      glm::dvec3(1 - reflected), kSmoothLoss));
    EXPECT_TRUE(reads(renderer, obliqueView(kOrigin, -0.74), settings, kWhite, kSmoothLoss))
        << "just past the critical angle, all is reflected";
}

// The middle of the spectrum is refracted to the edge of a light, and the red half falls on it.
TEST_P(EveryRenderer, DispersionBendsRedLeast) {
    scene::Material prism = unreflecting(solidGlass(kWhite, 1.5f));
    prism.dispersion = 5;
    const auto edge = static_cast<float>(-std::tan(std::asin(0.8 / 1.5)));
    scene::World world;
    add(world, quad(kOrigin, kX, kY), prism);
    add(world, quad({0, edge - 1, -1}, kX, kY), unlit(kWhite));
    Renderer renderer = rendererOf(world);
    EXPECT_TRUE(
        reads(renderer, obliqueView(kOrigin, 0.6), underSky(kBlack, 1), {1, 0.5, 0}, kTableError));
}

TEST_P(EveryRenderer, PanesAreNoBouncesAndARayPassesSixtyFour) {
    const glm::dvec3 tint(0.9, 0.5, 0.2);
    Bays bays;
    const glm::vec3 window = bays.open();
    bays.addSheet(0, 1, thinGlass(tint));
    const glm::vec3 stack = bays.open();
    for (int i = 0; i < 65; ++i) {
        bays.addSheet(static_cast<float>(-i) / 32, 1, unreflecting(thinGlass(kWhite)));
    }
    Renderer renderer = rendererOf(bays.world);
    RenderSettings settings = underSky(kBlack, 0);
    EXPECT_TRUE(reads(renderer, obliqueView(window, 1), settings, 0.96 * tint, kTableError));
    settings.width = settings.height = 4;
    const auto seenFrom = [&](const glm::vec3& eye) {
        return render(renderer, alongRay(stack + eye, -kZ), settings, 2);
    };
    EXPECT_TRUE(showsOnly(seenFrom({0.3, 0, -1.0 / 64}), kWhite));
    EXPECT_TRUE(showsOnly(seenFrom({0.3, 0, 1}), kBlack));
    EXPECT_TRUE(showsOnly(seenFrom({0, 0, -1.0 / 64}), kWhite))
        << "along the edge between a pane's two triangles, it counts once";
}

TEST_P(EveryRenderer, AQuadJustBehindGlassIsSeen) {
    constexpr glm::vec3 kRed(1, 0, 0);
    scene::World world;
    add(world, quad(-kX / 2.0f, kX / 2.0f, kY), unreflecting(thinGlass(kWhite)));
    add(world, quad(kX / 2.0f, kX / 2.0f, kY), unreflecting(solidGlass(kWhite, 1.5f)));
    add(world, quad(-0.00004f * kZ, kX, kY), unlit(kRed));
    Renderer renderer = rendererOf(world);
    EXPECT_TRUE(
        reads(renderer, lookAt({0.2, 0.3, 2}, kOrigin, 35), underSky(kY, 1), kRed, kSmoothLoss));
}

// Each room is closed and black but for its floor and its roof. With one bounce, only a shadow ray
// that crosses the roof can light the floor.
TEST_P(EveryRenderer, TheSunEntersAGlazedRoom) {
    const glm::dvec3 tint(0.9, 0.6, 0.3);
    const glm::dvec3 lux(3, 4, 5);
    constexpr double kCosine = 0.4;
    scene::World world;
    world.lamps.push_back(sunFrom({std::sqrt(1 - kCosine * kCosine), kCosine, 0}, lux));
    const auto addRoom = [&](const scene::Material& glass, int layers) {
        const glm::vec3 centre = 10.0f * static_cast<float>(world.meshes.size()) * kZ;
        scene::Mesh walls = box({-4, -0.1, -4}, {4, 1, 4});
        std::erase_if(walls.triangles, [&](const glm::uvec3& t) {
            return walls.positions[t.x].y + walls.positions[t.y].y + walls.positions[t.z].y == 3;
        });
        add(world, walls, lambert(kBlack), movedTo(centre));
        add(world, quad(centre, kX, -kZ), lambert(kWhite / 2.0f));
        for (int i = 0; i < layers; ++i) {
            add(world,
                quad(centre + (1 - 0.01f * static_cast<float>(i)) * kY, 4.0f * kX, -4.0f * kZ),
                glass);
        }
        return alongRay(centre + kY / 2.0f, -kY);
    };
    const Camera single = addRoom(thinGlass(tint), 1);
    const Camera twofold = addRoom(thinGlass(tint, 0.02f), 2);
    const Camera frosted = addRoom(thinGlass(tint, 0.3f), 1);
    Renderer renderer = rendererOf(world);

    const glm::dvec3 open = 0.5 * lux * kCosine / std::numbers::pi;
    const glm::dvec3 passed = tint * 0.96 * (1 - std::pow(1 - kCosine, 5));
    RenderSettings settings = underSky(kBlack, 1);
    for (const Sampling sampling : {Sampling::Mis, Sampling::Light}) {
        settings.sampling = sampling;
        EXPECT_TRUE(reads(renderer, single, settings, open * passed, kTableError));
        EXPECT_TRUE(reads(renderer, twofold, settings, open * passed * passed, kTableError));
        EXPECT_TRUE(reads(renderer, frosted, settings, kBlack)) << "frosted glass is a bounce";
    }
}

}  // namespace
}  // namespace raypool::test
