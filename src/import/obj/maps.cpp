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
    fs::path objFolder;
    std::vector<ImageSource> sources;
    std::map<fs::path, uint32_t> numbers;
    std::vector<fs::path> found;

    Map add(const fs::path& mtlFolder, const std::string& name,
            const tinyobj::texture_option_t& options) {
        if (name.empty()) return {};
        const fs::path folder = findSideFile(mtlFolder, name) ? mtlFolder : objFolder;
        const std::optional<fs::path> file = findSideFile(folder, name);
        const fs::path path = file.value_or(name).lexically_normal();
        const auto [entry, isNew] = numbers.try_emplace(path, sources.size());
        if (isNew) sources.push_back({name, [folder, name] { return readSideFile(folder, name); }});
        if (isNew && file) found.push_back(*file);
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
    TextureMaker(std::vector<std::optional<scene::Bitmap>>& bitmaps, Report& report)
        : bitmaps_(bitmaps), report_(report) {
        for (const std::optional<scene::Bitmap>& image : bitmaps) {
            opaque_.push_back(image && isOpaque(*image));
            normalMap_.push_back(image && isNormalMap(*image));
        }
    }

    void addTextures(const MaterialMaps& maps, scene::Material& material);

private:
    using Source = std::pair<uint32_t, Channel>;

    const scene::Bitmap* find(uint32_t image) const {
        if (image == kNoImage) return nullptr;
        const std::optional<scene::Bitmap>& bitmap = bitmaps_[image];
        return bitmap ? &*bitmap : nullptr;
    }
    bool has(const Map& map) const { return find(map.image) != nullptr; }

    static Source scalar(const Map& map, Channel usual);
    scene::Texture pack(const std::array<Source, 4>& sources, const Map& first, const Map& second);
    void addBaseColor(const Map& color, const Map& alpha, scene::Material& material);
    void addMetallicRoughness(const Map& roughness, const Map& metallic, scene::Material& material);

    std::vector<std::optional<scene::Bitmap>>& bitmaps_;
    Report& report_;
    std::vector<bool> opaque_;
    std::vector<bool> normalMap_;
    std::map<std::array<Source, 4>, uint32_t> packed_;
};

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
    const auto [entry, isNew] = packed_.try_emplace(sources, bitmaps_.size());
    if (isNew) {
        std::array<Plane, 4> planes;
        std::ranges::transform(sources, planes.begin(), [&](const Source& source) {
            return Plane{find(source.first), source.second};
        });
        bitmaps_.emplace_back(packChannels(planes));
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
        if (opaque_[color.image] || !alphaShows) {
            material.baseColorTexture = placeTexture(color.image, color.options);
            return;
        }
    }
    const bool inAlpha = has(alpha) && !opaque_[alpha.image];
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
    // Even if its image failed: attachBitmaps then puts the light out.
    if (maps.emission.image != kNoImage) {
        material.emissionTexture = placeTexture(maps.emission.image, maps.emission.options);
    }
    if (!has(maps.normal)) return;
    // Blender and others write normal maps as map_Bump.
    if (maps.normalIsBump && !normalMap_[maps.normal.image]) {
        report_.ignored.add("bump maps that hold heights");
        return;
    }
    material.normalTexture = placeTexture(maps.normal.image, maps.normal.options);
    material.normalScale = maps.normal.options.bump_multiplier;
}

}  // namespace

void loadMaps(std::span<const MtlEntry> entries, const fs::path& objFolder, scene::World& world,
              Report& report) {
    ImageFiles files{objFolder};
    std::vector<MaterialMaps> maps;
    for (const MtlEntry& entry : entries) maps.push_back(files.addAll(entry));

    std::vector<std::optional<scene::Bitmap>> bitmaps = decodeImages(files.sources, report);
    TextureMaker maker(bitmaps, report);
    for (size_t i = 0; i < maps.size(); ++i) maker.addTextures(maps[i], world.materials[i]);
    attachBitmaps(world, std::move(bitmaps));
}

std::vector<fs::path> findMapFiles(const Library& library, const fs::path& objFolder) {
    ImageFiles files{objFolder};
    for (const auto& [name, entry] : library.entries) files.addAll(entry);
    return files.found;
}

}  // namespace raypool::importer::obj
