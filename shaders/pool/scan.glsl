// Prefix sums over a workgroup of any size. Declare the size before including this.
#ifndef RAYPOOL_POOL_SCAN_GLSL
#define RAYPOOL_POOL_SCAN_GLSL

shared uint scanSums[gl_WorkGroupSize.x];

struct Scanned {
    uint before;  // the sum over the lanes of lower gl_LocalInvocationIndex
    uint total;
};

// The whole workgroup must call it together: a lane with nothing to add passes 0. The loop's count
// is the same for all, so all meet every barrier (Hillis and Steele 1986).
Scanned workgroupScan(uint value) {
    uint lane = gl_LocalInvocationIndex;
    uint sum = value;
    scanSums[lane] = sum;
    barrier();
    for (uint reach = 1u; reach < gl_WorkGroupSize.x; reach *= 2u) {
        if (lane >= reach) sum += scanSums[lane - reach];
        barrier();
        scanSums[lane] = sum;
        barrier();
    }
    uint total = scanSums[gl_WorkGroupSize.x - 1u];
    barrier();  // the next call overwrites it
    return Scanned(sum - value, total);
}

#endif
