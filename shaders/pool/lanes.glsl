// The subgroup operations that the pool uses. Each involves the lanes that are present, which may
// be any part of a subgroup. Under POOL_NO_BALLOTS every lane is a subgroup of its own.
#ifndef RAYPOOL_POOL_LANES_GLSL
#define RAYPOOL_POOL_LANES_GLSL

struct LaneCount {
    uint total;
    uint before;  // of those counted, how many precede this lane
};

#ifdef POOL_NO_BALLOTS

uint laneSubgroup() {
    return gl_LocalInvocationIndex;
}

bool laneIsLeader() {
    return true;
}

uvec2 laneFromLeader(uvec2 value) {
    return value;
}

LaneCount laneCount(bool counted) {
    return LaneCount(counted ? 1u : 0u, 0u);
}

#else

#extension GL_KHR_shader_subgroup_ballot : require

uint laneSubgroup() {
    return gl_SubgroupID;
}

bool laneIsLeader() {
    return subgroupElect();
}

uvec2 laneFromLeader(uvec2 value) {
    return subgroupBroadcastFirst(value);
}

// Drivers misreport gl_SubgroupSize, so only ballots are ever counted.
LaneCount laneCount(bool counted) {
    uvec4 ballot = subgroupBallot(counted);
    return LaneCount(subgroupBallotBitCount(ballot), subgroupBallotExclusiveBitCount(ballot));
}

#endif

uint lanesPresent() {
    return laneCount(true).total;
}

#endif
