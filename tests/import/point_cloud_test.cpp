#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <numbers>
#include <random>

#include "import/geometry/spacing.hpp"
#include "import/polygon_samples.hpp"
#include "import/samples.hpp"

namespace raypool::test {
namespace {

importer::Imported loadCloud(const std::string& bytes, std::optional<double> pointSize = {}) {
    const Scratch folder;
    return importer::importScene(folder.write("cloud.ply", bytes), {.pointSize = pointSize});
}

double surfaceOf(const scene::Mesh& mesh) {
    double area = 0;
    const std::vector<glm::vec3>& p = mesh.positions;
    for (const glm::uvec3& t : mesh.triangles)
        area += glm::length(glm::cross(p[t.y] - p[t.x], p[t.z] - p[t.x])) / 2;
    return area;
}

TEST(PointClouds, TheSpacingIgnoresStraysAndRepeats) {
    std::vector<glm::dvec3> grid{{1e6, 0, 0}};
    for (int i = 0; i < 2 * 900; ++i) grid.emplace_back(7, i % 30, i / 30 % 30);
    EXPECT_NEAR(importer::measureSpacing(grid), std::sqrt(2), 1e-9);
    EXPECT_NEAR(importer::measureSpacing({{0, 0, 0}, {0, 3, 4}}), 5, 1e-9);
    EXPECT_EQ(importer::measureSpacing({{1, 2, 3}, {1, 2, 3}}), 0);

    // A disc that reaches the sixth neighbour holds 5.67 points, as a median (of a gamma variable).
    std::mt19937 random(1);
    std::vector<glm::dvec3> scattered(10000);
    for (glm::dvec3& p : scattered) p = 0x1p-32 * glm::dvec3{random(), 0, random()};
    const double expected = std::sqrt(5.67 / (std::numbers::pi * 10000));
    EXPECT_NEAR(importer::measureSpacing(scattered), expected, 0.08 * expected)
        << "five standard errors of 255 samples";
}

TEST(PointClouds, APointIsADiscIfItHasANormalAndElseASphere) {
    const importer::Imported cloud = loadCloud(
        plyOf(3, kPlyNormals + "property ushort red\nproperty ushort green\nproperty ushort blue\n",
              "0 0 0 0 0 0 65535 0 0\n5 0 0 0 2 0 0 65535 0\nnan 0 0 0 0 0 0 0 0\n"),
        2);
    EXPECT_THAT(cloud.warnings, isOneLineWith("1 of the points"));
    EXPECT_EQ(cloud.objects.size(), 1u);
    const scene::Mesh& sphere = *cloud.world.meshes.at(0);
    const scene::Mesh& disc = *cloud.world.meshes.at(1);
    EXPECT_NEAR(surfaceOf(sphere), 4 * std::numbers::pi, 1e-4);
    EXPECT_NEAR(surfaceOf(disc), std::numbers::pi, 1e-4);
    for (const glm::vec3& p : sphere.positions) EXPECT_NEAR(glm::length(p), 1, 0.03);
    for (const glm::vec3& p : disc.positions) EXPECT_EQ(p.y, 0);
    EXPECT_THAT(numbersOf(std::vector{sphere.colors.back(), disc.colors.back()}),
                areNear({1, 0, 0, 1, 0, 1, 0, 1}));
}

TEST(PointClouds, TheirPointsCloseAGridEvenInSurveyCoordinates) {
    std::string rows;
    for (int i = 0; i < 1600; ++i)
        rows += fmt::format("{} {} 0 0 0 1\n", 500000 + i % 40, 5400000 + i / 40);
    const importer::Imported cloud = loadCloud(plyOf(1600, kPlyNormals, rows));
    const double radius = std::sqrt(surfaceOf(*cloud.world.meshes.at(0)) / 1600 / std::numbers::pi);
    EXPECT_NEAR(radius, 0.7 * std::sqrt(2), 1e-4);
}

TEST(PointClouds, GaussianSplatsAreNamedAndShownAsColouredPoints) {
    const importer::Imported splats = loadCloud(splatsPly());
    EXPECT_THAT(splats.ignored, isOneLineWith("Gaussian splats"));
    EXPECT_LT(scene::boundsOf(splats.world.meshes.at(0)).hi.x, 1);
    EXPECT_THAT(numbersOf(std::vector{splats.world.meshes[0]->colors.at(0)}),
                areNear({1, 0.2140411, 0, 1}));
}

}  // namespace
}  // namespace raypool::test
