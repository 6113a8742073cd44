#include <iostream>
#include <raypool/raypool.hpp>
#include <vector>

int main() try {
    // Five corners: a square base and a tip.
    const std::vector<float> corners{-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1, 0, 2, 0};
    const std::vector<uint32_t> base{0, 1, 2, 0, 2, 3};
    const std::vector<uint32_t> sides{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    const raypool::Mesh square({.positions = corners, .triangles = base});
    const raypool::Mesh pyramid({.positions = corners, .triangles = sides});

    raypool::Scene scene;
    scene.add(square, {.baseColor = {0.6f, 0.6f, 0.6f}},
              {.transform = raypool::transformOf({0, 0, 0}, {0, 0, 0}, {20, 1, 20})});
    const raypool::ObjectId red =
        scene.add(pyramid, {.baseColor = {0.8f, 0.1f, 0.1f}, .roughness = 0.7f},
                  {.transform = raypool::transformOf({-2, 0, 0})});
    scene.add(raypool::Light{
        .type = raypool::LightType::Area, .position = {3, 6, 4}, .intensity = 45, .size = 2});

    const raypool::Camera camera{.eye = {0, 4, 7}, .target = {0, 0.7, 0}};
    raypool::Renderer renderer("auto");
    const auto render = [&](const char* path) {
        renderer.setScene(scene);  // only what has changed goes to the device
        renderer.restart(camera, {.width = 320, .height = 180});
        renderer.addSamples(16);
        raypool::writeImage(path, renderer.image());
    };

    render("before.png");
    scene.setTransform(red, raypool::transformOf({2, 0, 0}, {0, 30, 0}));
    render("after.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
