#version 460
#extension GL_GOOGLE_include_directive : require
// Lists the unfinished pixels. A workgroup's stay together and in order, so their rays stay alike.

#include "film/noise.glsl"
#include "film/pixels.glsl"

layout(local_size_x = kFilmWorkgroup) in;

#include "pool/scan.glsl"

// clang-format off
layout(push_constant, scalar) uniform Arguments { SelectArguments given; };
// clang-format on

shared uint firstSlot;

bool isUnfinished(uint number) {
    Film film = given.film;
    uint index = indexInRows(number, film.size);
    uvec2 place = pixelInStripOrder(number, film.size);
    if ((film.errors.at[index].progress & kPixelFinished) != 0u) return false;
    if (given.judges == 0u || !isFinished(film, place, given.noise, given.typicalDeviation))
        return true;
    // Neighbours read the word's other bits meanwhile.
    atomicOr(film.errors.at[index].progress, kPixelFinished);
    return false;
}

void main() {
    uint number = given.firstPixel + gl_GlobalInvocationID.x;
    bool listed = number < given.film.size.x * given.film.size.y && isUnfinished(number);
    Scanned slots = workgroupScan(uint(listed));
    if (gl_LocalInvocationIndex == 0u) firstSlot = atomicAdd(given.listSize.at[0], slots.total);
    barrier();
    if (listed) given.list.at[firstSlot + slots.before] = given.firstOfView + number;
}
