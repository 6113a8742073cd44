#include <cmath>
#include <numbers>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr glm::dvec3 kRoofTint(0.9, 0.6, 0.3);
constexpr glm::dvec3 kRoofAbsorption(0, 1, 0.4);

// Fresnel's sine and tangent laws, for unpolarised light from air.
double passedByFace(double cosine, double ior) {
    const double outside = std::acos(cosine);
    const double inside = std::asin(std::sin(outside) / ior);
    return 1 - (std::pow(std::sin(outside - inside) / std::sin(outside + inside), 2) +
                std::pow(std::tan(outside - inside) / std::tan(outside + inside), 2)) /
                   2;
}

// Small white tiles in a row along Z, each under a roof of its own.
class Roofs {
public:
    explicit Roofs(float spacing) : spacing_(spacing) {}

    // Starts a bay, and returns a view of its tile from under the roof.
    Camera open() {
        centre += spacing_ * kZ;
        add(world, quad(centre, 0.01f * kX, -0.01f * kZ), lambert(kWhite));
        return alongRay(centre + kY / 4.0f, -kY);
    }

    void addSlab(float bottom, float top, const scene::Material& material) {
        add(world, box({-3, bottom, -3}, {3, top, 3}), material, movedTo(centre));
    }

    void addSheet(float height, const scene::Material& material) {
        add(world, quad(centre + height * kY, 2.9f * kX, -2.9f * kZ), material);
    }

    Camera openUnderSlab(const scene::Material& material) {
        const Camera probe = open();
        addSlab(0.5f, 0.75f, material);
        return probe;
    }

    Camera openUnderSheet(const scene::Material& material) {
        const Camera probe = open();
        addSheet(0.5f, material);
        return probe;
    }

    scene::World world;
    glm::vec3 centre = kOrigin;

private:
    float spacing_;
};

struct RoofCase {
    std::string name;
    Camera probe;
    glm::dvec3 share;  // of the light that a bare tile would show
    uint32_t bounces = 1;
    double slack = kSmoothLoss;
};

void expectShares(Renderer renderer, const std::vector<RoofCase>& cases) {
    for (const auto& [name, probe, share, bounces, slack] : cases) {
        RenderSettings settings = underSky(kBlack, bounces);
        settings.width = settings.height = 16;
        EXPECT_TRUE(reads(renderer, probe, settings, share, slack)) << name;
    }
}

constexpr double kSunCosine = 0.6;

std::vector<RoofCase> addClearAndFrostedRoofs(Roofs& roofs) {
    const double faces = std::pow(passedByFace(kSunCosine, 1.5), 2);
    scene::Material dispersive = solidGlass(kWhite, 1.5f);
    dispersive.dispersion = 20;
    scene::Material halfMetal = solidGlass(kWhite, 1.5f);
    halfMetal.metallic = 0.5f;
    scene::Material waxy = solidGlass(kWhite, 1.5f);
    waxy.transmission = waxy.diffuseTransmission = 0.5f;
    scene::Material mapped = solidGlass(kWhite, 1.5f, 1);
    mapped.baseColorTexture = addTexture(roofs.world, bitmap(1, 1, {{255, 128, 0, 255}}));
    mapped.transmissionTexture = mapped.metallicRoughnessTexture =
        addTexture(roofs.world, bitmap(1, 1, {{204, 51, 0, 255}}));
    return {
        {"tinted and absorbing",
         roofs.openUnderSlab(absorbing(solidGlass(kRoofTint, 1.5f), kRoofAbsorption)),
         faces * kRoofTint * glm::exp(-kRoofAbsorption * 0.25 / kSunCosine)},
        {"dispersive", roofs.openUnderSlab(dispersive), glm::dvec3(faces)},
        {"half metal", roofs.openUnderSlab(halfMetal), glm::dvec3(faces / 4)},
        {"textured", roofs.openUnderSlab(mapped), faces * 0.64 * glm::dvec3(1, 0.2158605, 0)},
        {"slightly rough", roofs.openUnderSlab(solidGlass(kWhite, 1.5f, 0.45f)), glm::dvec3(faces)},
        {"frosted", roofs.openUnderSlab(solidGlass(kWhite, 1.5f, 0.46f)), kBlack},
        {"waxy", roofs.openUnderSlab(waxy), kBlack},
        {"thin", roofs.openUnderSheet(unreflecting(thinGlass(kRoofTint, 0.25f))), kRoofTint},
        {"thin, and counted once", roofs.openUnderSheet(unreflecting(thinGlass(kRoofTint, 0.25f))),
         kRoofTint, 4},
        {"thin and frosted", roofs.openUnderSheet(thinGlass(kWhite, 0.26f)), kBlack},
    };
}

std::vector<RoofCase> addLayeredRoofs(Roofs& roofs) {
    const scene::Material dark = unreflecting(absorbing(solidGlass(kWhite, 1.5f), kRoofAbsorption));
    const auto left = [](double distance) { return glm::exp(-kRoofAbsorption * distance); };
    std::vector<RoofCase> cases{{"a board in glass", roofs.openUnderSlab(dark), kBlack}};
    roofs.addSheet(0.6f, lambert(kBlack));

    cases.push_back({"touching slabs", roofs.openUnderSlab(dark), left(0.25 / kSunCosine)});
    roofs.addSlab(0.75f, 1.25f, unreflecting(solidGlass(kWhite, 1.33f)));

    roofs.open();
    roofs.addSlab(0, 0.5f, dark);
    cases.push_back(
        {"a block on the tile", alongRay(roofs.centre + kY, -kY), left(0.5 + 0.5 / kSunCosine)});

    for (const bool isOneTooMany : {false, true}) {
        cases.push_back({"64 faces and panes", roofs.open(), glm::dvec3(isOneTooMany ? 0 : 1)});
        for (int i = 32; i < 64; ++i) {
            const float bottom = static_cast<float>(i) / 64;
            roofs.addSlab(bottom, bottom + 1.0f / 128, unreflecting(solidGlass(kWhite, 1.5f)));
        }
        if (isOneTooMany) roofs.addSheet(1.25f, unreflecting(thinGlass(kWhite)));
    }
    return cases;
}

TEST_P(EveryRenderer, TheSunShinesStraightThroughClearGlass) {
    const glm::vec3 sunward(0.8, kSunCosine, 0);
    Roofs roofs(7);
    roofs.world.lights.push_back(sunFrom(sunward, glm::vec3(std::numbers::pi / kSunCosine)));
    std::vector<RoofCase> cases = addClearAndFrostedRoofs(roofs);
    for (const RoofCase& layered : addLayeredRoofs(roofs)) cases.push_back(layered);

    // A view of the sun shows the lobe of the last wall alone. Its peak is D V cos = 1 / (4π a²
    // cos), less the half percent that the lobe loses and is scaled for.
    const scene::Material hazy = unreflecting(thinGlass(kWhite, 0.2f));
    roofs.openUnderSheet(hazy);
    cases.push_back({"the sun's glare", alongRay(roofs.centre + kY / 4.0f, sunward),
                     glm::dvec3(1 / std::pow(2 * 0.04 * kSunCosine, 2)), 1, 0.01});
    roofs.openUnderSheet(hazy);
    roofs.addSheet(0.75f, hazy);
    cases.push_back(
        {"no glare from the first wall", alongRay(roofs.centre + kY / 4.0f, sunward), kBlack});
    expectShares(rendererOf(roofs.world), cases);
}

// Each lamp hangs 2 above its tile, and gives the other tiles a few millionths of that light.
TEST_P(EveryRenderer, LampsShineThroughSlabsAndOutOfBulbs) {
    const scene::Material glass = absorbing(solidGlass(kRoofTint, 1.5f), kRoofAbsorption);
    const auto behind = [](int faces, double distance) {
        return glm::pow(0.96 * glm::sqrt(kRoofTint), glm::dvec3(faces)) *
               glm::exp(-kRoofAbsorption * distance);
    };
    Roofs roofs(200);
    std::vector<RoofCase> cases;
    const auto addCase = [&](const RoofCase& roof,
                             scene::LightKind kind = scene::LightKind::Point) {
        cases.push_back(roof);
        roofs.world.lights.push_back({.kind = kind,
                                      .intensity = glm::vec3(4 * std::numbers::pi),
                                      .position = roofs.centre + 2.0f * kY,
                                      .direction = -kY});
    };
    addCase({"a point lamp", roofs.openUnderSlab(glass), behind(2, 0.25)});
    addCase({"a spot", roofs.openUnderSlab(glass), behind(2, 0.25)}, scene::LightKind::Spot);
    addCase({"a solid bulb", roofs.open(), behind(1, 0.5)});
    roofs.addSlab(1.5f, 2.5f, glass);
    addCase({"a hollow bulb", roofs.open(), behind(2, 0.25)});
    roofs.addSlab(1.5f, 2.5f, glass);
    add(roofs.world, insideOut(box({-1, 1.75, -1}, {1, 2.25, 1})), glass, movedTo(roofs.centre));
    roofs.world.instances.back().material -= 1;
    // Paths cross this slab, and its far face would give them the lamp a second time.
    addCase({"counted once", roofs.openUnderSlab(unreflecting(solidGlass(kWhite, 1.5f, 0.15f))),
             kWhite, 4, kTableError});
    expectShares(rendererOf(roofs.world), cases);
}

// In a room that glows evenly, glass that absorbs nothing changes nothing.
TEST_P(EveryRenderer, AnEmittersLightThroughASlabIsCountedOnce) {
    scene::World world = glowingRoom(0);
    add(world, quad(kOrigin, 0.001f * kX, -0.001f * kZ), lambert(kRoofTint));
    add(world, box({-0.9, 0.02, -0.9}, {0.9, 0.1, 0.9}), solidGlass(kWhite, 1.5f));
    Renderer renderer = rendererOf(world);
    EXPECT_TRUE(
        reads(renderer, alongRay(0.01f * kY, -kY), underSky(kBlack, 3), kRoofTint, kSmoothLoss));
}

}  // namespace
}  // namespace raypool::test
