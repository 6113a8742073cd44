#include <gmock/gmock.h>

#include <cmath>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

// Where cv::projectPoints or cv::fisheye::projectPoints puts a point, for a camera at the origin
// that looks along −Z.
glm::dvec2 projectAsOpenCv(const Camera& camera, const glm::dvec3& point) {
    const Distortion& d = camera.distortion;
    glm::dvec2 p(point.x, -point.y);
    if (d.fisheye) {
        const double theta = std::atan2(glm::length(p), -point.z);
        p = glm::normalize(p) * (theta + d.k1 * std::pow(theta, 3) + d.k2 * std::pow(theta, 5) +
                                 d.k3 * std::pow(theta, 7) + d.k4 * std::pow(theta, 9));
    } else {
        p /= -point.z;
        const double r2 = glm::dot(p, p);
        p = p * (1 + d.k1 * r2 + d.k2 * r2 * r2 + d.k3 * r2 * r2 * r2) /
                (1 + d.k4 * r2 + d.k5 * r2 * r2 + d.k6 * r2 * r2 * r2) +
            glm::dvec2(2 * d.p1 * p.x * p.y + d.p2 * (r2 + 2 * p.x * p.x),
                       d.p1 * (r2 + 2 * p.y * p.y) + 2 * d.p2 * p.x * p.y);
    }
    const Intrinsics& k = camera.intrinsics.value();
    return {k.fx * p.x + k.skew * p.y + k.cx, k.fy * p.y + k.cy};
}

Camera calibrated(const Distortion& distortion, double focalLength) {
    Camera camera = lookAt(kOrigin, -kZ, 40);
    camera.intrinsics = {32, 24, focalLength, 1.1 * focalLength, 17.2, 10.4, 0.05 * focalLength};
    camera.distortion = distortion;
    return camera;
}

// The fisheye's corners look backward.
std::vector<Camera> calibratedCameras() {
    return {calibrated({}, 20), calibrated({.k1 = -0.2, .k2 = 0.05, .p1 = 0.01, .p2 = -0.02}, 24),
            calibrated({0.3, -0.05, -0.02, 0.01, 0.02, 0.1, 0.04, -0.01}, 20),
            calibrated({.k1 = 0.05, .k2 = -0.02, .k3 = 0.006, .k4 = -0.0003, .fisheye = true}, 11)};
}

// The inside of the cube [−1, 1]³. A point's colour is its position, moved into [0, 1].
scene::World roomOfPositions() {
    scene::Mesh walls = insideOut(box(glm::vec3(-1), glm::vec3(1)));
    for (const glm::vec3& corner : walls.positions)
        walls.colors.emplace_back((corner + 1.0f) / 2.0f, 1);
    scene::World world;
    add(world, walls, unlit(kWhite));
    return world;
}

RenderSettings sized(uint32_t width, uint32_t height) {
    RenderSettings settings = underSky(kBlack, 0);
    settings.width = width;
    settings.height = height;
    settings.aovs = {.baseColor = true, .depth = true, .id = true};
    return settings;
}

// The mean of 128 samples lies within 0.13 pixels of the pixel's centre, by five standard errors.
void expectEachPixelProjectsToItself(Renderer& renderer, const Camera& camera,
                                     const RenderSettings& settings) {
    const Image image = render(renderer, camera, settings, 128);
    const glm::dvec2 size(image.width, image.height);
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        const glm::uvec2 pixel(i % image.width, i / image.width);
        const glm::dvec3 color = pixelAt(image, pixel.x, pixel.y);
        const glm::dvec2 fromMiddle =
            projectAsOpenCv(camera, 2.0 * color - 1.0) - glm::dvec2(15.5, 11.5);
        const glm::dvec2 place = fromMiddle * size.y / 24.0 + size / 2.0;
        ASSERT_LT(glm::distance(place, glm::dvec2(pixel) + 0.5), 0.2) << "pixel " << i;
        ASSERT_NEAR(channel(image, "basecolor.R")[i], color.r, 1e-4) << "pixel " << i;
    }
}

TEST_P(EveryRenderer, CalibratedCamerasProjectAsOpenCvDoes) {
    const glm::vec3 specks[] = {{0.3, 0.2, -0.8}, {-0.35, 0.15, -0.6}, {0.2, -0.2, -0.5}};
    scene::World world = roomOfPositions();
    for (const glm::vec3& speck : specks)
        add(world, quad(speck, 1e-4f * kX, 1e-4f * kY), unlit(kBlack));
    Renderer renderer = rendererOf(world);
    for (Camera camera : calibratedCameras()) {
        SCOPED_TRACE(camera.distortion.k1);
        expectEachPixelProjectsToItself(renderer, camera, sized(32, 24));
        expectEachPixelProjectsToItself(renderer, camera, sized(10, 12));

        // A speck is a hundredth of a pixel wide. The principal point moves it to a pixel's centre.
        for (size_t i = 0; i < std::size(specks); ++i) {
            const glm::dvec2 place = projectAsOpenCv(camera, specks[i]);
            const glm::dvec2 pixel = glm::round(place);
            camera.intrinsics->cx += pixel.x - place.x;
            camera.intrinsics->cy += pixel.y - place.y;
            const Image image = render(renderer, camera, sized(32, 24), 1);
            const auto index = static_cast<size_t>(32 * pixel.y + pixel.x);
            EXPECT_EQ(channel(image, "id.object").at(index), i + 2);
            EXPECT_NEAR(channel(image, "depth.Z").at(index), -specks[i].z, 1e-5);
        }
    }
}

// r (1 − r² / 2) rises only to √(8 / 27), and a plain fisheye's radius to π.
TEST_P(EveryRenderer, BeyondALenssReachThereIsNothing) {
    Renderer renderer = rendererOf(roomOfPositions());
    const std::pair<Distortion, double> lenses[] = {{{.k1 = -0.5}, std::sqrt(8.0 / 27)},
                                                    {{.fisheye = true}, std::acos(-1.0)}};
    for (const auto& [distortion, reach] : lenses) {
        // The reach is 12 pixels from the left edge of a thin row.
        Camera camera = calibrated(distortion, 1);
        camera.intrinsics = {16, 1, 12 / reach, 1e4, -0.5, 0};
        RenderSettings settings = sized(16, 1);
        for (const bool transparent : {false, true}) {
            settings.transparent = transparent;
            settings.environment = uniformEnvironment(1, 1, 1);
            const Image row = render(renderer, camera, settings, 4);
            for (uint32_t x = 0; x < 16; ++x) {
                EXPECT_EQ(pixelAt(row, x, 0) != glm::dvec3(0), x < 12) << x;
                EXPECT_EQ(row.rgba[4 * x + 3], x < 12 || !transparent ? 1 : 0) << x;
                EXPECT_EQ(channel(row, "id.object")[x], x < 12 ? 1 : 0) << x;
            }
        }
    }
}

// A closed shell begins at depth 1, and holds a white wall at depth 3.
TEST_P(EveryRenderer, WhatIsBeforeTheNearPlaneIsUnseenButCastsShadows) {
    scene::World world;
    add(world, box({-9, -9, -4}, {9, 9, -1}), lambert(kWhite));
    add(world, quad(-3.0f * kZ, 8.0f * kX, 8.0f * kY), lambert(kWhite));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = sized(8, 8);
    settings.bounces = 1;
    settings.environment = uniformEnvironment(1, 1, 1);
    Camera thinLens = lookAt(kOrigin, -kZ, 90);
    thinLens.fStop = 1;
    for (Camera camera : {lookAt(kOrigin, -kZ, 90), thinLens, parallelView(kOrigin, -kZ, 2)}) {
        for (const bool cuts : {false, true}) {
            camera.nearPlane = cuts ? 1.01 : 0.99;
            const Image image = render(renderer, camera, settings, 16);
            EXPECT_EQ(estimateOverPixels(image).mean.g == 0, cuts);
            EXPECT_THAT(channel(image, "id.object"), testing::Each(cuts ? 2 : 1));
            EXPECT_THAT(channel(image, "depth.Z"),
                        testing::Each(testing::FloatNear(cuts ? 3 : 1, 1e-4f)));
        }
    }
    // A fisheye cuts out a ball. The pixels' rays are 0, 0.3, 0.6 and 0.9 radians off its axis.
    Camera fisheye = calibrated({.fisheye = true}, 1);
    fisheye.intrinsics = {4, 1, 1 / 0.3, 1 / 0.3, 0, 0};
    fisheye.nearPlane = 1.1;
    EXPECT_THAT(channel(render(renderer, fisheye, sized(4, 1), 1), "id.object"),
                testing::ElementsAre(2, 2, 1, 1));
}

}  // namespace
}  // namespace raypool::test
