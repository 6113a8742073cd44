#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// One layer of the network: a 3 × 3 convolution and a ReLU, with the upsampling and concatenation
// before it and the pooling after it. A pixel's sum has the same order wherever its tile begins.
// A workgroup's lanes read the same weights, so caches serve as well as shared memory would.

#include "denoise/halves.glsl"
#include "interop/denoise.h"

layout(local_size_x = kDenoiseWorkgroup) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { ConvolveArguments given; };
    // clang-format on

#define UNROLL(i, count) [[unroll]] for (uint i = 0u; i < (count); ++i)

struct Block {
    uint view;
    uint group;
    uvec2 corner;
    vec4 sums[kBlockRows][kBlockColumns][2];
};

// `first` is where the plane begins. It is 0 all around; -1 has wrapped to beyond its size.
vec2 readPlane(TensorArray tensor, uint first, uvec2 size, uvec2 place) {
    uint word = 0u;
    if (all(lessThan(place, size))) word = tensor.at[first + place.y * size.x + place.x];
    return unpackHalf2x16(word);
}

void addFinePlane(inout Block block, uint plane) {
    uvec2 size = given.size;
    uint first = (block.view * given.finePlanes + plane) * size.x * size.y;
    vec2 inputs[kBlockRows + 2u][kBlockColumns + 2u];
    UNROLL(y, kBlockRows + 2u) UNROLL(x, kBlockColumns + 2u) {
        inputs[y][x] = readPlane(given.fine, first, size, block.corner + uvec2(x, y) - 1u);
    }
    uint weights = block.group * given.finePlanes + plane;
    UNROLL(channel, 2u) UNROLL(tap, 9u) UNROLL(part, 2u) {
        vec4 weight = given.fineWeights.at[weights].at[(channel * 9u + tap) * 2u + part];
        UNROLL(y, kBlockRows) UNROLL(x, kBlockColumns) {
            float value = inputs[y + tap / 3u][x + tap % 3u][channel];
            block.sums[y][x][part] = fma(vec4(value), weight, block.sums[y][x][part]);
        }
    }
}

void addCoarsePlane(inout Block block, uint plane) {
    uvec2 size = given.size / 2u;
    uint first = (block.view * given.coarsePlanes + plane) * size.x * size.y;
    vec2 inputs[kBlockRows / 2u + 2u][3];
    UNROLL(y, kBlockRows / 2u + 2u) UNROLL(x, 3u) {
        inputs[y][x] = readPlane(given.coarse, first, size, block.corner / 2u + uvec2(x, y) - 1u);
    }
    uint weights = block.group * given.coarsePlanes + plane;
    UNROLL(channel, 2u) UNROLL(place, 4u) UNROLL(tap, 4u) UNROLL(part, 2u) {
        vec4 weight =
            given.coarseWeights.at[weights].at[((channel * 4u + place) * 4u + tap) * 2u + part];
        UNROLL(pair, kBlockRows / 2u) {
            uint x = place % 2u;
            uint y = 2u * pair + place / 2u;
            float value = inputs[pair + place / 2u + tap / 2u][x + tap % 2u][channel];
            block.sums[y][x][part] = fma(vec4(value), weight, block.sums[y][x][part]);
        }
    }
}

void storePixel(Block block, uvec2 size, uvec2 place, vec4 sums[2]) {
    if (any(greaterThanEqual(place, size))) return;
    uint pixels = size.x * size.y;
    uint index = place.y * size.x + place.x;
    if (given.store == kStoreColors) {
        ResolvedArray(given.result).at[block.view * pixels + index] = max(sums[0], 0.0);
        return;
    }
    index += (block.view * given.groups + block.group) * (kGroupChannels / 2u) * pixels;
    UNROLL(part, 2u) {
        given.result.at[index + 2u * part * pixels] = packActivations(sums[part].xy);
        given.result.at[index + (2u * part + 1u) * pixels] = packActivations(sums[part].zw);
    }
}

void storePooled(Block block) {
    UNROLL(pair, kBlockRows / 2u) {
        vec4 most[2];
        UNROLL(part, 2u) {
            uint y = 2u * pair;
            most[part] = max(max(block.sums[y][0][part], block.sums[y][1][part]),
                             max(block.sums[y + 1u][0][part], block.sums[y + 1u][1][part]));
        }
        storePixel(block, given.size / 2u, block.corner / 2u + uvec2(0u, pair), most);
    }
}

void main() {
    // Workgroups that read the same pixels are neighbours, so those stay in the cache.
    uint workgroup = given.firstWorkgroup + gl_WorkGroupID.x;
    uint number = workgroup / given.groups * kDenoiseWorkgroup + gl_LocalInvocationIndex;
    const uvec2 kBlock = uvec2(kBlockColumns, kBlockRows);
    uvec2 blocks = (given.size + kBlock - 1u) / kBlock;

    Block block;
    block.view = number / blocks.x / blocks.y;
    block.group = workgroup % given.groups;
    block.corner = uvec2(number % blocks.x, number / blocks.x % blocks.y) * kBlock;
    if (block.view >= given.views) return;
    UNROLL(part, 2u) {
        vec4 bias = given.biases.at[2u * block.group + part];
        UNROLL(y, kBlockRows) UNROLL(x, kBlockColumns) block.sums[y][x][part] = bias;
    }

    for (uint plane = 0u; plane < given.coarsePlanes; ++plane) addCoarsePlane(block, plane);
    for (uint plane = 0u; plane < given.finePlanes; ++plane) addFinePlane(block, plane);

    if (given.store == kStorePooled) {
        storePooled(block);
        return;
    }
    UNROLL(y, kBlockRows) UNROLL(x, kBlockColumns) {
        storePixel(block, given.size, block.corner + uvec2(x, y), block.sums[y][x]);
    }
}
