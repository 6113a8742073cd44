// Judges which pixels need more samples.
#ifndef RAYPOOL_FILM_NOISE_GLSL
#define RAYPOOL_FILM_NOISE_GLSL

#include "interop/film.h"
#include "math/scalars.glsl"

// Of one sample, in the measure of relative MSE.
float relativeVariance(Film film, uint index) {
    FilmPixel pixel = film.pixels.at[index];
    float samples = max(float(pixel.samples), 2.0);
    vec3 mean = min(pixel.sum / samples, 1e12);
    return total(film.errors.at[index].squares / (mean * mean + 0.01)) / (3.0 * (samples - 1.0));
}

// The root of what one sample costs, in rays.
float rootOfCost(Film film, uint index) {
    float samples = max(float(film.pixels.at[index].samples), 1.0);
    return sqrt(max(film.errors.at[index].rays / samples, 1.0));
}

// A pixel that has yet to find a rare light looks calm, and would stay dark if it stopped. Its
// neighbours, which have 24 times its samples between them, give it away.
float guardedVariance(Film film, uvec2 place) {
    const uint kReach = 2u;
    uvec2 first = max(place, kReach) - kReach;
    uvec2 last = min(place + kReach, film.size - 1u);
    float sum = 0.0;
    for (uint y = first.y; y <= last.y; ++y) {
        for (uint x = first.x; x <= last.x; ++x) sum += relativeVariance(film, y * film.size.x + x);
    }
    uvec2 sides = last - first + 1u;
    return max(sum / float(sides.x * sides.y),
               relativeVariance(film, place.y * film.size.x + place.x));
}

// Bringing each pixel just to the level takes samples in proportion to its variance, and is then no
// faster than sampling evenly. A picture's error falls fastest with samples in proportion to the
// deviation over the root of the cost (Neyman 1934), so the calmer and cheaper pixels get those,
// and end below the level. `typical` is the mean of the deviation times that root.
bool isFinished(Film film, uvec2 place, float noise, float typical) {
    uint index = place.y * film.size.x + place.x;
    float deviation = sqrt(guardedVariance(film, place));
    return deviation * max(deviation, 3.0 * typical / rootOfCost(film, index)) <=
           square(noise) * float(film.pixels.at[index].samples);
}

#endif
