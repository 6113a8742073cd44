// What a path does at a triangle, or at the floor.
#ifndef RAYPOOL_PATH_INTERACTION_GLSL
#define RAYPOOL_PATH_INTERACTION_GLSL

#include "path/camera.glsl"
#include "path/escape.glsl"
#include "shade/layers.glsl"
#include "trace/triangle.glsl"

const uint kPathEnds = 0;
const uint kRayPasses = 1;
const uint kPathScatters = 2;

// A hit, in world space.
struct SurfaceInteraction {
    Part part;
    uint primitive;
    vec2 weights;
    SurfacePoint point;
    float cosFront;  // of the way back along the ray
    vec3 lift;
    Surface surface;
};

vec3 facingOf(SurfaceInteraction interaction) {
    return interaction.cosFront < 0.0 ? -interaction.point.normal : interaction.point.normal;
}

SurfaceInteraction describeHit(Ray ray, Hit hit) {
    SurfaceInteraction interaction;
    Triangle triangle = triangleOf(hit);
    interaction.part = partAt(hit.instance, triangle.slot);
    interaction.primitive = triangle.primitive;
    vec3 toViewer = -ray.direction;
    toObjectSpace(hit.instance, ray.origin, ray.direction);
    // Finding the weights again is cheaper than carrying them through the traversal.
    interaction.weights = barycentricWeights(edgeFunctions(triangle, ray.origin, ray.direction));
    interaction.point = surfacePointAt(triangle, interaction.weights);
    MeshSpace space = MeshSpace(mat3(1.0), mat3(1.0));
    if (uses(kHasInstances)) {
        Instance instance = frame.instances.at[hit.instance];
        space = MeshSpace(instance.worldFromObject, instance.objectFromWorld);
        interaction.point = toWorldSpace(interaction.point, instance);
    }
    interaction.cosFront = dot(toViewer, interaction.point.normal);
    interaction.point.clearance += 2.0 * abs(hit.margin * interaction.cosFront);

    TrianglePoint point = pointInScene(hit.instance, hit.triangle, interaction.weights);
    mat3 normals = cornerNormals(point, space);
    TangentFrame basis = tangentFrameAt(point, space, normals, interaction.point.normal);
    interaction.lift = liftToCurve(triangle, point, space, normals, facingOf(interaction));
    interaction.surface =
        surfaceAt(interaction.part.material, point, basis, facingOf(interaction), toViewer);
    return interaction;
}

// Its ids, which are one more than these, are 0.
SurfaceInteraction describeFloor(Ray ray, Hit hit) {
    return SurfaceInteraction(Part(~0u, 0u, 0u, ~0u), 0u, vec2(0.0), floorPoint(ray, hit),
                              -ray.direction.y, vec3(0.0), floorSurface());
}

void recordAovs(inout Path path, PathId pathId, SurfaceInteraction interaction, Ray ray, Hit hit) {
    if (findsLabels(pathId)) {
        float depth = depthOf(viewOf(pathId), ray.direction, hit.distance);
        path.radiance = vec3(depth, interaction.part.object + 1u, interaction.part.material + 1u);
        if (pathId.pass.findsLabels == kFindsLabelsAndHits) {
            uint part =
                isFloor(hit) ? kHitNoPart : firstPartOf(hit.instance) + triangleOf(hit).slot + 1u;
            PixelHitArray(pathId.pass.aovs).at[pathId.item] =
                PixelHit(interaction.point.position, part, interaction.primitive);
        }
        return;
    }
    vec3 normal = interaction.cosFront < 0.0 ? -interaction.surface.mappedNormal
                                             : interaction.surface.mappedNormal;
    recordSurface(path, pathId, interaction.surface, normal);
}

vec3 ownLight(Path path, SurfaceInteraction interaction, Ray ray, Hit hit) {
    Material material = interaction.surface.material;
    if (uses(kHasUnlit) && (material.flags & kMaterialUnlit) != 0u) return material.baseColor.rgb;
    if (!uses(kHasEmitters)) return vec3(0.0);
    vec3 light = emitted(material.emission, material.flags, interaction.surface.layers.clearcoat,
                         interaction.cosFront);
    if (!uses(kSamplesLightTree) || path.events == 0u || light == vec3(0.0)) return light;
    uint emitter = (interaction.part.flags >> kPartEmitterShift) + interaction.primitive;
    float pdf = emitterPdf(Receiver(ray.origin, path.receiverNormal), emitter, interaction.weights,
                           interaction.point, hit.distance, interaction.cosFront);
    return light * weightOfHit(path, pdf);
}

bool isSolid(SurfaceInteraction interaction) {
    return uses(kHasSolids) && (interaction.surface.material.flags & kMaterialSolid) != 0u;
}

// The bits of Vertex::glass.
uint glassAt(SurfaceInteraction interaction, Bsdf bsdf) {
    // Both spread light over about 7°. Through smoother glass, hardly a path would find a punctual
    // light.
    const float kClearSolidRoughness = 0.45;
    const float kClearThinRoughness = 0.25;
    LobeChances chances = bsdf.chances;
    if (!uses(kHasGlass) || chances.thinGlass + chances.solidGlass == 0.0 ||
        chances.diffuseBelow > 0.0)
        return 0u;
    bool solid = isSolid(interaction);
    bool isClear = interaction.surface.material.roughness <=
                   (solid ? kClearSolidRoughness : kClearThinRoughness);
    return kAtGlass | (isClear ? kAtClearGlass : 0u) | (solid ? kAtSolid : 0u) |
           (solid && interaction.cosFront < 0.0 ? kAtSolidBack : 0u);
}

// Total internal reflection can hold a path for hundreds of events, and with interpolated normals
// for ever. So after some, a face that would reflect most of it lets it out unbent.
bool isLetOut(Path path, float eta, float cosView) {
    const uint kFewestEvents = 12;
    return path.freeEvents >= max(frame.transport.bounces, kFewestEvents) &&
           1.0 - square(cosView) > 0.9 * square(eta);
}

// Sets `beyond`, and returns the index there over the index on the path's side.
float lookBeyond(inout Path path, PathId pathId, SurfaceInteraction interaction, Ray ray, Hit hit,
                 out Media beyond) {
    bool inShadowRay = uses(kShadowsPassGlass) && path.inShadowRay;
    Media before = inShadowRay ? path.shadowMedia : path.media;
    bool leavesAnother = uses(kHasSolids) && hit.margin < 0.0;
    beyond = before;
    if (!isSolid(interaction)) {
        if (leavesAnother) beyond = afterLeaving(before, before.x);
        return 1.0;
    }
    uint solid = interaction.part.material;
    float wavelength =
        inShadowRay ? 0.0 : 3.0 * sobol(wholeSequenceOf(pathId), kDrawWavelength).x - 1.5;
    if (uses(kHasDispersion) && !inShadowRay && !path.hasWavelength &&
        interaction.surface.layers.dispersion > 0.0) {
        path.hasWavelength = true;
        path.throughput *= colorOfWavelength(wavelength);
    }
    bool enters = interaction.cosFront >= 0.0;
    if (!enters) beyond = afterLeaving(beyond, solid);
    if (leavesAnother) beyond = afterLeaving(beyond, beyond.x);
    if (enters) beyond = afterEntering(beyond, solid);
    bool isUnlisted = !enters && all(notEqual(before, Media(solid)));
    float eta = indexOf(beyond.x, wavelength) / indexOf(isUnlisted ? solid : before.x, wavelength);
    // A straight ray would be caught by total internal reflection where the refracted one is not.
    if (inShadowRay) return max(eta, 1.0 / eta);
    return isLetOut(path, eta, dot(ray.direction, interaction.surface.worldFromLocal[2])) ? 1.0
                                                                                          : eta;
}

// A path's own ray goes on through a pane by chance, unless it may not scatter.
bool passesPane(inout Path path, PathId pathId, vec3 pane) {
    // The reflection is faint but may be of something bright, so it keeps a fair share.
    float chance = mayScatter(path) ? min(largest(pane), 0.9) : float(pane != vec3(0.0));
    Sampler sequence = Sampler(pathId.sequence.seed + path.panes, pathId.sequence.index);
    bool passes = sobol(sequence, drawOf(path, kDrawPane)).x < chance;
    path.throughput *= passes ? pane / chance : vec3(1.0 / (1.0 - chance));
    return passes;
}

// A shadow ray always goes on through a pane or clear glass, with what light that passes.
bool shadowPasses(inout Path path, Ray ray, Hit hit, Vertex vertex, bool isPane) {
    if (!isPane && !isAt(vertex, kAtClearGlass)) return false;
    path.unshadowed *= vertex.bsdf.straight;
    if (uses(kShadowsPassGlass) && ray.passesGlass) {
        path.unshadowed *= transmittance(path.shadowMedia.x, hit.distance - ray.passedDistance);
        path.shadowMedia = vertex.beyond;
    }
    return path.unshadowed != vec3(0.0);
}

// A shadow ray must be able to pass the triangle. Sets `vertex` if the path scatters.
uint shadeSurface(inout Path path, PathId pathId, inout Ray ray, Hit hit, inout Vertex vertex) {
    if (!mayScatter(path) && !uses(kHasEmitters | kHasUnlit | kWritesAovs) && !raysPass())
        return kPathEnds;
    SurfaceInteraction interaction = isFloor(hit) ? describeFloor(ray, hit) : describeHit(ray, hit);
    bool inShadowRay = raysPass() && path.inShadowRay;
    if (uses(kWritesAovs) && !inShadowRay && path.sibling == 0u)
        recordAovs(path, pathId, interaction, ray, hit);
    if (findsLabels(pathId)) return kPathEnds;

    if (isSolid(interaction) && path.events == 0u && !inShadowRay && interaction.cosFront < 0.0)
        path.media.x = interaction.part.material;
    vec3 unabsorbed = transmittance(path.media.x, hit.distance);
    if (!inShadowRay && uses(kHasEmitters | kHasUnlit))
        path.radiance += path.throughput * unabsorbed * ownLight(path, interaction, ray, hit);
    bool isPane = uses(kHasPanes) && (interaction.part.flags & kPartPane) != 0u;
    if (uses(kHasUnlit) && (interaction.surface.material.flags & kMaterialUnlit) != 0u)
        return kPathEnds;
    if (!mayScatter(path) && !isPane && !inShadowRay) return kPathEnds;

    float eta = lookBeyond(path, pathId, interaction, ray, hit, vertex.beyond);
    vec2 shift = unpackUnorm2x16(randomBits(pathId.sequence, drawOf(path, kDrawLattice)));
    vertex.bsdf = makeBsdf(interaction.surface, -ray.direction, eta, shift);
    vertex.glass = glassAt(interaction, vertex.bsdf);
    if (inShadowRay ? shadowPasses(path, ray, hit, vertex, isPane)
                    : isPane && passesPane(path, pathId, vertex.bsdf.straight)) {
        ray.passedDistance = hit.distance + abs(hit.margin);
        return ++path.panes > kMaxPanes ? kPathEnds : kRayPasses;
    }
    if (inShadowRay || !mayScatter(path)) return kPathEnds;

    path.throughput *= unabsorbed;
    vertex.position = interaction.point.position;
    vertex.facing = facingOf(interaction);
    vertex.clearance = interaction.point.clearance;
    vertex.lift = interaction.lift;
    vertex.worldFromLocal = interaction.surface.worldFromLocal;
    return kPathScatters;
}

#endif
