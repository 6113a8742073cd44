// What a path does at a triangle.
#ifndef RAYPOOL_PATH_MEET_GLSL
#define RAYPOOL_PATH_MEET_GLSL

#include "path/camera.glsl"
#include "path/escape.glsl"
#include "shade/layers.glsl"
#include "trace/triangle.glsl"

const uint kPathEnds = 0;
const uint kRayPasses = 1;
const uint kPathScatters = 2;

// A hit, in world space.
struct Meeting {
    Triangle triangle;
    vec2 weights;
    Facet facet;
    float cosFront;  // of the way back along the ray
    uint object;
    vec3 lift;
    Surface surface;
};

vec3 facingOf(Meeting meeting) {
    return meeting.cosFront < 0.0 ? -meeting.facet.normal : meeting.facet.normal;
}

Meeting describeHit(Ray ray, Hit hit) {
    Meeting meeting;
    meeting.triangle = triangleAt(hit.triangle);
    meeting.object = frame.geometry.vertices.at[hit.triangle].w;
    vec3 toViewer = -ray.direction;
    MeshSpace space = MeshSpace(mat3(1.0), mat3(1.0));
    Placement placement = Placement(vec3(0.0), 0u, mat3(1.0), 0u, mat3(1.0), 0u);
    if (isPlaced(hit.placement)) {
        placement = frame.geometry.placements.at[hit.placement];
        space = MeshSpace(placement.worldFromObject, placement.objectFromWorld);
        meeting.object = placement.object;
        toObjectSpace(placement, ray.origin, ray.direction);
    }
    // Finding the weights again is cheaper than carrying them through the traversal.
    vec3 edges = edgeFunctions(meeting.triangle, ray.origin, ray.direction);
    TrianglePoint point = pointOn(hit.triangle, barycentricWeights(edges));
    meeting.weights = point.weights;
    meeting.facet = facetAt(meeting.triangle, point.weights);
    if (isPlaced(hit.placement)) meeting.facet = placeFacet(meeting.facet, placement);
    meeting.cosFront = dot(toViewer, meeting.facet.normal);
    meeting.facet.clearance += 2.0 * abs(hit.margin * meeting.cosFront);

    mat3 normals = cornerNormals(point, space);
    TangentFrame basis = tangentFrameAt(point, space, normals, meeting.facet.normal);
    meeting.lift = liftToCurve(meeting.triangle, point, space, normals, facingOf(meeting));
    meeting.surface =
        surfaceAt(meeting.triangle.material, point, basis, facingOf(meeting), toViewer);
    return meeting;
}

void recordFirstSurface(inout Path path, Errand errand, Meeting meeting, Ray ray, Hit hit) {
    if (findsLabels(errand)) {
        float depth =
            nearDepth(ray.direction) + hit.distance * dot(ray.direction, frame.view.forward);
        path.radiance = vec3(depth, meeting.object + 1u, meeting.triangle.material + 1u);
        return;
    }
    vec3 normal =
        meeting.cosFront < 0.0 ? -meeting.surface.mappedNormal : meeting.surface.mappedNormal;
    errand.pass.guides.at[errand.item] =
        Guides(vec4(meeting.surface.material.baseColor.rgb, 1.0), vec4(normal, 0.0));
}

vec3 ownLight(Path path, Meeting meeting, Ray ray, Hit hit) {
    Material material = meeting.surface.material;
    if (uses(kHasUnlit) && (material.flags & kMaterialUnlit) != 0u) return material.baseColor.rgb;
    if (!uses(kHasEmitters)) return vec3(0.0);
    vec3 light = emitted(material.emission, material.flags, meeting.surface.layers.clearcoat,
                         meeting.cosFront);
    if (!uses(kSamplesTree) || path.events == 0u || light == vec3(0.0)) return light;
    return light * weightOfHit(path, emitterPdf(Receiver(ray.origin, path.receiverNormal),
                                                meeting.triangle, meeting.weights, meeting.facet,
                                                hit.distance, meeting.cosFront));
}

bool isSolid(Meeting meeting) {
    return uses(kHasSolids) && (meeting.surface.material.flags & kMaterialSolid) != 0u;
}

// The bits of Vertex::glass.
uint glassAt(Meeting meeting, Bsdf bsdf) {
    // Both spread light over about 7°. Through smoother glass, hardly a path would find a lamp.
    const float kClearSolidRoughness = 0.45;
    const float kClearThinRoughness = 0.25;
    LobeChances chances = bsdf.chances;
    if (!uses(kHasGlass) || chances.thinGlass + chances.solidGlass == 0.0 ||
        chances.diffuseBelow > 0.0)
        return 0u;
    bool solid = isSolid(meeting);
    bool isClear =
        meeting.surface.material.roughness <= (solid ? kClearSolidRoughness : kClearThinRoughness);
    return kAtGlass | (isClear ? kAtClearGlass : 0u) | (solid ? kAtSolid : 0u) |
           (solid && meeting.cosFront < 0.0 ? kAtSolidBack : 0u);
}

// Total internal reflection can hold a path for hundreds of events, and with interpolated normals
// for ever. So after some, a face that would reflect most of it lets it out unbent.
bool isLetOut(Path path, float eta, float cosView) {
    const uint kFewestEvents = 12;
    return path.freeEvents >= max(frame.transport.bounces, kFewestEvents) &&
           1.0 - square(cosView) > 0.9 * square(eta);
}

// Sets `beyond`, and returns the index there over the index on the path's side.
float lookBeyond(inout Path path, Errand errand, Meeting meeting, Ray ray, Hit hit,
                 out Media beyond) {
    bool inShadowRay = shadowsPassGlass(kFeatures) && path.inShadowRay;
    Media before = inShadowRay ? path.shadowMedia : path.media;
    bool leavesAnother = uses(kHasSolids) && hit.margin < 0.0;
    beyond = before;
    if (!isSolid(meeting)) {
        if (leavesAnother) beyond = afterLeaving(before, before.x);
        return 1.0;
    }
    uint solid = meeting.triangle.material;
    float hue = inShadowRay ? 0.0 : 3.0 * sobol(errand.sequence, kDrawHue).x - 1.5;
    if (uses(kHasDispersion) && !inShadowRay && !path.hasHue &&
        meeting.surface.layers.dispersion > 0.0) {
        path.hasHue = true;
        path.throughput *= colorOfHue(hue);
    }
    bool enters = meeting.cosFront >= 0.0;
    if (!enters) beyond = afterLeaving(beyond, solid);
    if (leavesAnother) beyond = afterLeaving(beyond, beyond.x);
    if (enters) beyond = afterEntering(beyond, solid);
    bool isUnlisted = !enters && all(notEqual(before, Media(solid)));
    float eta = indexOf(beyond.x, hue) / indexOf(isUnlisted ? solid : before.x, hue);
    // A straight ray would be caught by total internal reflection where the refracted one is not.
    if (inShadowRay) return max(eta, 1.0 / eta);
    return isLetOut(path, eta, dot(ray.direction, meeting.surface.worldFromLocal[2])) ? 1.0 : eta;
}

// A path's own ray goes on through a pane by chance, unless it may not scatter.
bool passesPane(inout Path path, Errand errand, vec3 pane) {
    // The reflection is faint but may be of something bright, so it keeps a fair share.
    float chance = mayScatter(path) ? min(largest(pane), 0.9) : float(pane != vec3(0.0));
    Sampler sequence = Sampler(errand.sequence.seed + path.panes, errand.sequence.index);
    bool passes = sobol(sequence, drawOf(path, kDrawPane)).x < chance;
    path.throughput *= passes ? pane / chance : vec3(1.0 / (1.0 - chance));
    return passes;
}

// A shadow ray always goes on through a pane or clear glass, with what light that passes.
bool shadowPasses(inout Path path, Ray ray, Hit hit, Vertex vertex, bool isPane) {
    if (!isPane && !isAt(vertex, kAtClearGlass)) return false;
    path.unshadowed *= vertex.bsdf.straight;
    if (shadowsPassGlass(kFeatures) && ray.passesGlass) {
        path.unshadowed *= transmittance(path.shadowMedia.x, hit.distance - ray.passedDistance);
        path.shadowMedia = vertex.beyond;
    }
    return path.unshadowed != vec3(0.0);
}

// A shadow ray must be able to pass the triangle. Sets `vertex` if the path scatters.
uint meetSurface(inout Path path, Errand errand, inout Ray ray, Hit hit, inout Vertex vertex) {
    if (!mayScatter(path) && !uses(kHasEmitters | kHasUnlit | kWritesGuides) && !raysPass())
        return kPathEnds;
    Meeting meeting = describeHit(ray, hit);
    bool inShadowRay = raysPass() && path.inShadowRay;
    if (uses(kWritesGuides) && isAtFirstSurface(path))
        recordFirstSurface(path, errand, meeting, ray, hit);
    if (findsLabels(errand)) return kPathEnds;

    if (isSolid(meeting) && path.events == 0u && meeting.cosFront < 0.0)
        path.media.x = meeting.triangle.material;
    vec3 unabsorbed = transmittance(path.media.x, hit.distance);
    if (!inShadowRay && uses(kHasEmitters | kHasUnlit))
        path.radiance += path.throughput * unabsorbed * ownLight(path, meeting, ray, hit);
    bool isPane = uses(kHasPanes) && (meeting.triangle.flags & kTrianglePane) != 0u;
    if (uses(kHasUnlit) && (meeting.surface.material.flags & kMaterialUnlit) != 0u)
        return kPathEnds;
    if (!mayScatter(path) && !isPane && !inShadowRay) return kPathEnds;

    float eta = lookBeyond(path, errand, meeting, ray, hit, vertex.beyond);
    vec2 shift = unpackUnorm2x16(randomBits(errand.sequence, drawOf(path, kDrawLattice)));
    vertex.bsdf = makeBsdf(meeting.surface, -ray.direction, eta, shift);
    vertex.glass = glassAt(meeting, vertex.bsdf);
    if (inShadowRay ? shadowPasses(path, ray, hit, vertex, isPane)
                    : isPane && passesPane(path, errand, vertex.bsdf.straight)) {
        ray.passedDistance = hit.distance + abs(hit.margin);
        return ++path.panes > kMaxPanes ? kPathEnds : kRayPasses;
    }
    if (inShadowRay || !mayScatter(path)) return kPathEnds;

    path.throughput *= unabsorbed;
    vertex.position = meeting.facet.position;
    vertex.facing = facingOf(meeting);
    vertex.clearance = meeting.facet.clearance;
    vertex.lift = meeting.lift;
    vertex.worldFromLocal = meeting.surface.worldFromLocal;
    return kPathScatters;
}

#endif
