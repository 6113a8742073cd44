// Random numbers that depend on a seed, a sample and a dimension alone, so that the order in which
// paths are traced cannot change them.
#ifndef RAYPOOL_MATH_RANDOM_GLSL
#define RAYPOOL_MATH_RANDOM_GLSL

// Wellons's lowbias32.
uint hash(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

uint hash(uint seed, uint x) {
    return hash(seed + x * 0x9e3779b9u);
}

// In [0, 1).
float unitFloat(uint bits) {
    return float(bits >> 8) * (1.0 / 16777216.0);
}

vec2 unitFloats(uvec2 bits) {
    return vec2(unitFloat(bits.x), unitFloat(bits.y));
}

// Flips each bit by a random function of the bits below it, which on a number with its bits
// reversed is Owen's scrambling (Laine and Karras 2011, with the constants of Vegdahl 2021).
uint scrambleReversed(uint x, uint seed) {
    x ^= x * 0x3d20adeau;
    x = (x + seed) * (seed >> 16 | 1u);
    x ^= x * 0x05526c56u;
    return x ^ x * 0x53a22864u;
}

// The matrix of Sobol's second dimension is Pascal's triangle modulo 2. By Lucas's theorem, bit j
// of its product is the XOR of the bits whose places contain j's, which takes five steps, not 32.
uint pascalProduct(uint x) {
    x ^= x >> 1 & 0x55555555u;
    x ^= x >> 2 & 0x33333333u;
    x ^= x >> 4 & 0x0f0f0f0fu;
    x ^= x >> 8 & 0x00ff00ffu;
    return x ^ x >> 16;
}

// One sample of one pixel.
struct Sampler {
    uint seed;
    uint index;
};

// A point of the Owen-scrambled Sobol sequence in two dimensions, as fractions of 2³². Each
// `pair` shuffles the sequence its own way, so that pairs are independent (Burley 2020).
uvec2 sobolBits(Sampler sequence, uint pair) {
    uint seed = hash(sequence.seed, pair);
    uint index = bitfieldReverse(scrambleReversed(bitfieldReverse(sequence.index), seed));
    return bitfieldReverse(uvec2(scrambleReversed(index, hash(seed, 1u)),
                                 scrambleReversed(pascalProduct(index), hash(seed, 2u))));
}

vec2 sobol(Sampler sequence, uint pair) {
    return unitFloats(sobolBits(sequence, pair));
}

// For choices that gain nothing from being stratified.
uint randomBits(Sampler sequence, uint dimension) {
    return hash(hash(sequence.seed, dimension) ^ sequence.index);
}

#endif
