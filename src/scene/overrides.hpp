#pragma once

#include <span>
#include <vector>

#include "scene/world.hpp"

namespace raypool::scene {

// Makes every surface opaque, two-sided, non-emitting Lambert, with no texture or vertex colour.
void makeClay(World& world, float albedo);

// Drops the punctual lights, and stops surfaces emitting.
void turnLightsOff(World& world);

struct VertexFrames {
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
};

// Takes each mesh's normals and tangents away, so that geometric normals shade.
std::vector<VertexFrames> makeFlatShaded(World& world);
void restoreFrames(World& world, std::span<const VertexFrames> frames);

}  // namespace raypool::scene
