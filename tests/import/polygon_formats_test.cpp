// PLY, STL and OFF.
#include <functional>
#include <glm/geometric.hpp>

#include "import/polygon_samples.hpp"
#include "import/samples.hpp"

namespace raypool::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::endian kBig = std::endian::big;
constexpr std::endian kLittle = std::endian::little;

std::string withAll(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

class PolygonFormats : public testing::Test {
protected:
    importer::Imported load(const std::string& name, const std::string& bytes,
                            const importer::Options& options = {}) const {
        return importer::importScene(folder.write(name, bytes), options);
    }

    // The linear colour at the first corner of each triangle.
    static Numbers faceColorsOf(const importer::Imported& imported) {
        const scene::Mesh& mesh = *imported.world.meshes.at(0);
        std::vector<glm::vec3> colors;
        colors.reserve(mesh.triangles.size());
        for (const glm::uvec3& triangle : mesh.triangles)
            colors.emplace_back(mesh.colors.at(triangle.x));
        return numbersOf(colors);
    }

    const Edits texts{{"a.ply", textPly()}, {"a.stl", textStl()}, {"a.off", textOff()}};
    const Edits binaries{{"a.PLY", binaryPly(kLittle)},
                         {"a.ply", binaryPly(kBig)},
                         {"a.STL", binaryStl()},
                         {"a.off", binaryOff()}};
    Scratch folder;
};

TEST_F(PolygonFormats, EachFormGivesTheSameQuad) {
    for (const Edits& files : {texts, binaries}) {
        for (const auto& [name, bytes] : files) {
            SCOPED_TRACE(bytes);
            const importer::Imported quad = load(name, bytes);
            EXPECT_EQ(placedTriangles(quad), kQuadTriangles);
            EXPECT_THAT(quad.warnings, IsEmpty());
            EXPECT_THAT(quad.ignored, IsEmpty());
            const bool isStl = quad.format == "STL";
            EXPECT_EQ(quad.world.materials.at(0).baseColor.r, isStl ? 0.8f : 1.0f);
            EXPECT_THAT(numbersOf(quad.world.meshes[0]->colors),
                        areNear(isStl ? Numbers{}
                                      : Numbers{1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1}));
        }
    }
}

TEST_F(PolygonFormats, TextMayBeSavedInAnyUsualWay) {
    for (const auto& [name, text] : texts) {
        const auto replaced = std::bind_front(withAll, text);
        for (const std::string& saved :
             {replaced("\n", "\r\n"), replaced("\n", "\r"), replaced("\n", " \n\n"),
              replaced(" ", "\t "), replaced("1 1 0", "1,0 +1.0 -0"), "\xEF\xBB\xBF" + text,
              text.substr(0, text.size() - 1), text + std::string(9, '\0')}) {
            const importer::Imported quad = load(name, saved);
            EXPECT_EQ(placedTriangles(quad), kQuadTriangles) << saved;
            EXPECT_THAT(quad.warnings, IsEmpty()) << saved;
        }
        std::string wide;
        for (const char letter : text) wide += {letter, '\0'};
        expectRefusal(folder.write(name, wide), "UTF-16");
        expectRefusal(folder.write(name, "\xFF\xFE" + wide), "UTF-16");
        expectRefusal(folder.write(name, "<!DOCTYPE html>"), "an HTML page");
        expectRefusal(folder.write(name, "PK\x03\x04"), "a ZIP archive");
    }
}

TEST_F(PolygonFormats, ABinaryPlyMayBeginWithTheByteOfALineEnding) {
    const auto x = std::bit_cast<float>(0x3F80000Au);
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        const std::string header = withAll(plyOf(1, "", ""), "\n", end);
        const std::string binary =
            withAll(withAll(header, "ascii", "binary_little_endian"), "double", "float");
        const scene::World world =
            load("a.ply", binary + packed(kLittle, x, 2.0f, 3.0f), {.pointSize = 1}).world;
        const Bounds box = scene::boundsOf(world.meshes.at(0));
        const glm::vec3 origin(world.instances.at(0).worldFromObject[3]);
        EXPECT_THAT(numbersOf(std::vector{origin + (box.lo + box.hi) / 2.0f}), areNear({x, 2, 3}));
    }
}

TEST_F(PolygonFormats, ABinaryFileCutAnywhereIsCutShort) {
    for (const auto& [name, whole] : binaries) {
        const size_t body =
            name == "a.STL" ? 84 : whole.rfind(name == "a.off" ? "BINARY\n" : "header\n") + 7;
        for (size_t size = body; size < whole.size(); ++size)
            expectRefusal(folder.write(name, whole.substr(0, size)), "cut short");
    }
    expectRefusal(folder.write("a.ply", textPly().substr(0, 60)), "cut short");
    expectRefusal(folder.write("a.ply", textPly().substr(0, textPly().size() - 10)),
                  "cut short, at \"face\" 1 of 1");
    expectRefusal(folder.write("a.off", textOff().substr(0, textOff().size() - 10)),
                  "cut short after 0 of its 1 faces");
    expectRefusal(folder.write("a.stl", textStl().substr(0, textStl().find("endloop"))),
                  "cut short");
    EXPECT_THAT(load("a.stl", textStl().substr(0, textStl().find("endsolid"))).warnings,
                isOneLineWith("may be cut short"));
}

TEST_F(PolygonFormats, FaultsAreRefusedAtTheirPlace) {
    const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
    for (const auto& [name, bytes, words] : std::vector<std::array<std::string, 3>>{
             {"a.ply", plyOf(4, faces, kQuadRows + "3 0 1 4\n"),
              "face 0 uses vertex 4, but the file has 4"},
             {"a.ply", plyOf(1, "", "1 2 3 4\n"), "line 8: the numbers do not match"},
             {"a.ply", plyOf(1, "", "1 x 3\n"), "line 8: \"x\" is not a number"},
             {"a.ply", plyOf(1, "property half w\n", ""), "line 7: \"half\" is not a type"},
             {"a.ply",
              "ply\nformat ascii 1.0\nelement vertex 1\nproperty uint "
              "packed_position\nend_header\n1\n",
              "compressed file of Gaussian splats"},
             {"a.off", "OFF\n1 1 0\n0 0 0\n3 0 0 -1\n", "uses vertex -1"},
             {"a.off", "OFF\n1 1 0\n0 0\n", "line 3: the vertex has 2 of its 3 numbers"},
             {"a.off", "nOFF\n2\n1 0 0\n0 0\n", "2 dimensions"},
             {"a.stl", "solid\nfacet\nvertex 0 0\n", "line 3: a vertex lacks a number"},
             {"a.stl", "v 0 0 0\n", "begins with \"solid\""}}) {
        expectRefusal(folder.write(name, bytes), words);
    }
}

// The files are sparse, so reading one would take all memory.
TEST_F(PolygonFormats, CountsPastALimitAreRefusedFromTheHeader) {
    constexpr uint32_t kTooMany = limits::kTriangles + 1;
    const std::string count = std::to_string(kTooMany);
    for (const auto& [name, start, words] : std::vector<std::array<std::string, 3>>{
             {"a.ply", plyOf(3, "element face " + count + "\n", ""),
              "limit of 134217728 triangles"},
             {"a.ply", plyOf(limits::kPoints + 1, "", ""), "points; the limit is 33554432"},
             {"a.off", "OFF\n3 " + count + " 0\n0 0 0\n", "limit of 134217728 triangles"},
             {"a.stl", std::string(80, ' ') + packed(kLittle, kTooMany),
              "limit of 134217728 triangles"}}) {
        const std::filesystem::path path = folder.write(name, start);
        resize_file(path, 84 + uint64_t{50} * kTooMany);
        expectRefusal(path, words);
    }
}

TEST_F(PolygonFormats, AnOffsHeaderSaysWhatItsVerticesHave) {
    const std::string quad = kQuadRows + "4 0 1 2 3\n";
    for (const std::string& text :
         {"OFF4 1 0\n" + quad, "OFF 4 1\n" + quad, "4 1 0\n" + quad, "nOFF\n3\n4 1 0\n" + quad,
          std::string("4OFF\n4 1 0\n0 0 0 1\n2 0 0 2\n3 3 0 3\n0 1 0 1\n4 0 1 2 3\n")}) {
        EXPECT_EQ(placedTriangles(load("a.off", text)), kQuadTriangles) << text;
    }
    const std::string more = " 0 2 0 0.5 1 0 1 0.5 0.25\n";
    const importer::Imported full = load(
        "a.off", "STCNOFF\n3 1 0\n0 0 0" + more + "1 0 0" + more + "0 1 0" + more + "3 0 1 2\n");
    const scene::Mesh& mesh = *full.world.meshes.at(0);
    EXPECT_EQ(mesh.normals.at(0), glm::vec3(0, 1, 0));
    EXPECT_EQ(mesh.uvs[0].at(0), glm::vec2(0.5, 0.75));
    EXPECT_THAT(faceColorsOf(full), areNear({0.2140411, 1, 0}));
    const std::string meshLabs = " 0 255 0 255 0 0 6\n";
    EXPECT_THAT(faceColorsOf(load("a.off", "NCOFF\n3 1 0\n0 0 0" + meshLabs + "1 0 0" + meshLabs +
                                               "0 1 0" + meshLabs + "3 0 1 2\n")),
                areNear({0, 1, 0}));
    EXPECT_THAT(
        faceColorsOf(load("a.off", "OFF\n4 2 0\n" + kQuadRows + "3 0 1 2\n3 0 2 3 0 255 0\n")),
        areNear({0.8, 0.8, 0.8, 0, 1, 0}));
}

TEST_F(PolygonFormats, AnStlHasColoursInEitherConventionAndAnObjectForEachSolid) {
    const auto colors = [&](const std::string& header, uint16_t first, uint16_t second) {
        return faceColorsOf(load("a.stl", binaryStl(header, first, second)));
    };
    const std::string magics("STLB COLOR=\0\xFF\0\xFF", 15);
    EXPECT_THAT(colors("VisCAM", 0x801F, 0), areNear({0, 0, 1, 0.8, 0.8, 0.8}));
    EXPECT_THAT(colors(magics, 0x001F, 0x8000), areNear({1, 0, 0, 0, 1, 0}));
    EXPECT_THAT(colors(magics, 0, 0), areNear({0, 1, 0, 0, 1, 0}));
    EXPECT_THAT(colors(magics, 0x801F, 0xFC00), areNear({1, 0, 0, 0, 0, 1})) << "as MeshLab writes";

    const importer::Imported solids = load("part.stl", textStl());
    ASSERT_EQ(solids.objects.size(), 2u);
    EXPECT_EQ(solids.objects[0].name, "lower half");
    EXPECT_EQ(solids.objects[1].name, "part");
    EXPECT_EQ(solids.world.instances.at(1).object, 1u);
    EXPECT_EQ(placedTriangles(load("a.stl", binaryStl().replace(80, 1, 1, '\0'))), kQuadTriangles)
        << "a count of 0";
}

TEST_F(PolygonFormats, APlyHasStripsConcaveFacesAndSurveyCoordinates) {
    const importer::Imported strips = load("a.ply", stripsPly());
    EXPECT_EQ(placedTriangles(strips),
              (Numbers{1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0}));
    EXPECT_THAT(strips.ignored, isOneLineWith("edge"));

    // A dart of area 1 mm², whose fan from its first corner would cover 3.
    const importer::Imported dart =
        load("a.ply", plyOf(4, "element face 1\nproperty list uchar uint vertex_index\n",
                            "500000 5400000 0\n500000.001 5400000.001 0\n500000.002 5400000 "
                            "0\n500000.001 5400000.002 0\n4 0 1 2 3\n"));
    const scene::Mesh& mesh = *dart.world.meshes.at(0);
    for (const glm::uvec3& t : mesh.triangles) {
        const std::vector<glm::vec3>& p = mesh.positions;
        EXPECT_NEAR(glm::cross(p[t.y] - p[t.x], p[t.z] - p[t.x]).z / 2, 0.5e-6, 1e-11);
    }
    EXPECT_NEAR(dart.world.instances[0].worldFromObject[3].y + mesh.positions[1].y, 5400000.001,
                1e-8);
}

TEST_F(PolygonFormats, APlysTexturesReplaceItsColoursAndAreConfined) {
    folder.write("a.png", pngOf({1, 2, 3, 255}));
    const importer::Imported half = load("scan.ply", meshLabPly());
    EXPECT_THAT(half.warnings, isOneLineWith("b 2.png"));
    EXPECT_THAT(half.world.meshes.at(0)->colors, IsEmpty());
    EXPECT_THAT(numbersOf(std::vector{half.world.meshes.at(1)->colors.at(0)}),
                areNear({1, 0, 0, 1}));

    create_directory(folder / "maps");
    folder.write("maps/B 2.png", pngOf({4, 5, 6, 255}));
    const importer::Imported scan = load("scan.ply", meshLabPly());
    const auto redOf = [](const scene::World& world, size_t part) {
        return world.bitmaps
            .at(world.materials.at(world.instances.at(part).material)
                    .baseColorTexture.value()
                    .bitmap)
            ->rgba[0];
    };
    EXPECT_THAT((std::array{redOf(scan.world, 0), redOf(scan.world, 1)}), ElementsAre(1, 4));
    EXPECT_EQ(numbersOf(scan.world.meshes[0]->uvs[0]), (Numbers{0.5, 0.75, 1, 0, 0, 0}));
    EXPECT_EQ(scan.sideFiles.size(), 2u);
    EXPECT_EQ(scan.objects.size(), 1u);
    EXPECT_THAT(load("scan.ply", meshLabPly(), {.textures = false}).world.bitmaps, IsEmpty());

    const importer::Imported artec = load("scan.ply", artecPly());
    EXPECT_EQ(redOf(artec.world, 0), 1);
    EXPECT_EQ(numbersOf(artec.world.meshes[0]->uvs[0]), (Numbers{1, 0, 0.5, 0.75, 0.5, 0.75}));
    expectRefusal(folder.write("maps/scan.ply", withAll(artecPly(), "a.png", "../a.png")), "allow");
}

}  // namespace
}  // namespace raypool::test
