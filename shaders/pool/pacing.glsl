// What any kernel needs whose dispatches the host paces, with or without the pool.
#ifndef RAYPOOL_POOL_PACING_GLSL
#define RAYPOOL_POOL_PACING_GLSL

// Reorders [0, count) into 16 sweeps over its blocks, so that any run of places costs about its
// share of the whole, and the host can tell how long a dispatch will take.
uint inSweeps(uint place, uint count, uint blockSize) {
    uint blocksPerSweep = count / (16u * blockSize);
    uint block = place / blockSize;
    if (block >= 16u * blocksPerSweep) return place;
    return (block % blocksPerSweep * 16u + block / blocksPerSweep) * blockSize + place % blockSize;
}

// The item that the grid scheduler gives to a place.
uint poolGridItemAt(uint place, uint itemCount) {
    return inSweeps(place, itemCount, 64u);
}

// Mesa 22's lavapipe gives a subgroup 65,535 loop turns in all, and after that silently ends each
// loop at its first turn. So if one more loop runs whole, all did. `zero` must be a 0 that the
// compiler cannot see.
bool loopsWereCut(uint zero) {
    uint proof = 2u;
    for (uint turn = 0u; turn < 2u + zero; ++turn) proof *= proof;
    return proof != 16u;
}

#endif
