// A watertight ray-triangle test, after Woop, Benthin and Wald (2013).
#ifndef RAYPOOL_TRACE_TRIANGLE_GLSL
#define RAYPOOL_TRACE_TRIANGLE_GLSL

#include "interop/loads.glsl"

// Where a corner lies when seen along the ray, which is then the point (0, 0). Two components of
// the cross product do the work of the paper's shear, and need no constants kept for each ray.
// `precise` makes a corner land on the same point in every triangle that shares it.
vec2 seenAlongRay(vec3 corner, vec3 origin, vec3 direction) {
    precise vec3 p = corner - origin;
    // Negating the products instead would cost each an instruction.
    precise vec3 moment = fma(p.yzx, direction.zxy, p.zxy * -direction.yzx);
    vec3 size = abs(direction);
    bool alongX = size.x >= max(size.y, size.z);
    bool alongY = !alongX && size.y >= size.z;
    return vec2(alongX ? moment.z : moment.x, alongY ? moment.z : moment.y);
}

// The corners' barycentric weights, times one common factor. With no fused multiply-add, the two
// triangles at an edge get exactly opposite values for it, so no ray passes between them.
vec3 edgeFunctions(Triangle triangle, vec3 origin, vec3 direction) {
    vec2 a = seenAlongRay(triangle.a, origin, direction);
    vec2 b = seenAlongRay(triangle.b, origin, direction);
    vec2 c = seenAlongRay(triangle.c, origin, direction);
    precise vec3 edges =
        vec3(b.x, c.x, a.x) * vec3(c.y, a.y, b.y) - vec3(b.y, c.y, a.y) * vec3(c.x, a.x, b.x);
    return edges;
}

bool isInside(vec3 edges) {
    float least = min(min(edges.x, edges.y), edges.z);
    float most = max(max(edges.x, edges.y), edges.z);
    // All three are zero for a triangle seen edge-on, which must be missed.
    return (least >= 0.0) != (most <= 0.0);
}

// Of the second and third corner.
vec2 barycentricWeights(vec3 edges) {
    if (uses(kTracedByDriver)) {
        // What the driver's test finds may be just outside by this one, or seen edge-on.
        edges = max(edges.x + edges.y + edges.z < 0.0 ? -edges : edges, 0.0);
        if (!(edges.x + edges.y + edges.z > 1e-37)) edges = vec3(1.0);
    }
    return edges.yz / (edges.x + edges.y + edges.z);
}

struct PlaneCrossing {
    float distance;
    bool fromBehind;
};

// The plane's own equation loses far less to rounding on a large triangle than interpolating the
// corners' distances does, so rays can leave a surface from closer to it.
PlaneCrossing crossPlane(Triangle triangle, vec3 origin, vec3 direction) {
    vec3 normal = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    float approach = dot(normal, direction);
    return PlaneCrossing(dot(normal, triangle.a - origin) / approach, approach > 0.0);
}

#endif
