#include <cmath>
#include <numbers>
#include <utility>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

double reflectedHeadOn(double relativeIor) {
    return std::pow((relativeIor - 1) / (relativeIor + 1), 2);
}

struct Medium {
    double ior;
    glm::dvec3 absorption;
    double depth;
};

// What a stack of media in air passes head-on, with all the reflections between its faces.
glm::dvec3 passedByStack(std::vector<Medium> media) {
    media.push_back({1, glm::dvec3(0), 0});
    glm::dvec3 passed(1);
    glm::dvec3 returned(0);  // by the stack so far, of light from behind it
    double ior = 1;
    for (const Medium& medium : media) {
        const double r = reflectedHeadOn(medium.ior / std::exchange(ior, medium.ior));
        const glm::dvec3 echoes = 1.0 / (1.0 - r * returned);
        const glm::dvec3 left = glm::exp(-medium.absorption * medium.depth);
        passed *= (1 - r) * echoes * left;
        returned = (r + (1 - r) * (1 - r) * returned * echoes) * left * left;
    }
    return passed;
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
    // One bounce allows scattering, and the faces do not use it up.
    const RenderSettings settings = underSky(kBlack, 1);
    EXPECT_TRUE(reads(renderer, obliqueView(slab, 1), settings, tint * left(0.5), kSmoothLoss));
    EXPECT_TRUE(reads(renderer, obliqueView(slab, cosine), settings,
                      0.5 * tint * left(0.5 / cosineInside), kSmoothLoss));
    EXPECT_TRUE(reads(renderer, alongRay(slab - 0.2f * kZ, -kZ), settings,
                      glm::sqrt(tint) * left(0.3), kSmoothLoss))
        << "from inside";
    EXPECT_TRUE(reads(renderer, obliqueView(slab, 1), underSky(kBlack, 0), kBlack));
}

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
    const glm::vec3 touching = bays.open();
    bays.addSlab(0, -0.5f, absorbing(solidGlass(kWhite, 1.5f), outer));
    bays.addSlab(-0.5f, -1.25f, absorbing(solidGlass(kWhite, 1.33f), inner));
    bays.addSlab(-1.25f, -2, absorbing(solidGlass(kWhite, 1.5f), outer));
    const glm::vec3 flush = bays.open();
    bays.addSlab(0, -2, absorbing(solidGlass(kWhite, 1.5f), outer));
    bays.addSlab(-0.75f, -2, absorbing(unreflecting(solidGlass(kWhite, 1.5f)), inner));
    Renderer renderer = rendererOf(bays.world);

    const auto readsHeadOn = [&](const glm::vec3& bay, const glm::dvec3& expected) {
        return reads(renderer, obliqueView(bay + kY, 1), underSky(kBlack, 8), expected,
                     kSmoothLoss);
    };
    EXPECT_TRUE(readsHeadOn(
        nested, passedByStack({{1.5, outer, 0.5}, {2.4, inner, 0.75}, {1.5, outer, 0.75}})));
    EXPECT_TRUE(readsHeadOn(overlapping, passedByStack({{1.5, outer, 0.75}, {1.33, inner, 1.25}})));
    EXPECT_TRUE(readsHeadOn(
        touching, passedByStack({{1.5, outer, 0.5}, {1.33, inner, 0.75}, {1.5, outer, 0.75}})));
    EXPECT_TRUE(readsHeadOn(flush, 0.96 * glm::exp(-0.75 * outer - 1.25 * inner)))
        << "two backs in one place";
    EXPECT_TRUE(readsHeadOn(embedded, 0.96 * glm::exp(-3.0 * outer)))
        << "a light inside glass reads its own value";
}

TEST_P(EveryRenderer, EventsInSolidGlassAreNoBouncesUpToTheirLimits) {
    Bays bays;
    const glm::vec3 stack = bays.open();
    for (int i = 0; i < 129; ++i) {
        bays.addSheet(static_cast<float>(-i) / 64, 1, unreflecting(solidGlass(kWhite, 1.5f)));
    }
    // A ray at 45° in this plate is reflected once for each unit of its way to a light at z = 50.
    add(bays.world, box({-1, 0, 0}, {1, 1, 51}), solidGlass(kWhite, 1.5f));
    add(bays.world, quad({0, 0.5, 50}, kX, kY / 2.0f), unlit(kWhite));
    Renderer renderer = rendererOf(bays.world);
    const auto seesLight = [&](const Camera& camera, uint32_t bounces) {
        RenderSettings settings = underSky(kBlack, bounces);
        settings.width = settings.height = 8;
        return estimateOverPixels(render(renderer, camera, settings, 1)).mean.g > 0.9;
    };
    const auto before = [&](int faces) {
        return alongRay(stack + glm::vec3(0.3, 0, (faces - 128.5) / 64), -kZ);
    };
    EXPECT_TRUE(seesLight(before(128), 1));
    EXPECT_FALSE(seesLight(before(129), 1)) << "the 128th was a bounce";
    EXPECT_TRUE(seesLight(before(129), 2));

    const auto inPlate = [](int reflections) {
        return alongRay({0.3, 0.5, 50 - reflections}, {0, 1, 1});
    };
    EXPECT_TRUE(seesLight(inPlate(12), 1));
    EXPECT_FALSE(seesLight(inPlate(13), 1)) << "the plate lets the ray out";
    EXPECT_TRUE(seesLight(inPlate(30), 30));
    EXPECT_FALSE(seesLight(inPlate(31), 30));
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
    world.lights.push_back(sunFrom({std::sqrt(1 - kCosine * kCosine), kCosine, 0}, lux));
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
