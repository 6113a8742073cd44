#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <limits>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr glm::vec3 kDimSky(0.25f);

TEST_P(EveryRenderer, NoneOneAndTwoTrianglesAreSeen) {
    for (const uint32_t count : {0u, 1u, 2u}) {
        SCOPED_TRACE(count);
        scene::Mesh square = quad(kOrigin, kX, kY);
        square.triangles.resize(count);
        scene::World world;
        add(world, square, emitter(kWhite));
        Renderer renderer = rendererOf(world);
        const auto seenAt = [&](double x, double y) {
            return render(renderer, alongRay({x, y, 1}, -kZ), underSky(kDimSky, 1), 1);
        };
        EXPECT_TRUE(showsOnly(seenAt(0.5, -0.5), count >= 1 ? kWhite : kDimSky));
        EXPECT_TRUE(showsOnly(seenAt(-0.5, 0.5), count >= 2 ? kWhite : kDimSky));
        EXPECT_TRUE(showsOnly(seenAt(1.5, 0), kDimSky));
    }
}

TEST_P(EveryRenderer, ARealTriangleIsHitAmongCoincidentPoints) {
    scene::World world;
    add(world, {.triangles = std::vector(100, glm::uvec3(0, 1, 2)), .positions = {kZ, kZ, kZ}},
        lambert(kBlack));
    add(world, {.triangles = {{0, 1, 2}}, .positions = {{-1, -1, 0}, {1, -1, 0}, kY}},
        emitter(kWhite));
    Renderer renderer = rendererOf(world);
    EXPECT_TRUE(
        showsOnly(render(renderer, alongRay(2.0f * kZ, -kZ), underSky(kDimSky, 1), 4), kWhite));
}

// Parallel rays along an axis have two zero components, which slab tests divide by.
TEST_P(EveryRenderer, RaysAlongEachAxisSeeABoxsOutline) {
    scene::World world;
    add(world, box(glm::vec3(-1), glm::vec3(1)), emitter(kWhite));
    Renderer renderer = rendererOf(world);
    for (const glm::vec3& axis : {kX, -kX, kY, -kY, kZ, -kZ}) {
        const Image image =
            render(renderer, parallelView(3.0f * axis, -axis, 4), underSky(kDimSky, 0), 2);
        EXPECT_TRUE(shows(image, [](uint32_t x, uint32_t y) {
            return x >= 8 && x < 24 && y >= 8 && y < 24 ? kWhite : kDimSky;
        }));
    }
}

// These rays spread over only a hundred floats' steps, so some pass exactly through edges and
// corners.
TEST_P(EveryRenderer, NoRayLeavesAClosedMesh) {
    const glm::vec3 centre(0.3, -0.2, 0.7);
    const scene::Mesh shell = sphere(centre, 1.37f, 8, 4);
    scene::World world;
    add(world, shell, lambert(kWhite));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kWhite, 0);
    settings.width = settings.height = 16;
    for (const glm::vec3& eye : {centre, glm::vec3(0.1, 0.2, 0.4)}) {
        for (const glm::uvec3& corners : shell.triangles) {
            const glm::vec3 a = shell.positions[corners.x];
            const glm::vec3 b = shell.positions[corners.y];
            const glm::vec3 c = shell.positions[corners.z];
            for (const glm::vec3& aim : {a, b, (a + b) / 2.0f, (b + c) / 2.0f, (c + a) / 2.0f}) {
                ASSERT_TRUE(
                    showsOnly(render(renderer, alongRay(eye, aim - eye), settings, 1), kBlack));
            }
        }
    }
    EXPECT_TRUE(reads(renderer, lookAt(centre, kOrigin, 120), underSky(kWhite, 16), kBlack))
        << "bounce or shadow rays got out";
}

// A World cannot hold a NaN, so the mesh comes as a file: a flat, white sheet of separate
// triangles.
std::filesystem::path writeSheetWithBadNormals(const std::filesystem::path& folder) {
    constexpr int kSide = 64;
    const glm::vec3 choices[] = {kZ, glm::vec3(std::numeric_limits<float>::quiet_NaN()), kZ,
                                 kOrigin, kOrigin};
    std::vector<glm::vec3> vertices;  // position, normal, position, ...
    for (int i = 0; i < kSide * kSide; ++i) {
        const scene::Mesh tile = quad(glm::ivec3(i % kSide, i / kSide, 0), kX / 2.0f, kY / 2.0f);
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            vertices.push_back(tile.positions[corner]);
            vertices.push_back(choices[(i + corner * (i % 3)) % 5]);
        }
    }
    const auto bytes = static_cast<std::streamsize>(vertices.size() * sizeof(glm::vec3));
    std::ofstream(folder / "sheet.bin", std::ios::binary)
        .write(reinterpret_cast<const char*>(vertices.data()), bytes);
    std::ofstream(folder / "sheet.gltf") << fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "NORMAL": 1}}}}]}}],
            "buffers": [{{"uri": "sheet.bin", "byteLength": {0}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {0}, "byteStride": 24}}],
            "accessors": [
                {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {1}}},
                {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {1},
                  "byteOffset": 12}}]}})",
        bytes, vertices.size() / 2);
    return folder / "sheet.gltf";
}

TEST_P(EveryRenderer, NanAndZeroNormalsFallBackToTheGeometricOne) {
    const std::filesystem::path folder = std::filesystem::absolute("bad_normals_" + GetParam());
    std::filesystem::create_directories(folder);
    const Scene scene = Scene::load(writeSheetWithBadNormals(folder), {.clayAlbedo = 0.5f});
    std::filesystem::remove_all(folder);
    Renderer renderer(scene, GetParam());
    EXPECT_TRUE(reads(renderer, lookAt({32, 32, 30}, {32, 32, 0}, 80), underSky(kWhite, 12),
                      glm::dvec3(0.5)));
    EXPECT_LE(renderer.stats().rays, 3 * renderer.stats().paths) << "camera, shadow and bounce";
}

}  // namespace
}  // namespace raypool::test
