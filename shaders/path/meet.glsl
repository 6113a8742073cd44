// What a path does at a triangle.
#ifndef RAYPOOL_PATH_MEET_GLSL
#define RAYPOOL_PATH_MEET_GLSL

#include "path/escape.glsl"
#include "shade/layers.glsl"
#include "trace/triangle.glsl"

const uint kPathEnds = 0;
const uint kRayPasses = 1;
const uint kPathScatters = 2;

// A hit, in world space.
struct Meeting {
    Triangle triangle;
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
    meeting.triangle = frame.geometry.triangles.at[hit.triangle];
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
    meeting.facet = facetAt(meeting.triangle, point.weights);
    if (isPlaced(hit.placement)) meeting.facet = placeFacet(meeting.facet, placement);
    meeting.cosFront = dot(toViewer, meeting.facet.normal);

    mat3 normals = cornerNormals(point, space);
    TangentFrame basis = tangentFrameAt(point, space, normals, meeting.facet.normal);
    meeting.lift = liftToCurve(meeting.triangle, point, space, normals, facingOf(meeting));
    meeting.surface =
        surfaceAt(meeting.triangle.material, point, basis, facingOf(meeting), toViewer);
    return meeting;
}

void recordFirstSurface(inout Path path, Errand errand, Meeting meeting, Ray ray, Hit hit) {
    if (findsLabels(errand)) {
        float depth = hit.distance * dot(ray.direction, frame.view.forward);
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
    if (!uses(kSamplesTree) || path.bounces == 0u || light == vec3(0.0)) return light;
    return light *
           weightOfHit(path, emitterPdf(Receiver(ray.origin, path.receiverNormal), meeting.triangle,
                                        meeting.facet, hit.distance, meeting.cosFront));
}

bool isSolid(Meeting meeting) {
    return uses(kHasSolids) && (meeting.surface.material.flags & kMaterialSolid) != 0u;
}

// Sets `beyond`, and returns the index there over the index on the path's side.
float lookBeyond(inout Path path, Errand errand, Meeting meeting, out Media beyond) {
    beyond = path.media;
    if (!isSolid(meeting)) return 1.0;
    uint solid = meeting.triangle.material;
    float hue = 3.0 * sobol(errand.sequence, kDrawHue).x - 1.5;
    if (uses(kHasDispersion) && !path.hasHue && meeting.surface.layers.dispersion > 0.0) {
        path.hasHue = true;
        path.throughput *= colorOfHue(hue);
    }
    bool enters = meeting.cosFront >= 0.0;
    beyond = enters ? afterEntering(path.media, solid) : afterLeaving(path.media, solid);
    bool isUnlisted = !enters && all(notEqual(path.media, Media(solid)));
    return indexOf(beyond.x, hue) / indexOf(isUnlisted ? solid : path.media.x, hue);
}

// A shadow ray always goes on through a pane. Another does so by chance, unless it may not scatter.
bool passesPane(inout Path path, Errand errand, vec3 pane, bool mayScatter) {
    if (path.inShadowRay) {
        path.unshadowed *= pane;
        return pane != vec3(0.0);
    }
    // The reflection is faint but may be of something bright, so it keeps a fair share.
    float chance = mayScatter ? min(largest(pane), 0.9) : float(pane != vec3(0.0));
    Sampler sequence = Sampler(errand.sequence.seed + path.panes, errand.sequence.index);
    bool passes = sobol(sequence, drawOf(path, kDrawPane)).x < chance;
    path.throughput *= passes ? pane / chance : vec3(1.0 / (1.0 - chance));
    return passes;
}

// For a shadow ray, the triangle must be a pane. Sets `vertex` if the path scatters.
uint meetSurface(inout Path path, Errand errand, inout Ray ray, Hit hit, inout Vertex vertex) {
    bool mayScatter = path.bounces < frame.transport.bounces;
    if (!mayScatter && !uses(kHasEmitters | kHasUnlit | kHasPanes | kWritesGuides))
        return kPathEnds;
    Meeting meeting = describeHit(ray, hit);
    bool inShadowRay = uses(kHasPanes) && path.inShadowRay;
    if (uses(kWritesGuides) && isAtFirstSurface(path))
        recordFirstSurface(path, errand, meeting, ray, hit);
    if (findsLabels(errand)) return kPathEnds;

    if (isSolid(meeting) && path.bounces == 0u && meeting.cosFront < 0.0)
        path.media.x = meeting.triangle.material;
    vec3 unabsorbed = transmittance(path.media.x, hit.distance);
    if (!inShadowRay && uses(kHasEmitters | kHasUnlit))
        path.radiance += path.throughput * unabsorbed * ownLight(path, meeting, ray, hit);
    bool isPane = uses(kHasPanes) && (meeting.triangle.flags & kTrianglePane) != 0u;
    if (uses(kHasUnlit) && (meeting.surface.material.flags & kMaterialUnlit) != 0u)
        return kPathEnds;
    if (!mayScatter && !isPane) return kPathEnds;

    float eta = lookBeyond(path, errand, meeting, vertex.beyond);
    vec2 shift = unpackUnorm2x16(randomBits(errand.sequence, drawOf(path, kDrawLattice)));
    vertex.bsdf = makeBsdf(meeting.surface, -ray.direction, eta, shift);
    if (isPane && passesPane(path, errand, vertex.bsdf.pane, mayScatter)) {
        ray.passedDistance = hit.distance;
        return ++path.panes > kMaxPanes ? kPathEnds : kRayPasses;
    }
    if (inShadowRay || !mayScatter) return kPathEnds;

    path.throughput *= unabsorbed;
    vertex.position = meeting.facet.position;
    vertex.facing = facingOf(meeting);
    vertex.clearance = meeting.facet.clearance;
    vertex.lift = meeting.lift;
    vertex.worldFromLocal = meeting.surface.worldFromLocal;
    return kPathScatters;
}

#endif
