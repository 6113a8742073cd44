#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "render/oracle.hpp"
#include "scene/placed.hpp"
#include "scene/ranks.hpp"

namespace raypool::test {
namespace {

// The nearest hit's distance and id, and how far inside its triangle the closest call was.
struct Truth {
    double distance = 0;
    uint32_t id = 0;
    double margin = 1;
};

Truth bruteForce(const std::vector<scene::Corners>& triangles, const Question& ray) {
    Truth truth;
    const glm::dvec3 direction(ray.given);
    for (uint32_t id = 0; id < triangles.size(); ++id) {
        const glm::dvec3 a = triangles[id][0] - glm::dvec3(ray.context);
        const glm::dvec3 b = triangles[id][1] - glm::dvec3(ray.context);
        const glm::dvec3 c = triangles[id][2] - glm::dvec3(ray.context);
        const glm::dvec3 edges =
            direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
        const double sum = edges.x + edges.y + edges.z;
        const double inside = std::min({edges.x / sum, edges.y / sum, edges.z / sum});
        const double distance = glm::dot(a, glm::cross(b, c)) / sum;
        if (!(distance > 0)) continue;
        truth.margin = std::min(truth.margin, std::abs(inside));
        if (inside >= 0 && (truth.distance == 0 || distance < truth.distance))
            truth = {distance, id, truth.margin};
    }
    return truth;
}

TEST(Traversal, FindsWhatBruteForceDoesWithMeshesCopiedOrShared) {
    Dice dice;
    scene::Mesh soup;
    for (uint32_t i = 0; i < 300; ++i) {
        const glm::vec3 centre = dice(-1, 1);
        const float size = i % 20 == 0 ? 1.5f : 0.15f;
        for (int corner = 0; corner < 3; ++corner)
            soup.positions.push_back(centre + dice(-size, size));
        soup.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    scene::World world;
    add(world, box(glm::vec3(-1), glm::vec3(0.25f)), lambert(glm::vec3(1)));
    const uint32_t mesh = add(world, soup, lambert(glm::vec3(1)));
    for (const double stretch : {-1.0, 0.5, 2.0}) {
        const glm::dmat4 turn = glm::rotate(glm::translate(glm::dmat4(1.0), glm::dvec3(dice())),
                                            stretch, glm::dvec3(dice()));
        addCopy(world, mesh, glm::scale(turn, glm::dvec3(stretch, 1, 0.7)));
    }
    std::vector<scene::Corners> triangles;
    const std::vector<uint32_t> ranks = scene::ranksBySize(world);
    for (uint32_t rank = 0; rank < ranks.size(); ++rank) {
        const auto& instance = world.instances[std::ranges::find(ranks, rank) - ranks.begin()];
        scene::forEachPlacedTriangle(world, instance,
                                     [&](const auto& corners) { triangles.push_back(corners); });
    }

    std::vector<Question> rays;
    std::vector<Truth> truths;
    for (int i = 0; i < 3000; ++i) {
        Question& ray = rays.emplace_back(
            Question{.given = glm::normalize(dice(-1, 1)), .context = dice(-2, 2)});
        if (i % 2 == 0) {
            // Along an axis, with zeros of both signs, and often within a face of the box.
            ray.given = 0.0f * dice(-1, 1);
            ray.given[i % 3] = i % 4 == 0 ? 1 : -1;
            if (i % 5 == 0) ray.context[(i + 1) % 3] = 0.25f;
        }
        truths.push_back(bruteForce(triangles, ray));
    }
    for (const uint64_t mostCopied : {pack::kMostCopiedTriangles, uint64_t{0}}) {
        const std::vector<glm::vec4> hits =
            Oracle(world, {}, mostCopied).ask(interop::kAskHit, rays);
        int compared = 0;
        for (size_t i = 0; i < rays.size(); ++i) {
            // Rounding may decide a ray at an edge either way, but an exact tie belongs to the
            // triangle.
            if (truths[i].margin > 0 && truths[i].margin < 1e-4) continue;
            compared += truths[i].distance > 0;
            ASSERT_NEAR(hits[i].x, truths[i].distance, 1e-4) << "ray " << i << " of " << mostCopied;
            ASSERT_EQ(hits[i].y, truths[i].id) << "ray " << i << " of " << mostCopied;
        }
        EXPECT_GT(compared, 1000);
    }
}

}  // namespace
}  // namespace raypool::test
