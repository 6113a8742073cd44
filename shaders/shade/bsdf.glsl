// "Material" of docs/light.md. Directions are of unit length, point away from the surface, and are
// in the frame whose z is the shading normal. Densities are per solid angle.
#ifndef RAYPOOL_SHADE_BSDF_GLSL
#define RAYPOOL_SHADE_BSDF_GLSL

#include "shade/microfacet.glsl"

struct BsdfInputs {
    vec3 baseColor;
    float metallic;
    float roughness;
    vec3 dielectricF0;
    float dielectricF90;
};

// The material as seen from one direction. The metal and the dielectric share a lobe, and Schlick's
// Fresnel term is linear, so their two layers add up to one.
struct Bsdf {
    vec3 toViewer;
    vec3 diffuse;
    vec3 headOn;
    vec3 grazing;
    float alpha;
    float specularChance;
};

struct Scattering {
    vec3 value;  // the BSDF times the cosine
    float pdf;
};

Bsdf makeBsdf(BsdfInputs inputs, vec3 toViewer) {
    toViewer.z = max(toViewer.z, 1e-6);
    Bsdf bsdf = Bsdf(toViewer, inputs.baseColor, vec3(0.0), vec3(0.0), 1.0, 0.0);
    if (!uses(kHasSpecular)) return bsdf;

    vec2 albedos = specularAlbedos(toViewer.z, inputs.roughness);
    float lost = 1.0 / (albedos.x + albedos.y) - 1.0;
    vec3 metal = inputs.metallic * (1.0 + inputs.baseColor * lost);
    vec3 dielectric = (1.0 - inputs.metallic) * (1.0 + inputs.dielectricF0 * lost);
    bsdf.headOn = metal * inputs.baseColor + dielectric * inputs.dielectricF0;
    bsdf.grazing = metal + dielectric * inputs.dielectricF90;
    float taken =
        largest(dielectric * (inputs.dielectricF0 * albedos.x + inputs.dielectricF90 * albedos.y));
    bsdf.diffuse *= max(1.0 - inputs.metallic - taken, 0.0);
    bsdf.alpha = max(square(inputs.roughness), 1e-4);

    float specular = largest(bsdf.headOn * albedos.x + bsdf.grazing * albedos.y);
    bsdf.specularChance = specular / max(specular + largest(bsdf.diffuse), 1e-20);
    return bsdf;
}

Scattering evaluateBsdf(Bsdf bsdf, vec3 toLight) {
    if (!(toLight.z > 0.0)) return Scattering(vec3(0.0), 0.0);
    float cosinePdf = toLight.z / kPi;
    if (!uses(kHasSpecular)) return Scattering(bsdf.diffuse * cosinePdf, cosinePdf);

    vec3 halfway = normalize(bsdf.toViewer + toLight);
    float density = ggxDensity(halfway, bsdf.alpha);
    float slant = clamp(1.0 - dot(bsdf.toViewer, halfway), 0.0, 1.0);
    vec3 fresnel = mix(bsdf.headOn, bsdf.grazing, square(square(slant)) * slant);
    float lobe = density * ggxVisibility(bsdf.toViewer, toLight, bsdf.alpha) * toLight.z;
    float lobePdf = reflectionPdf(bsdf.toViewer, density, bsdf.alpha);
    return Scattering(bsdf.diffuse * cosinePdf + fresnel * lobe,
                      (1.0 - bsdf.specularChance) * cosinePdf + bsdf.specularChance * lobePdf);
}

// Follows evaluateBsdf's density. A direction below the surface is a failed draw.
vec3 sampleBsdf(Bsdf bsdf, vec2 u) {
    if (!uses(kHasSpecular)) return cosineHemisphere(u);
    // The number that chooses the lobe is stretched and used again, which keeps it stratified.
    if (u.x < bsdf.specularChance) {
        u.x = min(u.x / bsdf.specularChance, kBelowOne);
        return reflect(-bsdf.toViewer, sampleVisibleNormal(bsdf.toViewer, bsdf.alpha, u));
    }
    u.x = min((u.x - bsdf.specularChance) / (1.0 - bsdf.specularChance), kBelowOne);
    return cosineHemisphere(u);
}

#endif
