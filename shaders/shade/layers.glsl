// "Material" of docs/light.md: works down through the layers, and gives each lobe its share.
#ifndef RAYPOOL_SHADE_LAYERS_GLSL
#define RAYPOOL_SHADE_LAYERS_GLSL

#include "shade/bsdf.glsl"
#include "shade/surface.glsl"
#include "shade/thin_film.glsl"

// Each function below takes the share of light that reaches its layer, and returns what passes.
// Until makeBsdf's end, the chances are the lobes' albedos.

float addCoat(inout Bsdf bsdf, Surface surface) {
    Layers layers = surface.layers;
    if (!uses(kHasClearcoat) || layers.clearcoat == 0.0) return 1.0;
    bsdf.coatNormal = surface.coatNormal * surface.worldFromLocal;
    bsdf.coatAlpha = widthOf(layers.clearcoatRoughness);
    float cosView = max(dot(bsdf.toViewer, bsdf.coatNormal), 0.0);
    vec2 albedos = tabulatedAlbedos(cosView, layers.clearcoatRoughness).xy;
    addGloss(bsdf.coat, layers.clearcoat, compensated(vec3(0.04), vec3(1.0), albedos));
    bsdf.chances.coat = albedoOf(bsdf.coat, albedos).x;
    return 1.0 - bsdf.chances.coat;
}

float addSheen(inout Bsdf bsdf, Layers layers, float reaching) {
    if (!uses(kHasSheen)) return reaching;
    float roughness = max(layers.sheenRoughness, 0.1);
    float albedo = tabulatedAlbedos(bsdf.toViewer.z, roughness).z;
    bsdf.sheenAlpha = square(roughness);
    bsdf.sheen = reaching * layers.sheenColor / max(albedo, 1.0);
    bsdf.chances.diffuse = largest(bsdf.sheen) * albedo;
    return max(reaching - bsdf.chances.diffuse, 0.0);
}

// What the metal and the dielectric have in common.
struct SpecularLayer {
    vec2 albedos;  // A and B
    float iridescence;
    vec3 film;  // J
};

vec3 dielectricHeadOn(Layers layers) {
    return min(square((layers.ior - 1.0) / (layers.ior + 1.0)) * layers.specularColor, 1.0);
}

vec3 filmOver(vec3 headOn, Surface surface, float cosView) {
    return thinFilmReflectance(headOn, surface.layers.iridescenceIor, surface.filmNm, cosView);
}

SpecularLayer specularLayerOf(inout Bsdf bsdf, Surface surface, vec2 shift) {
    Layers layers = surface.layers;
    bsdf.alpha = vec2(widthOf(surface.material.roughness));
    SpecularLayer layer = SpecularLayer(
        tabulatedAlbedos(bsdf.toViewer.z, surface.material.roughness).xy, 0.0, vec3(0.0));
    if (uses(kHasAnisotropy) && layers.anisotropy > 0.0) {
        bsdf.alpha.x = mix(bsdf.alpha.y, 1.0, square(layers.anisotropy));
        layer.albedos = summedAlbedos(bsdf.toViewer, bsdf.alpha, shift);
    }
    if (uses(kHasIridescence) && layers.iridescence > 0.0 && surface.filmNm > 0.0) {
        layer.iridescence = layers.iridescence;
        layer.film = layers.specular * filmOver(dielectricHeadOn(layers), surface, bsdf.toViewer.z);
    }
    return layer;
}

// Schlick's Fresnel term is linear, so every layer with this lobe adds into one Gloss.
float addMetal(inout Bsdf bsdf, Surface surface, SpecularLayer layer, float reaching) {
    vec3 color = surface.material.baseColor.rgb;
    float share = reaching * surface.material.metallic;
    addGloss(bsdf.gloss, share * (1.0 - layer.iridescence),
             compensated(color, vec3(1.0), layer.albedos));
    if (uses(kHasIridescence) && share * layer.iridescence > 0.0) {
        vec3 film = filmOver(color, surface, bsdf.toViewer.z);
        addGloss(bsdf.gloss, share * layer.iridescence, compensated(film, film, layer.albedos));
    }
    return reaching - share;
}

float addSolidGlass(inout Bsdf bsdf, Surface surface, SpecularLayer layer, float eta, vec2 shift,
                    float reaching) {
    Layers layers = surface.layers;
    if (!uses(kHasSolids) || (surface.material.flags & kMaterialSolid) == 0u ||
        layers.transmission == 0.0)
        return reaching;
    float share = reaching * layers.transmission;
    bsdf.solidGlass =
        Glass(abs(eta - 1.0) < 1e-3 ? 1.001 : eta, layers.specular, layers.specularColor,
              layer.iridescence, layer.film, sqrt(surface.material.baseColor.rgb), vec3(0.0));
    bsdf.solidGlass.scale = share / glassAlbedo(bsdf.solidGlass, bsdf.alpha, bsdf.toViewer, shift);
    bsdf.chances.solidGlass = share;
    if (uses(kShadowsPassGlass)) {
        vec3 withheld = glassFresnel(bsdf.solidGlass, bsdf.toViewer.z).withheld;
        bsdf.straight = share * bsdf.solidGlass.tint * (1.0 - withheld);
    }
    return reaching - share;
}

vec3 addSpecular(inout Bsdf bsdf, Layers layers, SpecularLayer layer, float reaching) {
    Gloss plain = compensated(layers.specular * dielectricHeadOn(layers), vec3(layers.specular),
                              layer.albedos);
    addGloss(bsdf.gloss, reaching * (1.0 - layer.iridescence), plain);
    vec3 taken = vec3(largest(albedoOf(plain, layer.albedos)));
    if (uses(kHasIridescence)) {
        Gloss film = compensated(layer.film, layer.film, layer.albedos);
        addGloss(bsdf.gloss, reaching * layer.iridescence, film);
        taken = mix(taken, albedoOf(film, layer.albedos), layer.iridescence);
    }
    bsdf.chances.gloss = largest(albedoOf(bsdf.gloss, layer.albedos));
    return reaching * max(1.0 - taken, 0.0);
}

vec3 addThinGlass(inout Bsdf bsdf, Surface surface, SpecularLayer layer, vec3 reaching) {
    uint flags = surface.material.flags;
    if (!uses(kHasThinGlass | kHasPanes) || (flags & kMaterialSolid) != 0u) return reaching;
    vec3 passing = reaching * surface.layers.transmission * surface.material.baseColor.rgb;
    bsdf.straight = passing;
    if (uses(kHasThinGlass) && (flags & kMaterialPane) == 0u) {
        bsdf.thinGlass = passing / (layer.albedos.x + layer.albedos.y);
        bsdf.chances.thinGlass = largest(passing);
    }
    return reaching * (1.0 - surface.layers.transmission);
}

void addDiffuse(inout Bsdf bsdf, Surface surface, vec3 reaching) {
    float below = uses(kHasDiffuseTransmission) ? surface.layers.diffuseTransmission : 0.0;
    bsdf.diffuse = reaching * (1.0 - below) * surface.material.baseColor.rgb;
    bsdf.chances.diffuse += largest(bsdf.diffuse);
    if (!uses(kHasDiffuseTransmission)) return;
    bsdf.diffuseBelow = reaching * below * surface.layers.diffuseTransmissionColor;
    bsdf.chances.diffuseBelow = largest(bsdf.diffuseBelow);
}

// `toViewer` is in world space, `eta` is as in Glass, and `shift` is a random point of the unit
// square.
Bsdf makeBsdf(Surface surface, vec3 toViewer, float eta, vec2 shift) {
    vec3 v = toViewer * surface.worldFromLocal;
    Bsdf bsdf = lambertBsdf(surface.material.baseColor.rgb, vec3(v.xy, max(v.z, 1e-6)));
    if (!uses(kHasSpecular)) return bsdf;

    bsdf.chances.diffuse = 0.0;
    SpecularLayer layer = specularLayerOf(bsdf, surface, shift);
    float reaching = addCoat(bsdf, surface);
    reaching = addSheen(bsdf, surface.layers, reaching);
    reaching = addMetal(bsdf, surface, layer, reaching);
    reaching = addSolidGlass(bsdf, surface, layer, eta, shift, reaching);
    vec3 beneath = addSpecular(bsdf, surface.layers, layer, reaching);
    addDiffuse(bsdf, surface, addThinGlass(bsdf, surface, layer, beneath));

    LobeChances c = bsdf.chances;
    bsdf.albedo = c.diffuse + c.diffuseBelow + c.gloss + c.thinGlass + c.solidGlass + c.coat;
    float scale = 1.0 / max(bsdf.albedo, 1e-20);
    bsdf.chances = LobeChances(scale * c.diffuse, scale * c.diffuseBelow, scale * c.gloss,
                               scale * c.thinGlass, scale * c.solidGlass, scale * c.coat);
    return bsdf;
}

#endif
