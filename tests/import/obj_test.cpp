#include <cmath>
#include <glm/geometric.hpp>

#include "core/limits.hpp"
#include "import/samples.hpp"

namespace raypool::test {
namespace {

const std::string kQuadVertices = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

importer::Imported loadObj(const std::string& text) {
    return importer::importScene(Scratch().write("Scene.OBJ", text));
}

// One face through these points of the plane z = 0.
std::string polygonOf(const std::vector<glm::vec2>& points) {
    std::string vertices;
    std::string face = "f";
    for (size_t i = 0; i < points.size(); ++i) {
        vertices += "v " + std::to_string(points[i].x) + " " + std::to_string(points[i].y) + " 0\n";
        face += " " + std::to_string(i + 1);
    }
    return vertices + face + "\n";
}

// A row of teeth on a bar: 2 * teeth + 3 corners, and an area of 4 * teeth.
std::vector<glm::vec2> saw(int teeth) {
    std::vector<glm::vec2> points{{0, 0}, {2 * teeth, 0}};
    for (int x = 2 * teeth; x >= 0; --x) points.emplace_back(x, x % 2 == 0 ? 1 : 3);
    return points;
}

TEST(Obj, EverySpellingGivesTheSameQuad) {
    for (const std::string& text : std::vector<std::string>{
             kQuadVertices + "f 1 2 3 4\n",
             kQuadVertices + "f 1 2 3\nf 1 3 4",
             "\xEF\xBB\xBF" + kQuadVertices + "f 1 2 3 4\n",
             "v 0 0 0\r\nv 1 0 0\r\n\r\nv 1 1 0\r\nv 0 1 0\r\nf 1 2 \\\r\n 3 4\r\n",
             "v 0 0 0\rv 1 0 0\rv 1 1 0\rv 0 1 0\rf 1 2 3 4\r",
             "# caf\xE9, C:\\models\\\n" + kQuadVertices + "f 1 2 3 4 # 5 6\n#f 1 2 3\n",
             "\tv  0\t0 0 \n v 1 0 0#one\nv 1 \\\n1 0\nv 0 1 0\nf\t1  2\\\n3 4  \n",
             "v -0 .0 0.\nv +1 0e0 0\nv 1.0E+00 .1e1 0 1\nv 0,0 1,000 0,0\nf 1 2 3 +4\n",
             "v 9 9 9\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf -3 -2 -1\nv 0 1 0\nf -4 -2 -1\n",
             "f 1 2 3 4\n" + kQuadVertices,
             kQuadVertices + "f 1/0/0 2/0/0 3//0 4/-1/-1\n",
             kQuadVertices + "f 1// 2// 3// 4//",
             kQuadVertices + "g\ns off\nf 1 2 3 4\n" + std::string(3, '\0'),
         }) {
        const importer::Imported imported = loadObj(text);
        EXPECT_THAT(placedTriangles(imported), areNear(kQuadTriangles)) << text;
        EXPECT_TRUE(imported.warnings.empty() && imported.ignored.empty()) << text;
    }
}

TEST(Obj, CornersPickTheirUvsAndNormals) {
    const scene::Mesh mesh = *loadObj(kQuadVertices +
                                      "vt 0.25 0.75 0\nvt 0.5\nvn 0 0 2\nvn 1 0 0\n"
                                      "f 1/2/1 2/1/2 3/-1/-2\n")
                                  .world.meshes.at(0);
    EXPECT_THAT(numbersOf(mesh.uvs[0]), areNear({0.5, 1, 0.25, 0.25, 0.5, 1}));
    EXPECT_THAT(numbersOf(mesh.normals), areNear({0, 0, 1, 1, 0, 0, 0, 0, 1}));
}

TEST(Obj, PolygonsAreCoveredExactlyOnce) {
    const std::vector<std::pair<std::vector<glm::vec2>, float>> polygons{
        {{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4},
        {{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 2}}, 4},
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},
        {saw(200), 800},  // more corners than a byte counts
    };
    for (const auto& [points, expectedArea] : polygons) {
        const scene::Mesh mesh = *loadObj(polygonOf(points)).world.meshes.at(0);
        EXPECT_EQ(mesh.triangles.size(), points.size() - 2);
        float area = 0;
        for (const glm::uvec3& t : mesh.triangles) {
            const glm::vec3 a = mesh.positions[t.x];
            const float twice = glm::cross(mesh.positions[t.y] - a, mesh.positions[t.z] - a).z;
            EXPECT_GE(twice, 0);
            area += twice / 2;
        }
        EXPECT_EQ(area, expectedArea);
    }
    expectRefusal(Scratch().write("a.obj", polygonOf(saw(limits::kConcaveCorners / 2))),
                  "the limit is 16384");
}

TEST(Obj, OnlyFacesOfOneSmoothingGroupShareNormals) {
    const auto firstNormal = [](const std::string& faces) {
        const auto mesh =
            *loadObj("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n" + faces).world.meshes.at(0);
        return mesh.normals.empty() ? Numbers{} : numbersOf(std::vector{mesh.normals[0]});
    };
    const float diagonal = std::sqrt(0.5f);
    EXPECT_THAT(firstNormal("s 1\nf 1 2 3\nf 1 3 4\n"), areNear({diagonal, 0, diagonal}));
    EXPECT_THAT(firstNormal("s 1\nf 1 2 3\ns 2\nf 1 3 4\n"), areNear({0, 0, 1}));
    EXPECT_EQ(firstNormal("f 1 2 3\nf 1 3 4\n"), Numbers{});
}

TEST(Obj, EachSideOfDoubledFacesHasTheNormalsOfOne) {
    const std::string corner = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns 1\n";
    const float diagonal = std::sqrt(0.5f);
    for (const char* faces :
         {"f 1 2 3\nf 1 3 4\nf 3 2 1\nf 4 3 1\n", "f 1 2 3\nf 3 2 1\nf 1 3 4\nf 4 3 1\n",
          "f 1 2 3\nf 1 3 4\nf 4 3 1\n"}) {
        const importer::Imported imported = loadObj(corner + faces);
        const scene::Mesh& mesh = *imported.world.meshes.at(0);
        EXPECT_THAT(numbersOf(std::vector{mesh.normals.at(mesh.triangles[0].x)}),
                    areNear({diagonal, 0, diagonal}));
        const glm::vec3 back = mesh.normals.at(mesh.triangles.back().z);
        EXPECT_LE(back.x, -0.7f) << faces;
        EXPECT_THAT(imported.corrections, isOneLineWith("doubled faces"));
    }
    const std::string tetrahedron = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    EXPECT_THAT(loadObj(corner + tetrahedron).corrections, testing::IsEmpty());
}

TEST(Obj, SurveyCoordinatesKeepTheirMillimetres) {
    const importer::Imported imported = loadObj(
        "v 0 0 0\nv 500000.001 300 5400000.002\nv 500000.013 300 5400000.002\n"
        "v 500000.001 300.01 5400000.017\nf 2 3 4\n");
    const scene::World& world = imported.world;
    const glm::dvec4 last =
        world.instances.at(0).worldFromObject * glm::dvec4(world.meshes.at(0)->positions.at(2), 1);
    EXPECT_LT(glm::distance(last, glm::dvec4(500000.001, 300.01, 5400000.017, 1)), 1e-8);
    EXPECT_THAT(imported.corrections, isOneLineWith("survey"));
    EXPECT_THAT(loadObj("v 9.1 0 0\nv 10.1 0 0\nv 9.1 1 0\nf 1 2 3\n").corrections,
                testing::IsEmpty());
}

TEST(Obj, VertexColoursAreSrgbInEitherRange) {
    for (const char* first : {"v 0 0 0 1 0.50196078 0\n", "v 0 0 0 255 128 0\n"}) {
        const scene::World world =
            loadObj(first + std::string("v 1 0 0 0 0 0\nv 1 1 0 0 0 0\nf 1 2 3\n")).world;
        EXPECT_THAT(numbersOf(std::vector{world.meshes.at(0)->colors.at(0)}),
                    areNear({1, 0.2158605, 0, 1}));
        EXPECT_EQ(world.materials.at(0).baseColor, glm::vec4(1));
    }
}

TEST(Obj, WhatIsLeftOutIsReported) {
    const std::string quad = kQuadVertices + "f 1 2 3 4\n";
    for (const auto& [extra, words] :
         Edits{{"l 1 2\n", "lines"}, {"curv 0 1 1 2\n", "free-form"}}) {
        EXPECT_THAT(loadObj(quad + extra).ignored, isOneLineWith(words));
    }
    for (const auto& [extra, words] : Edits{{"f 1 2\n", "fewer than three corners"},
                                            {"v nan 0 0\nf 1 2 5\n", "NaN or infinite"},
                                            {"v -1.#IND00 0 0\nf 1 2 5\n", "NaN or infinite"},
                                            {"mtllib gone.mtl\n", "\"gone.mtl\" is left out"}}) {
        const importer::Imported imported = loadObj(quad + extra);
        EXPECT_THAT(imported.warnings, isOneLineWith(words));
        EXPECT_EQ(placedTriangles(imported), kQuadTriangles);
    }
}

}  // namespace
}  // namespace raypool::test
