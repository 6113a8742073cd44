#include "import/obj/maps.hpp"

#include <algorithm>

#include "import/bitmaps.hpp"
#include "import/channels.hpp"
#include "import/side_files.hpp"

namespace raypool::importer::obj {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kNoImage = ~0u;

// One map statement.
struct Map {
    uint32_t image = kNoImage;
    tinyobj::texture_option_t options{};
};

struct MaterialMaps {
    Map color, alpha, emission, roughness, metallic, specular, sheen, normal;
    bool normalIsBump = false;
};

// Numbers the image files, so that one with several names or uses is decoded once.
struct ImageFiles {
    SideFiles& files;
    std::vector<ImageSource> sources;
    std::map<std::string, uint32_t> numbers;
    std::vector<fs::path> found;

    Map add(const fs::path& mtlFolder, const std::string& name,
            const tinyobj::texture_option_t& options) {
        if (name.empty()) return {};
        SideFile file = files.find(mtlFolder, name);
        if (!file.found() && mtlFolder != files.sceneFolder()) {
            if (SideFile other = files.find(files.sceneFolder(), name); other.found()) file = other;
        }
        // A name that was not found is kept apart from real paths, which are absolute.
        const std::string key = file.found() ? file.realPath.string() : "?" + name;
        const auto [entry, isNew] = numbers.try_emplace(key, sources.size());
        if (isNew && file.found()) found.push_back(file.path);
        if (isNew) sources.push_back(imageInFile(name, std::move(file)));
        return {entry->second, options};
    }

    MaterialMaps addAll(const MtlEntry& entry) {
        const tinyobj::material_t& mtl = entry.values;
        const bool bump = mtl.normal_texname.empty();
        return {add(entry.folder, mtl.diffuse_texname, mtl.diffuse_texopt),
                add(entry.folder, mtl.alpha_texname, mtl.alpha_texopt),
                add(entry.folder, mtl.emissive_texname, mtl.emissive_texopt),
                add(entry.folder, mtl.roughness_texname, mtl.roughness_texopt),
                add(entry.folder, mtl.metallic_texname, mtl.metallic_texopt),
                add(entry.folder, mtl.specular_texname, mtl.specular_texopt),
                add(entry.folder, mtl.sheen_texname, mtl.sheen_texopt),
                bump ? add(entry.folder, mtl.bump_texname, mtl.bump_texopt)
                     : add(entry.folder, mtl.normal_texname, mtl.normal_texopt),
                bump};
    }
};

// -s and -o act on the file's own UVs, whose v runs upward.
scene::Texture placeTexture(uint32_t bitmap, const tinyobj::texture_option_t& options) {
    const glm::vec2 scale(options.scale[0], options.scale[1]);
    const glm::vec2 offset(options.origin_offset[0], 1 - scale.y - options.origin_offset[1]);
    const scene::Wrap wrap = options.clamp ? scene::Wrap::Clamp : scene::Wrap::Repeat;
    return {.bitmap = bitmap,
            .textureFromUv = {glm::vec2(scale.x, 0), glm::vec2(0, scale.y), offset},
            .wrapU = wrap,
            .wrapV = wrap};
}

// Turns maps into textures, whose bitmaps are the decoded images and those packed from them.
class TextureMaker {
public:
    TextureMaker(Images& images, Report& report) : images_(images), report_(report) {}

    void addTextures(const MaterialMaps& maps, scene::Material& material);

private:
    using Source = std::pair<uint32_t, Channel>;

    bool has(const Map& map) const { return images_.find(map.image) != nullptr; }
    bool holdsNormals(const Map& map);

    static Source scalar(const Map& map, Channel usual);
    scene::Texture pack(const std::array<Source, 4>& sources, const Map& first, const Map& second);
    void addBaseColor(const Map& color, const Map& alpha, scene::Material& material);
    void addMetallicRoughness(const Map& roughness, const Map& metallic, scene::Material& material);

    Images& images_;
    Report& report_;
    std::map<uint32_t, bool> holdsNormals_;
    std::map<std::array<Source, 4>, uint32_t> packed_;
};

bool TextureMaker::holdsNormals(const Map& map) {
    const auto [entry, isNew] = holdsNormals_.try_emplace(map.image);
    if (isNew) entry->second = isNormalMap(*images_.find(map.image));
    return entry->second;
}

TextureMaker::Source TextureMaker::scalar(const Map& map, Channel usual) {
    switch (map.options.imfchan) {
        case 'r': return {map.image, Channel::Red};
        case 'g': return {map.image, Channel::Green};
        case 'b': return {map.image, Channel::Blue};
        case 'l': return {map.image, Channel::Grey};
        default: return {map.image, usual};
    }
}

// One of the two maps has an image. The texture is placed as the first that has.
scene::Texture TextureMaker::pack(const std::array<Source, 4>& sources, const Map& first,
                                  const Map& second) {
    const auto [entry, isNew] = packed_.try_emplace(sources);
    if (isNew) {
        std::array<Plane, 4> planes;
        std::ranges::transform(sources, planes.begin(), [&](const Source& source) {
            return Plane{images_.find(source.first), source.second};
        });
        entry->second =
            images_.plan(largestOf(planes).rgba.size(), [planes] { return packChannels(planes); });
    }
    const scene::Texture texture =
        placeTexture(entry->second, (has(first) ? first : second).options);
    if (has(second) && placeTexture(0, second.options).textureFromUv != texture.textureFromUv) {
        report_.ignored.add("-s and -o of map_d or map_Pm, where map_Kd's or map_Pr's differ");
    }
    return texture;
}

void TextureMaker::addBaseColor(const Map& color, const Map& alpha, scene::Material& material) {
    if (!has(alpha)) {
        if (!has(color)) return;
        // An image's own alpha cuts nothing out unless map_d asks for it.
        const bool alphaShows = material.alphaMode != scene::AlphaMode::Opaque;
        if (!alphaShows || !images_.hasAlpha(color.image)) {
            material.baseColorTexture = placeTexture(color.image, color.options);
            return;
        }
    }
    const bool inAlpha = images_.hasAlpha(alpha.image);
    material.baseColorTexture = pack({Source{color.image, Channel::Red},
                                      {color.image, Channel::Green},
                                      {color.image, Channel::Blue},
                                      scalar(alpha, inAlpha ? Channel::Alpha : Channel::Grey)},
                                     color, alpha);
    material.alphaMode = scene::AlphaMode::Blend;
}

// Exporters write Pr and Pm beside their maps as stand-ins, so a map replaces its number.
void TextureMaker::addMetallicRoughness(const Map& roughness, const Map& metallic,
                                        scene::Material& material) {
    if (!has(roughness) && !has(metallic)) return;
    const Source unused{kNoImage, Channel::Grey};
    material.metallicRoughnessTexture =
        pack({unused, scalar(roughness, Channel::Grey), scalar(metallic, Channel::Grey), unused},
             roughness, metallic);
    if (has(roughness)) material.roughness = 1;
    if (has(metallic)) material.metallic = 1;
}

void TextureMaker::addTextures(const MaterialMaps& maps, scene::Material& material) {
    addBaseColor(maps.color, maps.alpha, material);
    addMetallicRoughness(maps.roughness, maps.metallic, material);
    if (has(maps.specular) && material.specular > 0) {
        material.specularColorTexture = placeTexture(maps.specular.image, maps.specular.options);
    }
    if (has(maps.sheen)) {
        material.sheenColor = glm::vec3(1.0f);
        material.sheenColorTexture = placeTexture(maps.sheen.image, maps.sheen.options);
    }
    // Even if its image failed: moveInto then puts the light out.
    if (maps.emission.image != kNoImage) {
        material.emissionTexture = placeTexture(maps.emission.image, maps.emission.options);
    }
    if (!has(maps.normal)) return;
    // Blender and others write normal maps as map_Bump.
    if (maps.normalIsBump && !holdsNormals(maps.normal)) {
        report_.ignored.add("bump maps that hold heights");
        return;
    }
    material.normalTexture = placeTexture(maps.normal.image, maps.normal.options);
    material.normalScale = maps.normal.options.bump_multiplier;
}

}  // namespace

void loadMaps(std::span<const MtlEntry> entries, SideFiles& files, scene::World& world,
              Report& report) {
    ImageFiles named{files};
    std::vector<MaterialMaps> maps;
    for (const MtlEntry& entry : entries) maps.push_back(named.addAll(entry));

    Images images(named.sources, report);
    TextureMaker maker(images, report);
    for (size_t i = 0; i < maps.size(); ++i) maker.addTextures(maps[i], world.materials[i]);
    images.moveInto(world);
}

std::vector<fs::path> findMapFiles(const Library& library, SideFiles& files) {
    ImageFiles named{files};
    for (const auto& [name, text] : library.materials) {
        if (!text.tidy.empty()) named.addAll(library.parse(text));
    }
    return named.found;
}

}  // namespace raypool::importer::obj
