#include "import/gltf/textures.hpp"

#include <algorithm>
#include <cmath>

#include "import/bitmaps.hpp"
#include "import/gltf/uri.hpp"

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

std::optional<uint32_t> claimUvSet(TexCoords& texCoords, uint64_t texCoord) {
    const auto set = std::ranges::find(texCoords, texCoord) - texCoords.begin();
    if (set == scene::kUvSets) return std::nullopt;
    if (set == std::ssize(texCoords)) texCoords.push_back(texCoord);
    return static_cast<uint32_t>(set);
}

ImageSource imageSource(Document& document, const Json& image) {
    const std::string name(image["name"].textOr(image.place()));
    if (!image["uri"]) {
        const Bytes bytes = document.view(image["bufferView"]).bytes;
        return {name, [bytes] { return std::vector(bytes.begin(), bytes.end()); }};
    }
    const std::string_view uri = image["uri"].text();
    return {isDataUri(uri) ? name : std::string(uri),
            [&document, uri] { return readUri(document.folder(), uri); }};
}

}  // namespace

std::optional<scene::Texture> readTexture(const Json& root, const Json& textureInfo,
                                          TexCoords& texCoords, Report& report) {
    if (!textureInfo) return std::nullopt;
    const Json texture = textureInfo["index"].lookUpIn(root["textures"]);
    if (!texture["source"]) {
        report.warnings.add("texture {} is left out: it has no PNG or JPEG image",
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
    scene::Texture use{.bitmap = texture["source"].indexInto(root["images"]),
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

void loadImages(Document& document, scene::World& world, Report& report) {
    const Json images = document.root()["images"];
    std::vector<ImageSource> sources(images.size());
    for (const uint32_t index : keepUsedTextures(world)) {
        sources[index] = imageSource(document, images.element(index));
    }
    attachBitmaps(world, decodeImages(sources, report));
}

}  // namespace raypool::importer::gltf
