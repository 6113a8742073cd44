// A point on a triangle, and how far from it a ray must start.
#ifndef RAYPOOL_SHADE_SURFACE_POINT_GLSL
#define RAYPOOL_SHADE_SURFACE_POINT_GLSL

#include "interop/bindings.glsl"
#include "math/scalars.glsl"

struct SurfacePoint {
    vec3 position;
    vec3 normal;      // geometric, of the front
    float clearance;  // a ray that starts this far off along the normal cannot meet the triangle
    float area;
};

SurfacePoint surfacePointAt(Triangle triangle, vec2 weights) {
    vec3 first = triangle.b - triangle.a;
    vec3 second = triangle.c - triangle.a;
    vec3 position = triangle.a + (weights.x * first + weights.y * second);
    // Squaring the cross product itself would underflow for triangles below 1e-10.
    vec3 product = cross(first, second);
    float scale = 1.0 / largest(abs(product));
    float inverseLength = inversesqrt(dot(product * scale, product * scale));
    vec3 normal = product * scale * inverseLength;

    // Rounding is bounded on each axis apart, so a wide floor that lies along the axes costs no
    // precision. It comes from the position, and from the cross product in the plane's equation,
    // where a thin triangle cancels more. The last term parts surfaces that all but coincide.
    vec3 span = abs(first) + abs(second);
    vec3 terms = abs(first.yzx * second.zxy) + abs(first.zxy * second.yzx);
    float ofPlane = min(dot(terms * scale, span) * inverseLength, 512.0 * largest(span));
    // A driver's test rounds by the triangle's size, and each false hit costs it another ray.
    float clearance = exp2(-22.0) * dot(abs(normal), abs(position)) + exp2(-21.0) * ofPlane +
                      exp2(uses(kTracedByDriver) ? -22.0 : -30.0) * largest(span);
    return SurfacePoint(position, normal, clearance, 0.5 / (scale * inverseLength));
}

SurfacePoint toWorldSpace(SurfacePoint point, Instance instance) {
    vec3 offset = instance.worldFromObject * point.position;
    vec3 normal = point.normal * instance.objectFromWorld;
    float stretch = inversesqrt(dot(normal, normal));
    normal *= stretch;
    // Rounding on the way here, and as the next ray goes back to the mesh's space.
    mat3 inverse = instance.objectFromWorld;
    vec3 objectTerms = mat3(abs(inverse[0]), abs(inverse[1]), abs(inverse[2])) * abs(offset);
    float ofTransforms =
        dot(abs(normal), abs(offset) + abs(instance.translation)) +
        stretch * dot(abs(point.normal), objectTerms + largest(abs(point.position)));
    return SurfacePoint(offset + instance.translation, normal,
                        stretch * point.clearance + exp2(-21.0) * ofTransforms,
                        point.area * abs(determinant(instance.worldFromObject)) / stretch);
}

#endif
