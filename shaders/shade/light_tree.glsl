// Chooses one of many lights by how much it is likely to give a point, in time that grows with the
// logarithm of their number (Conty Estevez and Kulla 2018).
#ifndef RAYPOOL_SHADE_LIGHT_TREE_GLSL
#define RAYPOOL_SHADE_LIGHT_TREE_GLSL

#include "interop/loads.glsl"
#include "math/random.glsl"
#include "math/scalars.glsl"

struct Receiver {
    vec3 position;
    uint normal;  // as by packSnorm4x8; 0 if light from behind counts too
};

// The cosine of one angle less another, or 1 if that is negative.
float cosExcess(float cosAngle, float cosAllowance) {
    if (cosAngle >= cosAllowance) return 1.0;
    return cosAngle * cosAllowance + sineFromCosine(cosAngle) * sineFromCosine(cosAllowance);
}

// Never zero, so that no rounding in the bounds can lose a light.
float importanceOf(LightCluster cluster, Receiver receiver) {
    const float kLeastCosine = 0.02;
    vec3 toCluster = cluster.centre - receiver.position;
    float distanceSquared = max(dot(toCluster, toCluster), 1e-18);
    float radiusSquared = square(cluster.radius);
    vec3 direction = toCluster * inversesqrt(distanceSquared);
    float cosExtent =
        distanceSquared > radiusSquared ? sqrt(1.0 - radiusSquared / distanceSquared) : -1.0;
    float cosLeaving =
        cosExcess(-dot(unpackSnorm4x8(cluster.axis).xyz, direction), cluster.cosSpread);
    float cosArriving =
        receiver.normal == 0u ? 1.0 : dot(unpackSnorm4x8(receiver.normal).xyz, direction);
    return cluster.power * max(cosExcess(cosLeaving, cosExtent), kLeastCosine) *
           max(cosExcess(cosArriving, cosExtent), kLeastCosine) /
           max(distanceSquared, 0.25 * radiusSquared);
}

float chanceOfFirst(LightNode node, Receiver receiver) {
    float first = importanceOf(node.first, receiver);
    float both = first + importanceOf(node.second, receiver);
    return both > 1e-36 ? clamp(first / both, 1e-4, 1.0 - 1e-4) : 0.5;
}

// A node, its leaves, and the chance of having come to it.
struct Descent {
    uint node;
    uint first;
    uint end;
    float chance;
};

void descend(inout Descent descent, uint middle, bool takesFirst, float firstChance) {
    descent = takesFirst
                  ? Descent(descent.node + 1u, descent.first, middle, descent.chance * firstChance)
                  : Descent(descent.node + middle - descent.first, middle, descent.end,
                            descent.chance * (1.0 - firstChance));
}

uint chooseLeaf(Receiver receiver, uvec2 bits, out float chance) {
    Descent descent = Descent(0u, 0u, frame.lights.leafCount, 1.0);
    float u = unitFloat(bits.x);
    float chanceAtDraw = 1.0;
    for (uint depth = 0u; depth < kMaxLightTreeDepth && descent.end - descent.first > 1u; ++depth) {
        // Each choice uses up some of the number's bits.
        if (descent.chance < exp2(-10.0) * chanceAtDraw) {
            u = unitFloat(hash(bits.y, depth));
            chanceAtDraw = descent.chance;
        }
        LightNode node = lightNodeAt(descent.node);
        float firstChance = chanceOfFirst(node, receiver);
        bool takesFirst = u < firstChance;
        u = takesFirst ? u / firstChance : (u - firstChance) / (1.0 - firstChance);
        descend(descent, node.middle, takesFirst, firstChance);
    }
    chance = descent.chance;
    return descent.first;
}

float chanceOfLeaf(Receiver receiver, uint leaf) {
    Descent descent = Descent(0u, 0u, frame.lights.leafCount, 1.0);
    for (uint depth = 0u; depth < kMaxLightTreeDepth && descent.end - descent.first > 1u; ++depth) {
        LightNode node = lightNodeAt(descent.node);
        descend(descent, node.middle, leaf < node.middle, chanceOfFirst(node, receiver));
    }
    return descent.chance;
}

#endif
