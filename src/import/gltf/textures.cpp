#include "import/gltf/textures.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "import/bitmaps.hpp"
#include "import/channels.hpp"
#include "import/gltf/uri.hpp"
#include "scene/overrides.hpp"

namespace raypool::importer::gltf {
namespace {

constexpr uint64_t kGlNearest = 9728;
constexpr uint64_t kGlRepeat = 10497;
constexpr uint64_t kGlClampToEdge = 33071;
constexpr uint64_t kGlMirroredRepeat = 33648;

scene::Wrap readWrap(const Json& wrap) {
    switch (wrap.wholeOr(kGlRepeat)) {
        case kGlRepeat: return scene::Wrap::Repeat;
        case kGlClampToEdge: return scene::Wrap::Clamp;
        case kGlMirroredRepeat: return scene::Wrap::Mirror;
        default: wrap.refuse("is {}, which is no wrapping mode", wrap.whole());
    }
}

// KHR_texture_transform: scale, then turn counter-clockwise as seen with v pointing down, then
// offset. The specification's sample GLSL turns the other way, against its text and test models.
glm::mat3x2 readUvTransform(const Json& transform) {
    const glm::dvec2 scale = transform["scale"].vectorOr(glm::dvec2(1.0));
    const double angle = transform["rotation"].numberOr(0);
    return glm::dmat3x2(scale.x * glm::dvec2(std::cos(angle), -std::sin(angle)),
                        scale.y * glm::dvec2(std::sin(angle), std::cos(angle)),
                        transform["offset"].vectorOr(glm::dvec2(0.0)));
}

// TEXCOORD_n takes set n if it can, so that a mesh's variants agree on their sets.
std::optional<uint32_t> claimUvSet(TexCoords& texCoords, uint64_t texCoord) {
    auto* set = std::find(texCoords.begin(), texCoords.end(), texCoord);
    if (texCoord < texCoords.size() && !texCoords[texCoord] && set == texCoords.end()) {
        set = &texCoords[texCoord];
    }
    if (set == texCoords.end()) set = std::find(texCoords.begin(), texCoords.end(), std::nullopt);
    if (set == texCoords.end()) return std::nullopt;
    *set = texCoord;
    return static_cast<uint32_t>(set - texCoords.begin());
}

// Plans an image of roughness for each pair of a glossiness image and a factor.
void deriveRoughness(std::span<const Surface> surfaces, std::span<scene::Material> materials,
                     Images& images) {
    std::map<std::pair<uint32_t, float>, uint32_t> derived;
    for (size_t i = 0; i < surfaces.size(); ++i) {
        const std::optional<float> factor = surfaces[i].glossiness;
        std::optional<scene::Texture> texture = materials[i].specularColorTexture;
        if (!factor || !texture || !images.hasAlpha(texture->bitmap)) continue;
        const auto [entry, isNew] = derived.try_emplace({texture->bitmap, *factor});
        if (isNew) {
            const scene::Bitmap* image = images.find(texture->bitmap);
            entry->second = images.plan(image->rgba.size(), [image, gloss = *factor] {
                return roughnessFromGlossiness(*image, gloss);
            });
        }
        texture->bitmap = entry->second;
        materials[i].metallicRoughnessTexture = texture;
        materials[i].roughness = 1;
    }
}

// No normal map is grey, but converters from OBJ and FBX put height maps in its place.
void deriveNormals(std::span<scene::Material> materials, Images& images) {
    for (scene::Material& material : materials) {
        std::optional<scene::Texture>& texture = material.normalTexture;
        if (!texture || !images.passes(isGrey, texture->bitmap)) continue;
        texture->bitmap = images.planNormals(texture->bitmap, Channel::Grey,
                                             texture->wrapU == scene::Wrap::Repeat);
    }
}

ImageSource imageSource(Document& document, const Json& image) {
    const std::string name(image["name"].textOr(image.place()));
    if (image["uri"]) return document.uris().image(name, image["uri"].text());
    return imageInMemory(name, document.view(image["bufferView"]).bytes);
}

}  // namespace

std::optional<scene::Texture> readTexture(const Json& root, const Json& textureInfo,
                                          TexCoords& texCoords, Report& report) {
    if (!textureInfo) return std::nullopt;
    const Json texture = textureInfo["index"].lookUpIn(root["textures"]);
    const Json webp = texture.extension("EXT_texture_webp")["source"];
    const Json source = webp ? webp : texture["source"];
    if (!source) {
        report.warnings.add("texture {} is left out: it has no PNG, JPEG or WebP image",
                            inQuotes(texture["name"].textOr(texture.place())));
        return std::nullopt;
    }
    const Json transform = textureInfo.extension("KHR_texture_transform");
    const std::optional<uint32_t> uvSet =
        claimUvSet(texCoords, transform["texCoord"].wholeOr(textureInfo["texCoord"].wholeOr(0)));
    if (!uvSet) {
        report.ignored.add("{}, since a material can use only {} UV sets", textureInfo.place(),
                           scene::kUvSets);
        return std::nullopt;
    }
    scene::Texture use{.bitmap = source.indexInto(root["images"]),
                       .uvSet = *uvSet,
                       .textureFromUv = readUvTransform(transform)};
    if (texture["sampler"]) {
        const Json sampler = texture["sampler"].lookUpIn(root["samplers"]);
        use.wrapU = readWrap(sampler["wrapS"]);
        use.wrapV = readWrap(sampler["wrapT"]);
        use.nearest = sampler["magFilter"].wholeOr(0) == kGlNearest;
    }
    return use;
}

void loadImages(Document& document, std::span<const Surface> surfaces, Imported& imported,
                Report& report) {
    scene::World& world = imported.world;
    const Json images = document.root()["images"];
    std::vector<ImageSource> sources(images.size());
    const auto uses = scene::materialUses(world, imported.rig, imported.variants);
    for (const uint32_t index : keepUsedTextures(world, uses)) {
        sources[index] = imageSource(document, images.element(index));
    }
    Images decoded(sources, document.fileBytes(), report);
    deriveRoughness(surfaces, world.materials, decoded);
    deriveNormals(world.materials, decoded);
    decoded.moveInto(world, uses);
}

}  // namespace raypool::importer::gltf
