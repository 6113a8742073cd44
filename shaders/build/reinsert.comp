#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// One pass of parallel reinsertion (Meister and Bittner 2018b): many subtrees at once move to where
// they cost less. The boxes here only guide the next pass, since cost.comp fits them all again.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { MoveArguments arguments; };
    // clang-format on

#include "build/search.glsl"

// Of any walk towards the root. A BVH that is nearly so tall is built again without moves.
const uint kMostClimbs = 2u * kMaxClusterHeight;

// A move changes the links above these four and no others, so moves that share none can run at
// once.
uvec4 nodesNeededBy(Move move) {
    uint parent = BUILD.parents.at[move.node];
    return uvec4(move.node, move.target, parent, siblingOf(move.node, parent));
}

void search(uint item) {
    Move move = bestMoveOf(arguments.moves.at[item].node);
    arguments.moves.at[item] = move;
    if (move.target == kNoNode) return;
    uvec4 needed = nodesNeededBy(move);
    for (int i = 0; i < 4; ++i) atomicMax(arguments.claims.at[needed[i]], move.claim);
}

bool mayGoAhead(Move move) {
    uvec4 needed = nodesNeededBy(move);
    for (int i = 0; i < 4; ++i) {
        if (arguments.claims.at[needed[i]] != move.claim) return false;
    }
    // None enters a subtree that may move too, or two could end up inside each other.
    uint above = move.target;
    for (uint climb = 0u; climb < kMostClimbs; ++climb) {
        above = BUILD.parents.at[above];
        if (above == move.fork) return true;
        if ((arguments.claims.at[above] & nodeBitsOfClaims()) == above + 1u) return false;
    }
    return false;
}

// Hangs `node` where `old` hangs. Another lane may be changing the parent's other child.
void replace(uint old, uint node) {
    uint parent = BUILD.parents.at[old];
    BUILD.parents.at[node] = parent;
    if (atomicCompSwap(BUILD.nodes.at[parent].left, old, node) != old)
        BUILD.nodes.at[parent].right = node;
}

// Returns the node that it left.
uint apply(Move move) {
    uint parent = BUILD.parents.at[move.node];
    uint left = BUILD.parents.at[parent];
    replace(parent, siblingOf(move.node, parent));
    replace(move.target, parent);
    BUILD.nodes.at[parent].left = move.target;
    BUILD.nodes.at[parent].right = move.node;
    BUILD.parents.at[move.target] = parent;
    return left;
}

bool hasChanged(uint node) {
    return !isSingle(node) && arguments.stamps.at[node - BUILD.leafCount] == arguments.pass;
}

// The first lane to reach a node goes on above it.
void emptyBoxesFrom(uint node) {
    for (uint climb = 0u; climb < kMostClimbs; ++climb) {
        uint stamp = atomicExchange(arguments.stamps.at[node - BUILD.leafCount], arguments.pass);
        if (stamp == arguments.pass) return;
        BUILD.nodes.at[node].lo = vec3(3e38);
        BUILD.nodes.at[node].hi = vec3(-3e38);
        if (node == PROGRESS.root) return;
        node = BUILD.parents.at[node];
    }
}

// Moves one plane of a box outward to `plane`, and says whether it had to. Floats with no sign
// order as signed integers do, and those with one as unsigned integers do, backwards.
bool push(uint word, float plane, bool isLow) {
    BuildWords words = BuildWords(BUILD.nodes);
    SignedBuildWords signedWords = SignedBuildWords(BUILD.nodes);
    int bits = floatBitsToInt(plane);
    int old = 0;
    if (bits >= 0) {
        old = isLow ? atomicMin(signedWords.at[word], bits) : atomicMax(signedWords.at[word], bits);
    } else {
        old = int(isLow ? atomicMax(words.at[word], uint(bits))
                        : atomicMin(words.at[word], uint(bits)));
    }
    return isLow ? plane < intBitsToFloat(old) : plane > intBitsToFloat(old);
}

// A plane that changes nothing stops, as the lane that brought a better one carries that upwards.
void growBoxesFrom(uint node, BinaryNode box) {
    uint planes = 0x77u;  // a bit for each word of a BinaryNode that is still on its way
    for (uint climb = 0u; climb < kMostClimbs && planes != 0u; ++climb) {
        [[unroll]] for (uint word = 0u; word < 7u; ++word) {
            float plane = word < 4u ? box.lo[word % 3u] : box.hi[word % 4u % 3u];
            if ((planes >> word & 1u) != 0u && !push(8u * node + word, plane, word < 4u))
                planes ^= 1u << word;
        }
        if (node == PROGRESS.root) return;
        node = BUILD.parents.at[node];
    }
}

// Also readies the claims for the next pass.
void growBoxes(uint item) {
    uint node = BUILD.leafCount + item;
    arguments.claims.at[item] = 0u;
    arguments.claims.at[node] = 0u;
    if (!hasChanged(node)) return;
    BinaryNode kept = BinaryNode(vec3(3e38), kNoNode, vec3(-3e38), kNoNode);
    uvec2 children = uvec2(BUILD.nodes.at[node].left, BUILD.nodes.at[node].right);
    for (int i = 0; i < 2; ++i) {
        if (hasChanged(children[i])) continue;
        kept.lo = min(kept.lo, BUILD.nodes.at[children[i]].lo);
        kept.hi = max(kept.hi, BUILD.nodes.at[children[i]].hi);
    }
    growBoxesFrom(node, kept);
}

void main() {
    uint item = itemIndex();
    if (BUILD.step == kStageGrowBoxes) {
        if (item < BUILD.leafCount) growBoxes(item);
        return;
    }
    if (item >= PROGRESS.moves) return;
    if (BUILD.step == kStageSearch) {
        search(item);
        return;
    }
    Move move = arguments.moves.at[item];
    if (move.target == kNoNode) return;
    if (BUILD.step == kStageJudge) {
        if (!mayGoAhead(move)) arguments.moves.at[item].target = kNoNode;
    } else if (BUILD.step == kStageMove) {
        arguments.moves.at[item].fork = apply(move);
    } else {
        emptyBoxesFrom(move.fork);
        emptyBoxesFrom(BUILD.parents.at[move.node]);
    }
}
