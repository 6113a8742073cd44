// Judges which pixels need more samples.
#ifndef RAYPOOL_FILM_NOISE_GLSL
#define RAYPOOL_FILM_NOISE_GLSL

#include "film/pixels.glsl"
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

// How far the later half of a pixel's samples fell from the earlier, squared, and what that would
// be on average if they were independent. Unequal parts will not do: guided samples are calmer than
// the first ones, and a few of them would pass for stratification.
vec2 surpriseAt(Film film, uint index) {
    FilmPixel pixel = film.pixels.at[index];
    if (pixel.samples < 2u || bitCount(pixel.samples) != 1) return vec2(0.0);
    uint channel = watchedChannel(index);
    float samples = float(pixel.samples);
    float mean = min(pixel.sum[channel] / samples, 1e12);
    float earlierMean = min(uintBitsToFloat(film.errors.at[index].progress & kPixelMeanBits), 1e12);
    return vec2(square(mean - earlierMean) * samples,
                film.errors.at[index].squares[channel] / (samples - 1.0)) /
           (mean * mean + 0.01);
}

const float kShareStepsPerStop = 6.0;

// The share of the variance of independent samples that stratified ones leave, about a pixel. It is
// measured at each power of two of samples, and kept until the next.
float stratifiedShare(Film film, uvec2 place) {
    const uint kReach = 4u;
    const float kWeightOfLast = 4.0;  // in pixels, for where most neighbours have finished
    uint index = place.y * film.size.x + place.x;
    uint code = (film.errors.at[index].progress & kPixelShareBits) >> 1;
    float last = exp2(-float(code) / kShareStepsPerStop);
    if (bitCount(film.pixels.at[index].samples) != 1) return last;

    uvec2 first = max(place, kReach) - kReach;
    uvec2 end = min(place + kReach + 1u, film.size);
    vec2 sum = vec2(last, 1.0) * (kWeightOfLast * surpriseAt(film, index).y + 1e-20);
    for (uint y = first.y; y < end.y; ++y) {
        for (uint x = first.x; x < end.x; ++x) sum += surpriseAt(film, y * film.size.x + x);
    }
    // All the samples together are better stratified than each half.
    uint measured =
        uint(clamp(-1.15 * kShareStepsPerStop * log2(sum.x / sum.y + 1e-20), 0.0, 31.0));
    // Neighbours read the word's other bits meanwhile.
    atomicXor(film.errors.at[index].progress, (code ^ measured) << 1);
    return exp2(-float(measured) / kShareStepsPerStop);
}

// Bringing each pixel just to the level takes samples in proportion to its variance, and is then no
// faster than sampling evenly. A picture's error falls fastest with samples in proportion to the
// deviation over the root of the cost (Neyman 1934), so the calmer and cheaper pixels get those,
// and end below the level. `typical` is the mean of the deviation times that root.
bool isFinished(Film film, uvec2 place, float noise, float typical) {
    uint index = place.y * film.size.x + place.x;
    float deviation = sqrt(guardedVariance(film, place));
    float variance = deviation * max(deviation, 0.7 * typical / rootOfCost(film, index));
    return variance * stratifiedShare(film, place) <=
           square(noise) * float(film.pixels.at[index].samples);
}

#endif
