#ifndef RAYPOOL_FILM_ACCUMULATE_GLSL
#define RAYPOOL_FILM_ACCUMULATE_GLSL

#include "film/pixels.glsl"
#include "math/scalars.glsl"

struct Tally {
    uint rays;
    uint nonfiniteSamples;
};

// Adds the samples of a pass's pixel to the film, one by one and in order, so that the sum does not
// depend on how they were grouped into passes. Kahan's compensation keeps a long sum from stalling.
Tally accumulatePixel(AccumulateArguments film, uint pixelInPass) {
    uvec2 place = pixelInStripOrder(film.pass.firstPixel + pixelInPass, film.size);
    uint index = place.y * film.size.x + place.x;
    FilmPixel pixel = film.pixels.at[index];
    vec3 rounding = film.rounding.at[index];
    Tally tally = Tally(0u, 0u);
    for (uint i = 0u; i < 1u << film.pass.sampleBits; ++i) {
        PathResult path = film.pass.results.at[pixelInPass << film.pass.sampleBits | i];
        tally.rays += path.rays;
        precise vec3 term = path.radiance - rounding;
        precise vec3 sum = pixel.sum + term;
        precise vec3 excess = (sum - pixel.sum) - term;
        if (isFinite(sum)) {
            pixel = FilmPixel(sum, pixel.samples + 1u);
            rounding = excess;
        } else {
            ++tally.nonfiniteSamples;
        }
    }
    film.pixels.at[index] = pixel;
    film.rounding.at[index] = rounding;
    return tally;
}

#endif
