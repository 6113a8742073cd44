// tests/python/test_labels.py holds the masks to renders, and the files to their formats' readers.
#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>
#include <vector>

#include "labels/diameter.hpp"
#include "labels/masks.hpp"

namespace raypool::labels {
namespace {

TEST(Diameter, IsTheGreatestOfAllDistances) {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    for (const bool isBall : {false, true}) {
        for (const size_t count : {1, 2, 9, 400}) {
            std::vector<glm::vec3> points(count);
            for (glm::vec3& point : points) {
                point = {normal(random), normal(random), normal(random)};
                point = 7.0f + (isBall ? glm::normalize(point) : point * glm::vec3(3, 1, 0.1f));
            }
            double greatest = 0;
            for (const glm::dvec3 a : points) {
                for (const glm::dvec3 b : points)
                    greatest = std::max(greatest, glm::distance(a, b));
            }
            EXPECT_NEAR(diameterOf(points), greatest, 1e-12) << count;
        }
    }
}

TEST(CocoRle, GoesDownTheColumnsAndBeginsOutside) {
    EXPECT_EQ(encodeCocoRle({}, 3, 2), "6");
    EXPECT_EQ(encodeCocoRle({{0, 0, 3}, {0, 1, 3}}, 3, 2), "06");
    // From the foot of the first column to the head of the second: 1 outside, 2 inside, 3 outside.
    EXPECT_EQ(encodeCocoRle({{1, 0, 1}, {0, 1, 1}}, 3, 2), "123");
}

}  // namespace
}  // namespace raypool::labels
