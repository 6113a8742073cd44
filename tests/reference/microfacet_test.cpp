#include "reference/microfacet.hpp"

#include <gtest/gtest.h>

#include "reference/random.hpp"
#include "reference/vectors.hpp"

namespace raypool::reference {
namespace {

// The defining integrals, by other variables than the table's: half vectors in even steps of
// log tan θ and of φ, with D written out.
LobeAlbedo bruteForceAlbedo(double nv, double alpha) {
    constexpr int kRings = 1000;
    constexpr int kSpokes = 200;
    constexpr double kLogReach = 10;  // on each side of log alpha
    const double sinView = std::sqrt(1 - nv * nv);
    LobeAlbedo sum;
    for (int ring = 0; ring < kRings; ++ring) {
        const double theta =
            std::atan(alpha * std::exp(kLogReach * ((2.0 * ring + 1) / kRings - 1)));
        const double nh = std::cos(theta);
        const double sinHalf = std::sin(theta);
        const double dh = sinHalf * (sinHalf * nh * 2 * kLogReach / kRings) * (2 * pi / kSpokes);
        for (int spoke = 0; spoke < kSpokes; ++spoke) {
            const double vh = nv * nh + sinView * sinHalf * std::cos(pi * (spoke + 0.5) / kSpokes);
            const double nl = 2 * vh * nh - nv;
            if (nl <= 0) continue;
            const double term =
                ggxDistribution(nh, alpha) * smithVisibility(nv, nl, alpha) * nl * 4 * vh * dh;
            sum.a += (1 - schlickWeight(vh)) * term;
            sum.b += schlickWeight(vh) * term;
        }
    }
    return sum;
}

void expectTableIsAccurate(double nv, double alpha) {
    SCOPED_TRACE(testing::Message() << "n·v " << nv << ", alpha " << alpha);
    const LobeAlbedo truth = bruteForceAlbedo(nv, alpha);
    const LobeAlbedo table = lobeAlbedo(nv, alpha);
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
    for (int i = 0; i < 150; ++i) {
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
        const LobeAlbedo lobe = lobeAlbedo(nv, 1);
        EXPECT_NEAR((lobe.a + lobe.b) / (1 - nv * std::log(1 + 1 / nv)), 1, 0.001);
    }
}

}  // namespace
}  // namespace raypool::reference
