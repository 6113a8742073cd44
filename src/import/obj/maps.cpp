#include "import/obj/maps.hpp"

#include <algorithm>
#include <tuple>

#include "image/pixels.hpp"
#include "import/channels.hpp"
#include "import/obj/map_files.hpp"
#include "import/obj/materials.hpp"
#include "scene/overrides.hpp"

namespace raypool::importer::obj {
namespace {

constexpr std::string_view kMapsInDialect = "MTL maps in their exporter's dialect";

// -s and -o act on the file's own UVs, whose v runs upward.
scene::Texture placeTexture(uint32_t bitmap, const MtlMap& options) {
    const glm::vec2 scale = options.scale;
    const glm::vec2 offset(options.offset.x, 1 - scale.y - options.offset.y);
    const scene::Wrap wrap = options.clamp ? scene::Wrap::Clamp : scene::Wrap::Repeat;
    return {.bitmap = bitmap,
            .textureFromUv = {glm::vec2(scale.x, 0), glm::vec2(0, scale.y), offset},
            .wrapU = wrap,
            .wrapV = wrap};
}

// Where one channel of a packed bitmap comes from.
struct Source {
    uint32_t image = kNoImage;
    Channel channel = Channel::Grey;
    bool toSrgb = false;
    std::optional<float> exponent;  // the values scale it, and become roughness
    bool inverted = false;

    bool operator<(const Source& o) const {
        return std::tie(image, channel, toSrgb, exponent, inverted) <
               std::tie(o.image, o.channel, o.toSrgb, o.exponent, o.inverted);
    }
};

Source scalarOf(const Map& map, Channel usual = Channel::Grey) {
    return {map.image, map.options.channel.value_or(usual)};
}

// The whole tiles of UV space that a material's meshes touch.
struct UvRange {
    glm::dvec2 lo{0.0};
    glm::dvec2 hi{1.0};
};

std::vector<UvRange> uvRangesOf(const scene::World& world) {
    std::vector<UvRange> ranges(world.materials.size());
    for (const scene::Instance& part : world.instances) {
        UvRange& range = ranges[part.material];
        for (const glm::dvec2 uv : world.meshes[part.mesh]->uvs[0])
            range = {glm::min(range.lo, glm::floor(uv)), glm::max(range.hi, glm::ceil(uv))};
    }
    return ranges;
}

// Turns maps into textures, whose bitmaps are the decoded images and those made from them.
class TextureMaker {
public:
    TextureMaker(const scene::World& world, Images& images, Report& report)
        : world_(world), images_(images), report_(report) {}

    void addTextures(const MaterialMaps& maps, const MtlMaterial& mtl, const Dialect& dialect,
                     size_t index, scene::Material& material);

private:
    bool has(const Map& map) const { return images_.find(map.image) != nullptr; }
    Plane planeOf(const Source& source) const;
    scene::Texture pack(const std::array<Source, 4>& sources, const Map& first, const Map& second);
    scene::Texture resample(std::array<Plane, 4> planes, const Map& first, const Map& second);
    void letMapsReplace(const MaterialMaps& maps, const Dialect& dialect,
                        scene::Material& material);
    void addBaseColor(const MaterialMaps& maps, bool mayCutOut, scene::Material& material);
    void addMetallicRoughness(const MaterialMaps& maps, const MtlMaterial& mtl,
                              scene::Material& material);
    void addSpecular(const Map& map, bool isLevel, scene::Material& material);
    void addNormals(const MaterialMaps& maps, scene::Material& material);

    const scene::World& world_;
    Images& images_;
    Report& report_;
    size_t material_ = 0;            // the present one
    std::vector<UvRange> uvRanges_;  // found when first needed, which few files do
    std::map<std::array<Source, 4>, uint32_t> packed_;
};

Plane TextureMaker::planeOf(const Source& source) const {
    Plane plane{images_.find(source.image), source.channel};
    if (source.inverted) plane.curve = [](float value) { return 1 - value; };
    if (source.toSrgb) plane.curve = image::srgbFromLinear;
    if (const std::optional<float> exponent = source.exponent) {
        plane.curve = [=](float share) { return roughnessFromExponent(share * *exponent); };
    }
    return plane;
}

// Two maps that are placed differently become one bitmap over all the UVs in use. The last channel
// that has an image is the second map's.
scene::Texture TextureMaker::resample(std::array<Plane, 4> planes, const Map& first,
                                      const Map& second) {
    if (uvRanges_.empty()) uvRanges_ = uvRangesOf(world_);
    const UvRange& uvs = uvRanges_[material_];
    const glm::dvec2 extent = uvs.hi - uvs.lo;
    const size_t last = planes[3].bitmap != nullptr ? 3 : 2;
    for (size_t i = 0; i < planes.size(); ++i) {
        const MtlMap& options = (i == last ? second : first).options;
        const glm::dmat3x2 own(placeTexture(0, options).textureFromUv);
        planes[i].offset = own * glm::dvec3(uvs.lo, 1);
        planes[i].scale = own * glm::dvec3(extent, 0);
        planes[i].repeats = !options.clamp;
    }
    report_.corrections.add("maps of one material with different scales or offsets");
    return {.bitmap = images_.plan(packedBytes(planes), [planes] { return packChannels(planes); }),
            .textureFromUv = glm::dmat3x2({1 / extent.x, 0}, {0, 1 / extent.y}, -uvs.lo / extent),
            .wrapU = scene::Wrap::Clamp,
            .wrapV = scene::Wrap::Clamp};
}

// One of the two maps has an image.
scene::Texture TextureMaker::pack(const std::array<Source, 4>& sources, const Map& first,
                                  const Map& second) {
    std::array<Plane, 4> planes;
    std::ranges::transform(sources, planes.begin(), [&](const Source& s) { return planeOf(s); });
    const MtlMap& options = (has(first) ? first : second).options;
    if (has(second) &&
        placeTexture(0, second.options).textureFromUv != placeTexture(0, options).textureFromUv)
        return resample(planes, first, second);
    const auto [entry, isNew] = packed_.try_emplace(sources);
    if (isNew)
        entry->second =
            images_.plan(packedBytes(planes), [planes] { return packChannels(planes); });
    return placeTexture(entry->second, options);
}

// These exporters write the number that the map took the place of.
void TextureMaker::letMapsReplace(const MaterialMaps& maps, const Dialect& dialect,
                                  scene::Material& material) {
    glm::vec4 color = material.baseColor;
    if (has(maps.color) && dialect.mapReplacesKd()) color = {1, 1, 1, color.a};
    if (has(maps.alpha) && (dialect.writer == Dialect::Writer::Blender || color.a == 0))
        color.a = 1;
    if (color != material.baseColor) report_.corrections.add(kMapsInDialect);
    material.baseColor = color;
}

void TextureMaker::addBaseColor(const MaterialMaps& maps, bool mayCutOut,
                                scene::Material& material) {
    const Map& color = maps.color;
    const Map& alpha = maps.alpha;
    if (!has(alpha)) {
        if (!has(color)) return;
        const bool cutsOut = mayCutOut && images_.passes(isCutOut, color.image);
        if (cutsOut) {
            material.alphaMode = scene::AlphaMode::Blend;
            report_.corrections.add("cut-outs by map_Kd's alpha");
        }
        // Any other alpha is unused or holds something else, and must not show.
        if (cutsOut || material.alphaMode == scene::AlphaMode::Opaque ||
            !images_.hasAlpha(color.image)) {
            material.baseColorTexture = placeTexture(color.image, color.options);
            return;
        }
    }
    const bool linear = images_.isLinear(color.image);
    const bool inAlpha = images_.hasAlpha(alpha.image);
    Source coverage = scalarOf(alpha, inAlpha ? Channel::Alpha : Channel::Grey);
    if (maps.isTransparency && has(alpha)) {
        coverage.inverted = coverage.channel != Channel::Alpha;  // an image's own alpha is coverage
        report_.corrections.add("transparency maps (map_Tr)");
    }
    material.baseColorTexture = pack({Source{color.image, Channel::Red, linear},
                                      {color.image, Channel::Green, linear},
                                      {color.image, Channel::Blue, linear},
                                      coverage},
                                     color, alpha);
    material.alphaMode = scene::AlphaMode::Blend;
}

// Exporters write Pr and Pm beside their maps as stand-ins, so a map replaces its number.
void TextureMaker::addMetallicRoughness(const MaterialMaps& maps, const MtlMaterial& mtl,
                                        scene::Material& material) {
    const bool scalesNs = has(maps.exponent) && material.transmission == 0;
    const Map& roughness = scalesNs ? maps.exponent : maps.roughness;
    if (!has(roughness) && !has(maps.metallic)) return;
    Source green = scalarOf(roughness);
    if (scalesNs) green.exponent = mtl.number("ns");
    material.metallicRoughnessTexture =
        pack({Source{}, green, scalarOf(maps.metallic), Source{}}, roughness, maps.metallic);
    if (has(roughness)) material.roughness = 1;
    if (has(maps.metallic)) material.metallic = 1;
    if ((has(roughness) && !mtl.has("map_pr")) || (has(maps.metallic) && !mtl.has("map_pm"))) {
        report_.corrections.add("map_Ns and map_refl");
    }
}

// Blender's map is not a colour but a level, of which a half is the usual highlight.
void TextureMaker::addSpecular(const Map& map, bool isLevel, scene::Material& material) {
    if (!has(map)) return;
    if (isLevel) {
        material.specular = 1;
        material.specularColor = glm::vec3(2.0f);
        material.specularTexture = pack({Source{}, {}, {}, scalarOf(map)}, map, map);
        report_.corrections.add(kMapsInDialect);
    } else if (material.specular > 0) {
        material.specularColorTexture = placeTexture(map.image, map.options);
    }
}

// Blender and others write normal maps as map_Bump, so the image itself must tell.
void TextureMaker::addNormals(const MaterialMaps& maps, scene::Material& material) {
    const auto& [image, options] = maps.normal;
    if (!has(maps.normal)) return;
    const bool heights =
        maps.mayHoldHeights ? !images_.passes(isNormalMap, image) : images_.passes(isGrey, image);
    const Channel channel = options.channel.value_or(Channel::Grey);
    material.normalTexture = placeTexture(
        heights ? images_.planNormals(image, channel, !options.clamp) : image, options);
    material.normalScale = options.bumpScale;
}

void TextureMaker::addTextures(const MaterialMaps& maps, const MtlMaterial& mtl,
                               const Dialect& dialect, size_t index, scene::Material& material) {
    material_ = index;
    // Blender writes map_d whenever an image's alpha is in use.
    const bool blender = dialect.writer == Dialect::Writer::Blender;
    letMapsReplace(maps, dialect, material);
    addBaseColor(maps, !blender, material);
    addMetallicRoughness(maps, mtl, material);
    addSpecular(maps.specular, blender, material);
    addNormals(maps, material);
    if (has(maps.normal) && !mtl.has("norm") && !mtl.has("bump")) {
        report_.corrections.add("displacement maps");
    }
    if (has(maps.sheen)) {
        material.sheenColor = glm::vec3(1.0f);
        material.sheenColorTexture = placeTexture(maps.sheen.image, maps.sheen.options);
    }
    // Even if its image failed: moveInto then puts the light out.
    if (maps.emission.image != kNoImage) {
        material.emissionTexture = placeTexture(maps.emission.image, maps.emission.options);
    }
}

// MeshLab saves a textured scan's vertex colours too, which are its grey or the texture again.
void dropSpareColors(const Library& library, std::span<const MtlEntry* const> entries,
                     scene::World& world, Report& report) {
    for (const scene::Instance& part : world.instances) {
        scene::Shared<scene::Mesh>& mesh = world.meshes[part.mesh];
        if (mesh->colors.empty() || !world.materials[part.material].baseColorTexture) continue;
        const Dialect& dialect = library.files[entries[part.material]->file].dialect;
        if (dialect.writer != Dialect::Writer::MeshLab || mesh->uvs[0].empty()) continue;
        mesh.edit().colors.clear();
        report.corrections.add(kMapsInDialect);
    }
}

}  // namespace

void loadMaps(const Library& library, std::span<const MtlEntry* const> entries, SideFiles& files,
              scene::World& world, Report& report) {
    MapFiles named(library, files);
    std::map<size_t, MaterialMaps> maps;  // by material
    for (size_t i = 0; i < entries.size(); ++i) {
        if (entries[i] && !entries[i]->mtl.maps.empty()) maps[i] = named.add(*entries[i], report);
    }
    Images images(named.sources, /*embeddingBytes=*/0, report);
    TextureMaker maker(world, images, report);
    for (const auto& [i, own] : maps) {
        maker.addTextures(own, entries[i]->mtl, library.files[entries[i]->file].dialect, i,
                          world.materials[i]);
    }
    images.moveInto(world, scene::materialUses(world));
    dropSpareColors(library, entries, world, report);
}

}  // namespace raypool::importer::obj
