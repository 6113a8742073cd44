#ifndef RAYPOOL_FILM_ACCUMULATE_GLSL
#define RAYPOOL_FILM_ACCUMULATE_GLSL

#include "film/branches.glsl"
#include "film/guides.glsl"
#include "film/pixels.glsl"
#include "math/scalars.glsl"

struct Tally {
    uint paths;
    uint rays;
    uint nonfiniteSamples;
};

// Running means keep a value that never changes exact.
#define MOVE_TOWARDS(mean, value, share) mean += (value - mean) * share

void addToMean(inout Background mean, Background value, float share) {
    MOVE_TOWARDS(mean.color, value.color, share);
    MOVE_TOWARDS(mean.clear, value.clear, share);
    MOVE_TOWARDS(mean.clearGround, value.clearGround, share);
    MOVE_TOWARDS(mean.irradiance, value.irradiance, share);
    MOVE_TOWARDS(mean.unshadowed, value.unshadowed, share);
}

void addToMean(inout AovPixel mean, AovPixel value, float share) {
    MOVE_TOWARDS(mean.albedo, value.albedo, share);
    MOVE_TOWARDS(mean.normal, value.normal, share);
}

// Returns false, and changes nothing, unless the sum stays finite. Kahan's compensation keeps a
// long sum from stalling, and Welford's update keeps the squares from cancelling.
bool addSample(inout FilmPixel pixel, inout PixelErrors errors, vec3 radiance, bool tracksNoise) {
    precise vec3 term = radiance - errors.rounding;
    precise vec3 sum = pixel.sum + term;
    precise vec3 excess = (sum - pixel.sum) - term;
    if (!isFinite(sum)) return false;
    if (tracksNoise) {
        float before = float(pixel.samples);
        vec3 surprise = min(abs(radiance - pixel.sum / max(before, 1.0)), 1e12);
        errors.squares += surprise * surprise * (before / (before + 1.0));
    }
    errors.rounding = excess;
    pixel = FilmPixel(sum, pixel.samples + 1u);
    return true;
}

// Adds the samples of a pass's pixel to the film, one by one and in order, so that the sum does not
// depend on how they were grouped into passes.
Tally accumulatePixel(Film film, Pass pass, uint pixelInPass, float brightest, bool tracksNoise) {
    uint firstItem = pixelInPass << pass.sampleBits;
    uint index = indexInRows(pixelNumberOf(pass, firstItem), film.size);
    FilmPixel pixel = film.pixels.at[index];
    PixelErrors errors = film.errors.at[index];
    Background background;
    AovPixel aovs;
    AovPixel guides;
    if (film.background != kNoBackground) background = film.backgrounds.at[index];
    if (film.hasAovs != 0u) {
        aovs = film.aovs.at[index];
        guides = film.guides.at[index];
    }

    Tally tally = Tally(1u << pass.sampleBits, 0u, 0u);
    for (uint item = firstItem; item < firstItem + tally.paths; ++item) {
        PathResult path = resultOf(pass, item);
        tally.rays += path.rays;
        if (tracksNoise) errors.rays += float(path.rays);
        if (tracksNoise && bitCount(pixel.samples) == 1) {
            float mean = pixel.sum[watchedChannel(index % (film.size.x * film.size.y))] /
                         float(pixel.samples);
            errors.progress =
                floatBitsToUint(mean) & kPixelMeanBits | errors.progress & kPixelShareBits;
        }
        float peak = largest(path.radiance);
        float dimming = brightest > 0.0 && peak > brightest ? brightest / peak : 1.0;
        if (!isFinite(path.radiance) ||
            !addSample(pixel, errors, dimming * path.radiance, tracksNoise)) {
            ++tally.nonfiniteSamples;
            continue;
        }
        float share = 1.0 / float(pixel.samples);
        if (film.hasAovs != 0u) {
            AovSample seen = pass.aovs.at[item];
            vec2 roughness = vec2(0.0);
            if (film.hasAovs == kHasAovsAndRoughness) roughness = ROUGHNESS_OF(pass, item);
            addToMean(aovs, firstSurfaceOf(seen, roughness), share);
            addToMean(guides, guidesOf(seen), share);
        }
        if (film.background != kNoBackground) {
            Background behind = pass.backgrounds.at[item];
            if (film.background == kOpaqueBackground) behind.color *= dimming;
            addToMean(background, behind, share);
        }
    }

    film.pixels.at[index] = pixel;
    film.errors.at[index] = errors;
    if (film.background != kNoBackground) film.backgrounds.at[index] = background;
    if (film.hasAovs != 0u) {
        film.aovs.at[index] = aovs;
        film.guides.at[index] = guides;
    }
    return tally;
}

#endif
