// A point where a path scatters, and where its rays leave from.
#ifndef RAYPOOL_PATH_VERTEX_GLSL
#define RAYPOOL_PATH_VERTEX_GLSL

#include "path/state.glsl"
#include "shade/bsdf.glsl"

// What "Through glass" of docs/light.md asks of a point.
const uint kAtGlass = 1u << 0;
const uint kAtClearGlass = 1u << 1;
const uint kAtSolid = 1u << 2;
const uint kAtSolidBack = 1u << 3;

struct Vertex {
    vec3 position;
    vec3 facing;  // the geometric normal on the side that the path came from
    float clearance;
    vec3 lift;  // to where light below the facet is looked for
    mat3 worldFromLocal;
    Bsdf bsdf;
    Media beyond;
    uint glass;  // the bits above
};

bool isAt(Vertex vertex, uint glass) {
    return uses(kHasGlass) && (vertex.glass & glass) != 0u;
}

bool goesThroughGlass(Vertex vertex, bool reflects) {
    return isAt(vertex, reflects ? kAtSolidBack : kAtGlass);
}

// A mirror or clear glass, which leaves a bounce no choice of where to go.
bool isSharp(Bsdf bsdf) {
    return uses(kHasSpecular) && bsdf.chances.diffuse + bsdf.chances.diffuseBelow == 0.0 &&
           bsdf.alpha.x < 0.01;
}

vec3 originAbove(Vertex vertex) {
    return vertex.position + vertex.clearance * vertex.facing;
}

// The shading normal chooses the side. A ray that it sends into the triangle meets that again at
// once, and so its light is not lost.
vec3 originToward(Vertex vertex, vec3 direction, bool reflects) {
    if (uses(kTransmits) && !reflects) return vertex.position - vertex.clearance * vertex.facing;
    bool isLifted = uses(kHasNormals) && dot(direction, vertex.facing) <= 0.0;
    return isLifted ? originAbove(vertex) + vertex.lift : originAbove(vertex);
}

uint receiverNormalOf(Vertex vertex) {
    LobeChances chances = vertex.bsdf.chances;
    bool transmits =
        uses(kTransmits) && chances.diffuseBelow + chances.thinGlass + chances.solidGlass > 0.0;
    return transmits ? 0u : packSnorm4x8(vec4(vertex.worldFromLocal[2], 0.0));
}

#endif
