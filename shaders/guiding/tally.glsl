// The steps of learning that read a pilot's records: they size the cells, and fill their sums.
#ifndef RAYPOOL_GUIDING_TALLY_GLSL
#define RAYPOOL_GUIDING_TALLY_GLSL

#include "guiding/grid.glsl"
#include "guiding/rates.glsl"
#include "guiding/sums.glsl"
#include "math/scalars.glsl"

uint pathsPerTile(LearnArguments given) {
    return given.recordedPaths / (given.guiding.tiles.x * given.guiding.tiles.y);
}

float lightOfPath(LearnArguments given, uint path) {
    float light = total(given.results.at[path].radiance);
    return isFinite(vec3(light)) ? clamp(light, 0.0, 1e30) : 0.0;
}

uvec4 slotsOf(LearnArguments given, VertexRecord record) {
    return slotsOf(given.guiding, record.position, record.side - 1u);
}

void surveyTile(LearnArguments given, uint tile) {
    TileSums sums = TileSums(0.0, 0.0, 0.0, 0.0);
    for (uint path = tile * pathsPerTile(given); path < (tile + 1u) * pathsPerTile(given); ++path) {
        float light = lightOfPath(given, path);
        sums.light += light;
        if (given.records.at[path].side == 0u) continue;
        float scattered = light - given.records.at[path].lightBefore;
        if (scattered > 0.0) sums.scatteredLight += scattered;
        sums.scatteringPaths += 1.0;
    }
    given.tiles.at[tile] = sums;
}

// Needs the cells to be fitted.
void measureDemand(LearnArguments given, uint tile) {
    Guiding guiding = given.guiding;
    float demand = 0.0;
    for (uint path = tile * pathsPerTile(given); path < (tile + 1u) * pathsPerTile(given); ++path) {
        VertexRecord record = given.records.at[path];
        if (record.side == 0u) continue;
        demand += ratesIn(guiding.cells, cellAt(guiding, slotsOf(given, record)),
                          unpackHalf2x16(record.throughputs) * guiding.worths.at[tile])
                      .branches;
    }
    given.tiles.at[tile].demand = demand;
}

// A vertex counts at a level if no finer cell has taken it, and enough of them open a cell. Which
// number that gets depends on the lanes' order, but nothing else depends on the number.
void countVertex(LearnArguments given, uint index) {
    const uint kFewestVertices = 500;
    VertexRecord record = given.records.at[index];
    if (record.side == 0u) return;
    uvec4 slots = slotsOf(given, record);
    for (uint level = 0u; level < given.level; ++level) {
        if (given.guiding.grid.at[slots[level]] != 0u) return;
    }
    uint slot = slots[given.level];
    if (atomicAdd(given.counts.at[slot], 1u) == kFewestVertices)
        given.guiding.grid.at[slot] = 1u + atomicAdd(given.counts.at[kGridLevels * kGridSlots], 1u);
}

void addToBin(LearnArguments given, uint cell, uint warp, uint bin, float light, float moment) {
    addToSum(given.sums, cell, binSum(warp, bin, kSumOfLight), light);
    addToSum(given.sums, cell, binSum(warp, bin, kSumOfSquares), square(light));
    addToSum(given.sums, cell, binSum(warp, bin, kSumOfMoments), moment);
}

// What the bounce from a vertex brought. All beyond the next vertex is replaced by the mean in that
// one's cell: roulette and splitting there even out its noise, whichever way a path has come.
float lightOfBounce(LearnArguments given, uint index, VertexRecord record) {
    uint next = index + given.recordedPaths;
    float gathered = lightOfPath(given, index % given.recordedPaths);
    if (given.step == kLearnTalliesVertices && next < given.count &&
        given.records.at[next].side != 0u) {
        VertexRecord beyond = given.records.at[next];
        vec2 throughputs = unpackHalf2x16(beyond.throughputs);
        float mean = given.guiding.cells.at[cellAt(given.guiding, slotsOf(given, beyond))].mean;
        // What a mirror shows depends on where it is seen from, so its cell cannot say.
        if (throughputs.x > throughputs.y)
            gathered = beyond.lightBefore + beyond.lit +
                       (throughputs.x + throughputs.y) * mean * given.guiding.level;
    }
    return gathered - record.lightBefore - record.lit;
}

// All of a cell's lanes queue at these sums, and they vary little, so one record in so many will
// do.
const uint kThinning = 4;

void tallyThroughputs(LearnArguments given, uint cell, vec2 throughputs) {
    float both = throughputs.x + throughputs.y;
    addToSum(given.sums, cell, kSumOfDiffuse, float(kThinning) * throughputs.x);
    addToSum(given.sums, cell, kSumOfDiffuseSquares, float(kThinning) * square(throughputs.x));
    addToSum(given.sums, cell, kSumOfGlossySquares, float(kThinning) * square(throughputs.y));
    addToSum(given.sums, cell, kSumOfBoth, float(kThinning) * both);
    addToSum(given.sums, cell, kSumOfBothSquares, float(kThinning) * square(both));
}

void tallyVertex(LearnArguments given, uint index) {
    // A firefly says that a cell is noisy, but not by how much.
    const float kBrightest = 256.0;
    VertexRecord record = given.records.at[index];
    if (record.side == 0u) return;
    uint cell = cellAt(given.guiding, slotsOf(given, record));
    float worth = given.guiding.worths.at[index % given.recordedPaths / pathsPerTile(given)];
    vec3 lights = vec3(record.unshadowed, record.lit, lightOfBounce(given, index, record)) *
                  (worth / given.guiding.level);
    if (!isFinite(lights)) return;
    lights = clamp(lights, 0.0, kBrightest);

    if (hash(index) % kThinning == 0u)
        tallyThroughputs(given, cell, unpackHalf2x16(record.throughputs) * worth);

    Choice light = unpackChoice(record.lightChoice);
    addToSum(given.sums, cell, kSumOfUnshadowed, square(lights.x));
    addToSum(given.sums, cell, kSumOfVisible, lights.x * lights.y);
    addToBin(given, cell, kLightWarp, light.bin, lights.y, lights.x * lights.y * light.density);

    Choice bounce = unpackChoice(record.bounceChoice);
    float moment = square(lights.z) * bounce.density;
    if (bounce.kind == kChoseWarped)
        addToBin(given, cell, kBounceWarp, bounce.bin, lights.z, moment);
    if (bounce.kind == kChoseGlossy) {
        addToSum(given.sums, cell, kSumOfGlossyLight, lights.z);
        addToSum(given.sums, cell, kSumOfGlossyMoments, moment);
    }
}

#endif
