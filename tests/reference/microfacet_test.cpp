#include "reference/microfacet.hpp"

#include <gtest/gtest.h>

#include "reference/random.hpp"
#include "reference/sheen.hpp"
#include "reference/thin_film.hpp"
#include "reference/vectors.hpp"
#include "support/statistics.hpp"

namespace raypool::reference {
namespace {

// The defining integrals, by other variables than the renderer's: half vectors in even steps of
// log tan θ and of φ.
LobeAlbedo bruteForceAlbedo(const Ggx& ggx, const glm::dvec3& v, int spokes) {
    constexpr int kRings = 1000;
    constexpr double kLogReach = 10;  // on each side of log alpha
    LobeAlbedo sum;
    for (int spoke = 0; spoke < spokes; ++spoke) {
        const glm::dvec3 outward = onSphere(0, (spoke + 0.5) / spokes);
        for (int ring = 0; ring < kRings; ++ring) {
            const double slope = ggx.alphaY * std::exp(kLogReach * ((2.0 * ring + 1) / kRings - 1));
            const glm::dvec3 h = glm::normalize(slope * outward + glm::dvec3(0, 0, 1));
            const glm::dvec3 l = glm::reflect(-v, h);
            if (l.z <= 0) break;
            const double dh = square(slope * h.z) * h.z * 2 * kLogReach / kRings * 2 * pi / spokes;
            const double vh = glm::dot(v, h);
            const double term = ggx.distribution(h) * ggx.visibility(v, l) * l.z * 4 * vh * dh;
            sum.a += (1 - schlickWeight(vh)) * term;
            sum.b += schlickWeight(vh) * term;
        }
    }
    return sum;
}

LobeAlbedo tableAlbedo(double nv, double alpha) {
    Random unused(0);
    return lobeAlbedo({alpha, alpha}, onSphere(nv, 0), unused);
}

void expectTableIsAccurate(double nv, double alpha) {
    SCOPED_TRACE(testing::Message() << "n·v " << nv << ", alpha " << alpha);
    const LobeAlbedo truth = bruteForceAlbedo({alpha, alpha}, onSphere(nv, 0), 400);
    const LobeAlbedo table = tableAlbedo(nv, alpha);
    EXPECT_LT(std::abs(table.a - truth.a) + std::abs(table.b - truth.b),
              0.001 * (truth.a + truth.b));
}

TEST(LobeAlbedo, IsWithinATenthOfAPercentAtTheTablesEdges) {
    for (const double alpha : {kLeastAlpha, 0.03, 1.0}) {
        for (const double nv : {1e-7, 1e-4, 0.02, 0.99, 1.0}) expectTableIsAccurate(nv, alpha);
    }
}

TEST(LobeAlbedo, IsWithinATenthOfAPercentBetweenItsNodes) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        const double nv = std::pow(random.uniform(), 3);
        expectTableIsAccurate(nv, std::pow(kLeastAlpha, random.uniform()));
    }
}

TEST(LobeAlbedo, IsWithinATenthOfAPercentInTheDipOfSmoothLobes) {
    Random random(2);
    for (int i = 0; i < 50; ++i) {
        const double alpha = kLeastAlpha * (1 + 2 * random.uniform());
        expectTableIsAccurate(3 * alpha * random.uniform(), alpha);
    }
}

// At alpha = 1, D = 1 / π and V = 1 / 2 (n·v + n·l), which integrate in closed form.
TEST(LobeAlbedo, MatchesTheClosedFormOfTheRoughestLobe) {
    for (const double nv : {0.01, 0.3, 1.0}) {
        const LobeAlbedo lobe = tableAlbedo(nv, 1);
        EXPECT_NEAR((lobe.a + lobe.b) / (1 - nv * std::log(1 + 1 / nv)), 1, 0.001);
    }
}

// The material divides by a + b, so the estimate's noise turns into a bias.
TEST(LobeAlbedo, DividingByAnAnisotropicEstimateIsWithinATenthOfAPercent) {
    Random random(3);
    for (const Ggx ggx : {Ggx{1, 0.05}, {1, 0.9}, {0.5, 0.2}, {0.05, 0.01}, {0.015, 0.005}}) {
        for (const glm::dvec3& v : {onSphere(1, 0), onSphere(0.5, 0.1), onSphere(0.1, 0.23)}) {
            SCOPED_TRACE(testing::Message() << ggx.alphaX << " by " << ggx.alphaY << ", " << v.z);
            const LobeAlbedo truth = bruteForceAlbedo(ggx, v, 1000);
            std::vector<double> ratios;
            double grazingShare = 0;
            for (int i = 0; i < 20'000; ++i) {
                const auto [a, b] = lobeAlbedo(ggx, v, random);
                ratios.push_back((truth.a + truth.b) / (a + b));
                grazingShare += b / (a + b) / 20'000;
            }
            const test::Estimate ratio = test::estimateMean(ratios);
            EXPECT_LT(std::abs(ratio.mean - 1) + 2 * ratio.standardError, 0.001);
            EXPECT_NEAR(grazingShare, truth.b / (truth.a + truth.b), 0.001);
        }
    }
}

TEST(SheenAlbedo, IsWithinAThousandthOfItsIntegral) {
    constexpr int kSteps = 300;
    for (const double roughness : {0.0, 0.13, 0.37, 1.0}) {
        for (const double nv : {0.002, 0.03, 0.2, 0.61, 1.0}) {
            double truth = 0;
            for (int ring = 0; ring < kSteps; ++ring) {
                const double root = (ring + 0.5) / kSteps;  // of the height
                for (int spoke = 0; spoke < kSteps; ++spoke) {
                    const glm::dvec3 l = onSphere(root * root, (spoke + 0.5) / kSteps / 2);
                    truth += sheenLobe(roughness, onSphere(nv, 0), l) * l.z * 4 * pi * root;
                }
            }
            truth /= kSteps * kSteps;
            EXPECT_NEAR(sheenLobeAlbedo(roughness, nv), truth, 0.001 * std::max(truth, 1.0))
                << "roughness " << roughness << ", n·v " << nv;
        }
    }
}

// A film whose index is the root of its base's cancels green light when it is a quarter of a wave
// thick, and is as if absent at half a wave. Fringes fade in a thick one.
TEST(ThinFilm, ActsAsALensCoatingDoes) {
    const double ior = std::sqrt(1.5);
    const auto at = [&](double nm) { return filmReflectance(Rgb(0.04), ior, nm, 1); };
    EXPECT_LT(at(540 / ior / 4).g, 0.001);
    EXPECT_NEAR(at(540 / ior / 2).g, 0.04, 0.002);
    const double face = square((ior - 1) / (ior + 1));
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(at(1e5)[c], 2 * face / (1 + face), 1e-9);
}

}  // namespace
}  // namespace raypool::reference
