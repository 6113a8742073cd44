// Reads shared structs 16 bytes at a time. Field by field, compilers make up to twice the loads,
// and each costs as much when the lanes' addresses are scattered.
#ifndef RAYPOOL_INTEROP_LOADS_GLSL
#define RAYPOOL_INTEROP_LOADS_GLSL

#include "interop/bindings.glsl"

// Without a TLAS, `instance` is kNoInstance.
Geometry geometryOf(uint instance) {
    if (uses(kHasInstances)) return frame.instances.at[instance].geometry;
    return frame.geometry;
}

// The intersection stage has a build that reads a flat scene's BVH as texels, which Mesa 22's
// lavapipe does many times faster than it reads from addresses.
#ifdef TEXEL_LOADS
layout(binding = 1) uniform usamplerBuffer nodeTexels;
layout(binding = 2) uniform usamplerBuffer triangleTexels;
#define BVH_WORDS(array, texels, index) texelFetch(texels, int(index))
#else
#define BVH_WORDS(array, texels, index) Uvec4Array(array).at[index]
#endif

Triangle triangleAt(TriangleArray triangles, uint index) {
    uvec4 a = BVH_WORDS(triangles, triangleTexels, 3u * index);
    uvec4 b = BVH_WORDS(triangles, triangleTexels, 3u * index + 1u);
    uvec4 c = BVH_WORDS(triangles, triangleTexels, 3u * index + 2u);
    return Triangle(uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w,
                    uintBitsToFloat(c.xyz), uintBitsToFloat(c.w));
}

// All four numbers are loaded, since compilers make three loads of three.
vec3 vec3At(Vec4Array array, uint index) {
    vec4 padded = array.at[index];
    return padded.xyz;
}

uint firstPartOf(uint instance) {
    return uses(kHasInstances) ? frame.instances.at[instance].firstPart : 0u;
}

Part partAt(uint instance, uint slot) {
    uvec4 words = Uvec4Array(frame.parts).at[firstPartOf(instance) + slot];
    return Part(words.x, words.y, words.z, words.w);
}

Material materialAt(uint index) {
    Uvec4Array words = Uvec4Array(frame.appearance.materials);
    uvec4 emission = words.at[4u * index + 1u];
    vec4 factors = uintBitsToFloat(words.at[4u * index + 2u]);
    uvec4 maps = words.at[4u * index + 3u];
    return Material(uintBitsToFloat(words.at[4u * index]), uintBitsToFloat(emission.xyz),
                    emission.w, factors.x, factors.y, factors.z, factors.w, maps.x, maps.y, maps.z,
                    maps.w);
}

Texture textureAt(uint index) {
    Uvec4Array words = Uvec4Array(frame.appearance.textures);
    uvec4 u = words.at[3u * index];
    uvec4 v = words.at[3u * index + 1u];
    uvec4 layoutWords = words.at[3u * index + 2u];
    return Texture(uintBitsToFloat(u.xyz), u.w, uintBitsToFloat(v.xyz), v.w, layoutWords.xy,
                   layoutWords.zw);
}

LightNode lightNodeAt(uint index) {
    Uvec4Array words = Uvec4Array(frame.lights.nodes);
    vec4 a = uintBitsToFloat(words.at[4u * index]);
    uvec4 b = words.at[4u * index + 1u];
    uvec4 c = words.at[4u * index + 2u];
    uvec4 d = words.at[4u * index + 3u];
    vec3 second = uintBitsToFloat(uvec3(b.w, c.xy));
    return LightNode(
        LightCluster(a.xyz, a.w, b.x, uintBitsToFloat(b.y), uintBitsToFloat(b.z)),
        LightCluster(second, uintBitsToFloat(c.z), c.w, uintBitsToFloat(d.x), uintBitsToFloat(d.y)),
        d.z, 0u);
}

#endif
