#pragma once

#include "raypool/camera.hpp"
#include "raypool/settings.hpp"
#include "scene/world.hpp"

// Pictures with no closed form, which between them use every feature of docs/light.md. Their
// lights are broad, so that noise falls quickly.
namespace raypool::test {

struct Showcase {
    scene::World world;
    Camera camera;
    RenderSettings settings;
};

// Coloured patches, with one brighter than the rest.
Environment dappledSky();

// Metals and plastics of every roughness, under a rotated map and a quad light.
Showcase finishesShowcase();

// Every wrap, filter and depth, both UV sets, UV transforms and vertex colours; orthographic.
Showcase texturesShowcase();

// Normal-mapped, glass and emissive meshes, each on a stretched and sheared instance and
// on its mirror image. The whole is symmetric in x.
Showcase mirroredShowcase();

// Hundreds of small emitters and lamps of every kind over a floor, with a ground around it.
Showcase manyLightsShowcase();

// Cut-outs, veils and textured emitters in a closed room, seen through a single-sided wall.
Showcase cutOutsShowcase();

// Clear and frosted glass, a full tank and a decal, which touch each other and a floor. Lamps light
// them and the ground, and the camera is calibrated.
Showcase glasswareShowcase();

}  // namespace raypool::test
