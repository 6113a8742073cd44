// Draws from a list of chances by inverting their running sum. Unlike an alias table, that keeps
// nearby numbers nearby, so stratified samples stay stratified.
#ifndef RAYPOOL_SHADE_CUMULATIVE_GLSL
#define RAYPOOL_SHADE_CUMULATIVE_GLSL

#include "interop/lights.h"

// Of the table in slots [first, first + size). The guides leave a slot or two to search, on average
// (Chen and Asau 1974).
uint sampleCumulative(CumulativeArray slots, uint first, uint size, uint bits) {
    uint range;
    uint remainder;
    umulExtended(bits & ~1u, size, range, remainder);
    uint low = slots.at[first + range].guide;
    uint high = range + 1u < size ? slots.at[first + range + 1u].guide : size - 1u;
    // Each turn halves the span.
    while (low < high) {
        uint middle = (low + high + 1u) / 2u;
        if (slots.at[first + middle].start <= bits >> 1) {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    return low;
}

#endif
