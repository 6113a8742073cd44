#include <iostream>
#include <raypool/raypool.hpp>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: first_picture SCENE OUT.png");
    const raypool::Scene scene = raypool::Scene::load(argv[1]);
    const raypool::Camera camera = scene.frame({.azimuthDegrees = 15}, 160.0 / 90);
    raypool::RenderSettings settings{.width = 160, .height = 90};

    const raypool::Look look = raypool::chooseLook(scene, {&camera, 1}, settings);
    settings.environment = look.environment;
    settings.environmentStrength = look.environmentStrength;

    raypool::Renderer renderer(scene);
    renderer.restart(camera, settings);
    while (renderer.stats().samplesPerPixel < 16) {
        renderer.addSamples(4);
        std::cerr << renderer.stats().samplesPerPixel << " samples\n";
    }
    raypool::writeImage(argv[2], renderer.image(), {look.exposureStops, look.toneCurve});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
