#include "reference/bsdf.hpp"

#include <gtest/gtest.h>

#include <string>

#include "support/chi_square.hpp"
#include "support/statistics.hpp"

namespace raypool::reference {
namespace {

struct NamedFinish {
    std::string name;
    MaterialInputs inputs;
};

void PrintTo(const NamedFinish& named, std::ostream* out) {
    *out << named.name;
}

MaterialInputs solidGlass(double roughness, double relativeIor) {
    return {
        .roughness = roughness, .transmission = 1, .wall = Wall::Solid, .relativeIor = relativeIor};
}

// All are white, so each returns all light. They are rough enough for a grid to integrate.
std::vector<NamedFinish> whiteFinishes() {
    MaterialInputs filmedGlass = solidGlass(0.9, 1.5);
    filmedGlass.iridescence = 1;
    filmedGlass.filmIor = 2;
    filmedGlass.filmNm = 250;
    MaterialInputs brushedGlass = solidGlass(0.6, 1.5);
    brushedGlass.anisotropy = 0.7;
    return {
        {"Lambert", {.specular = 0}},
        {"Metal", {.metallic = 1, .roughness = 0.35}},
        {"RoughMetal", {.metallic = 1}},
        {"Plastic", {.roughness = 0.4, .specular = 0.8, .ior = 2.5}},
        {"Anisotropy", {.metallic = 1, .roughness = 0.4, .anisotropy = 0.8}},
        {"Iridescence", {.metallic = 0.3, .roughness = 0.5, .iridescence = 0.8, .filmIor = 1.9}},
        {"Sheen", {.specular = 0, .sheenColor = Rgb(1), .sheenRoughness = 0.4}},
        {"Clearcoat", {.specular = 0, .clearcoat = 1, .clearcoatRoughness = 0.35}},
        {"DiffuseTransmission", {.specular = 0, .diffuseTransmission = 0.7}},
        {"ThinGlass", {.roughness = 0.45, .transmission = 1}},
        {"IntoGlass", solidGlass(0.6, 1.5)},
        {"OutOfGlass", solidGlass(0.6, 1 / 1.5)},
        {"RoughestOutOfGlass", solidGlass(1, 1 / 1.5)},
        {"FilmedGlass", filmedGlass},
        {"BrushedGlass", brushedGlass},
        {"AllLayers",
         {.metallic = 0.3,
          .roughness = 0.6,
          .transmission = 0.5,
          .wall = Wall::Solid,
          .diffuseTransmission = 0.4,
          .clearcoat = 0.7,
          .clearcoatRoughness = 0.4,
          .sheenColor = Rgb(0.6),
          .sheenRoughness = 0.7,
          .anisotropy = 0.5,
          .iridescence = 0.5}},
    };
}

// The horizon lies along edges of the chi-square test's cells, and the poles are away from peaks.
constexpr Orientation kFacingX{{1, 0, 0}, {1, 0, 0}, {0, 0.6, 0.8}};

glm::dvec3 viewAt(double angle) {
    return {std::cos(angle), std::sin(angle), 0};
}

// The mean of sampled weights, with a new estimate of the albedos for every few.
std::array<test::Estimate, 3> sampledAlbedo(const std::function<Bsdf()>& make, Random& random) {
    constexpr int kGroups = 4000;
    constexpr int kGroupSize = 25;
    std::array<std::vector<double>, 3> means;
    for (int group = 0; group < kGroups; ++group) {
        const Bsdf bsdf = make();
        Rgb sum(0);
        for (int i = 0; i < kGroupSize; ++i) {
            if (const auto l = bsdf.sample(random))
                sum += bsdf.evaluate(*l) / bsdf.pdf(*l) / (1.0 * kGroupSize);
        }
        for (int c = 0; c < 3; ++c) means[c].push_back(sum[c]);
    }
    return {test::estimateMean(means[0]), test::estimateMean(means[1]),
            test::estimateMean(means[2])};
}

// On a grid about the normal of kFacingX. Its spokes are staggered, since refraction ends in a step
// along a ring.
Rgb integratedAlbedo(const Bsdf& bsdf) {
    constexpr int kSteps = 400;
    Rgb sum(0);
    for (int ring = 0; ring < kSteps; ++ring) {
        for (int spoke = 0; spoke < kSteps; ++spoke) {
            const double theta = pi * (ring + std::fmod(spoke * std::numbers::phi, 1)) / kSteps;
            const glm::dvec3 l = onSphere(std::cos(theta), (spoke + 0.5) / kSteps);
            sum += bsdf.evaluate({l.z, l.x, l.y}) * std::sin(theta);
        }
    }
    return sum * 2.0 * square(pi / kSteps);
}

using EveryLobe = testing::TestWithParam<NamedFinish>;
INSTANTIATE_TEST_SUITE_P(Bsdf, EveryLobe, testing::ValuesIn(whiteFinishes()),
                         testing::PrintToStringParamName());

TEST_P(EveryLobe, SamplesFollowTheDensity) {
    Random random(1);
    for (const double angle : {0.0, 0.73, 1.35}) {
        const Bsdf bsdf(GetParam().inputs, kFacingX, viewAt(angle), random);
        EXPECT_GT(
            test::directionPValue(
                100'000, [&] { return bsdf.sample(random).value_or(glm::dvec3(0)); },
                [&](const glm::dvec3& light) { return bsdf.pdf(light); }, {.probesPerSide = 24}),
            test::kSignificance)
            << "at " << angle;
    }
}

// They differ if the sampler misses some of what evaluate() scatters, or misstates its density.
TEST_P(EveryLobe, SampledWeightsAddUpToTheIntegralOfEvaluate) {
    MaterialInputs inputs = GetParam().inputs;
    inputs.baseColor = {0.9, 0.5, 0};
    inputs.specularColor = {0.5, 1, 3};
    inputs.sheenColor *= Rgb(0.2, 1, 0.7);
    Random random(2);
    for (const double angle : {0.4, 1.2}) {
        const Bsdf bsdf(inputs, kFacingX, viewAt(angle), random);
        const auto sampled = sampledAlbedo([&] { return Bsdf(bsdf); }, random);
        const Rgb integrated = integratedAlbedo(bsdf);
        for (int c = 0; c < 3; ++c) {
            EXPECT_NEAR(sampled[c].mean, integrated[c],
                        test::kSigmas * sampled[c].standardError + test::kTableError)
                << "at " << angle;
        }
    }
}

TEST_P(EveryLobe, ReturnsAllLightWhenWhite) {
    Random random(3);
    for (const double angle : {0.0, 0.73, 1.5}) {
        const auto make = [&] { return Bsdf(GetParam().inputs, kFacingX, viewAt(angle), random); };
        for (const test::Estimate& albedo : sampledAlbedo(make, random)) {
            EXPECT_NEAR(albedo.mean, 1, test::kSigmas * albedo.standardError + test::kTableError)
                << "at " << angle;
        }
    }
}

TEST(Bsdf, TheChiSquareTestRevealsAWrongRoughness) {
    Random random(4);
    const Bsdf drawn(solidGlass(0.6, 1.5), kFacingX, viewAt(0.73), random);
    const Bsdf claimed(solidGlass(0.62, 1.5), kFacingX, viewAt(0.73), random);
    EXPECT_LT(test::directionPValue(
                  100'000, [&] { return drawn.sample(random).value_or(glm::dvec3(0)); },
                  [&](const glm::dvec3& light) { return claimed.pdf(light); }),
              test::kSignificance);
}

// evaluate() is in proportion to 1 / E, and its integral is 1 for the true E.
TEST(Bsdf, DividingByGlassesEstimatedAlbedoIsWithinATenthOfAPercent) {
    Random random(5);
    for (const MaterialInputs& glass :
         {solidGlass(1, 1.5), solidGlass(1, 0.67), solidGlass(0.6, 0.67), solidGlass(1, 0.42)}) {
        for (const double angle : {0.0, 0.73, 1.35}) {
            const auto make = [&] { return Bsdf(glass, kFacingX, viewAt(angle), random); };
            const Bsdf one = make();
            const double scale = integratedAlbedo(one).r / one.evaluate(kFacingX.normal).r;
            std::vector<double> albedos(10'000);
            for (double& albedo : albedos) albedo = scale * make().evaluate(kFacingX.normal).r;
            const test::Estimate albedo = test::estimateMean(albedos);
            EXPECT_LT(std::abs(albedo.mean - 1) + 2 * albedo.standardError, 0.001)
                << "roughness " << glass.roughness << ", e " << glass.relativeIor << " at "
                << angle;
        }
    }
}

}  // namespace
}  // namespace raypool::reference
