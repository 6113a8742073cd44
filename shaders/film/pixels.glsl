#ifndef RAYPOOL_FILM_PIXELS_GLSL
#define RAYPOOL_FILM_PIXELS_GLSL

#include "interop/film.h"

// Pixels are numbered down the columns of strips 8 rows high, so that any run of them is a compact
// tile, and a picture of any size has no gaps.
uvec2 pixelInStripOrder(uint number, uvec2 size) {
    uint top = number / (8u * size.x) * 8u;
    uint rows = min(size.y - top, 8u);
    uint inStrip = number - top * size.x;
    return uvec2(inStrip / rows, top + inStrip % rows);
}

// Both the numbers and the rows go on from one view to the next.
uint indexInRows(uint number, uvec2 size) {
    uint inView = number % (size.x * size.y);
    uvec2 place = pixelInStripOrder(inView, size);
    return number - inView + place.y * size.x + place.x;
}

// The channel that PixelErrors::progress follows. Neighbours take turns.
uint watchedChannel(uint indexInView) {
    return indexInView % 3u;
}

uint pixelNumberOf(Pass pass, uint item) {
    uint place = pass.firstPixel + (item >> pass.sampleBits);
    return pass.followsList != 0u ? pass.list.at[place] : place;
}

uint sampleOf(Pass pass, uint item) {
    return pass.firstSample + (item & ((1u << pass.sampleBits) - 1u));
}

#endif
