#include <iostream>
#include <raypool/raypool.hpp>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: first_picture SCENE OUT.png");
    const raypool::Scene scene = raypool::Scene::load(argv[1]);
    const raypool::RenderSettings settings{.width = 160, .height = 90};

    raypool::Renderer renderer(scene);
    renderer.restart(scene.frame({.azimuthDegrees = 15}, 160.0 / 90), settings);
    while (renderer.stats().samplesPerPixel < 16) {
        renderer.addSamples(4);
        std::cerr << renderer.stats().samplesPerPixel << " samples\n";
    }
    raypool::writeImage(argv[2], renderer.image());
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
