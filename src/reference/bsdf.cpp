#include "reference/bsdf.hpp"

#include "reference/sheen.hpp"
#include "reference/thin_film.hpp"

namespace raypool::reference {
namespace {

// The view in a frame, kept above its horizon against rounding.
glm::dvec3 viewIn(const glm::dmat3& frame, const glm::dvec3& view) {
    const glm::dvec3 v = view * frame;
    return {v.x, v.y, std::clamp(v.z, 1e-12, 1.0)};
}

// Layers on one set of microfacets, which add up to one lobe.
struct Layers {
    Layers(const Ggx& ggx, const glm::dvec3& v, Random& random)
        : lobe{ggx, v, Rgb(0), Rgb(0)}, terms(lobeAlbedo(ggx, v, random)) {}

    // Adds `share` of layer(F₀, F₉₀), and returns albedo(F₀, F₉₀).
    Rgb add(double share, const Rgb& f0, const Rgb& f90) {
        const Rgb k = 1.0 + f0 * (1 / (terms.a + terms.b) - 1);
        lobe.headOn += share * f0 * k;
        lobe.grazing += share * f90 * k;
        return (f0 * terms.a + f90 * terms.b) * k;
    }

    double albedo() const { return mean(lobe.headOn * terms.a + lobe.grazing * terms.b); }

    SpecularLobe lobe;
    LobeAlbedo terms;
};

}  // namespace

Bsdf::Bsdf(const MaterialInputs& inputs, const Orientation& orientation, const glm::dvec3& view,
           Random& random)
    : normal_(orientation.normal),
      coatNormal_(inputs.clearcoat > 0 ? orientation.coatNormal : orientation.normal) {
    MaterialInputs base = inputs;
    if (orientation.grain == glm::dvec3(0)) base.anisotropy = 0;
    if (inputs.filmNm <= 0) base.iridescence = 0;
    const glm::dmat3 frame = frameAbout(orientation.normal, orientation.grain);
    const glm::dvec3 v = viewIn(frame, view);
    const double belowCoat = addCoat(inputs, orientation.coatNormal, view, random);
    addBase(base, addSheen(inputs, belowCoat, frame, v), frame, v, random);
}

double Bsdf::addCoat(const MaterialInputs& inputs, const glm::dvec3& normal, const glm::dvec3& view,
                     Random& random) {
    if (inputs.clearcoat == 0) return 1;
    const glm::dmat3 frame = frameAbout(normal);
    Layers coat(Ggx::fromRoughness(inputs.clearcoatRoughness), viewIn(frame, view), random);
    coat.add(inputs.clearcoat, Rgb(0.04), Rgb(1));
    add(coat.lobe, frame, Rgb(1), coat.albedo());
    return std::max(1 - coat.albedo(), 0.0);
}

double Bsdf::addSheen(const MaterialInputs& inputs, double share, const glm::dmat3& frame,
                      const glm::dvec3& v) {
    if (inputs.sheenColor == Rgb(0)) return share;
    const double albedo = sheenLobeAlbedo(inputs.sheenRoughness, v.z);
    add(SheenLobe{inputs.sheenRoughness, v}, frame,
        share * inputs.sheenColor / std::max(albedo, 1.0), albedo);
    return share * (1 - largest(inputs.sheenColor) * std::min(albedo, 1.0));
}

void Bsdf::addBase(const MaterialInputs& inputs, double share, const glm::dmat3& frame,
                   const glm::dvec3& v, Random& random) {
    const Rgb& c = inputs.baseColor;
    const double i = inputs.iridescence;
    const auto film = [&](const Rgb& base) {
        return i > 0 ? filmReflectance(base, inputs.filmIor, inputs.filmNm, v.z) : Rgb(0);
    };
    const double metal = share * inputs.metallic;
    const double opaque = (share - metal) * (1 - inputs.transmission);
    const double glass = (share - metal) * inputs.transmission;
    const double thin = inputs.wall == Wall::Solid ? 0 : glass;

    Layers layers(Ggx::fromRoughness(inputs.roughness, inputs.anisotropy), v, random);
    const Rgb metalFilm = metal > 0 ? film(c) : Rgb(0);
    layers.add(metal * (1 - i), c, Rgb(1));
    layers.add(metal * i, metalFilm, metalFilm);

    const double w = inputs.specular;
    const Rgb tinted =
        glm::min(square((inputs.ior - 1) / (inputs.ior + 1)) * inputs.specularColor, 1.0);
    const Rgb j = w * film(tinted);
    const Rgb plainAlbedo = layers.add((opaque + thin) * (1 - i), w * tinted, Rgb(w));
    const Rgb filmAlbedo = layers.add((opaque + thin) * i, j, j);
    add(layers.lobe, frame, Rgb(1), layers.albedo());

    const Rgb r = glm::max(1.0 - glm::mix(Rgb(largest(plainAlbedo)), filmAlbedo, i), 0.0);
    const glm::dmat3 below(frame[0], frame[1], -frame[2]);
    const double d = inputs.diffuseTransmission;
    add(DiffuseLobe{}, frame, opaque * r * (1 - d) * c);
    add(DiffuseLobe{}, below, opaque * r * d * inputs.diffuseTransmissionColor);

    if (glass == 0) return;
    if (inputs.wall == Wall::Solid) {
        const SolidGlass solid(inputs, j, v, random);
        add(solid, frame, Rgb(glass));
        straightOn_ = glass * solid.straightOn();
        return;
    }
    straightOn_ = glass * r * c;
    if (inputs.wall == Wall::Pane) return;
    const Rgb lossless(1 / (layers.terms.a + layers.terms.b));
    add(SpecularLobe{layers.lobe.ggx, v, lossless, lossless}, below, straightOn_);
}

void Bsdf::add(const LobeShape& shape, const glm::dmat3& worldFromLobe, const Rgb& scale,
               double shapeAlbedo) {
    const double albedo = mean(scale) * shapeAlbedo;
    if (albedo <= 0) return;
    lobes_.push_back({shape, worldFromLobe, scale, albedo});
    albedo_ += albedo;
}

bool Bsdf::reflects(const glm::dvec3& light) const {
    return glm::dot(light, normal_) > 0 || glm::dot(light, coatNormal_) > 0;
}

Rgb Bsdf::evaluate(const glm::dvec3& light) const {
    const bool above = reflects(light);
    Rgb sum(0);
    for (const Lobe& lobe : lobes_) {
        // A lobe that scatters below the surface has a mirrored frame, so x × y is still the
        // normal.
        const glm::dvec3 normal = glm::cross(lobe.worldFromLobe[0], lobe.worldFromLobe[1]);
        if ((glm::dot(light, normal) > 0) != above) continue;
        const glm::dvec3 l = light * lobe.worldFromLobe;
        sum += lobe.scale * std::visit([&](const auto& s) { return s.evaluate(l); }, lobe.shape);
    }
    return sum;
}

std::optional<glm::dvec3> Bsdf::sample(Random& random) const {
    double pick = random.uniform() * albedo_;
    for (const Lobe& lobe : lobes_) {
        pick -= lobe.albedo;
        if (pick >= 0) continue;
        const auto l = std::visit([&](const auto& s) { return s.sample(random); }, lobe.shape);
        // A narrow lobe magnifies any error in length, which would grow from bounce to bounce.
        return l ? std::optional(glm::normalize(lobe.worldFromLobe * *l)) : std::nullopt;
    }
    return std::nullopt;
}

double Bsdf::pdf(const glm::dvec3& light) const {
    double sum = 0;
    for (const Lobe& lobe : lobes_) {
        const glm::dvec3 l = light * lobe.worldFromLobe;
        sum +=
            lobe.albedo / albedo_ * std::visit([&](const auto& s) { return s.pdf(l); }, lobe.shape);
    }
    return sum;
}

}  // namespace raypool::reference
