#include "import/bitmaps.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <map>

#include "image/decode.hpp"

namespace raypool::importer {
namespace {

std::array<std::optional<scene::Texture>*, 4> textureSlots(scene::Material& material) {
    return {&material.baseColorTexture, &material.metallicRoughnessTexture, &material.normalTexture,
            &material.emissionTexture};
}

}  // namespace

std::vector<std::optional<scene::Bitmap>> decodeImages(std::span<const ImageSource> sources,
                                                       Report& report) {
    std::vector<std::optional<scene::Bitmap>> images(sources.size());
    std::vector<std::string> reasons(sources.size());
    tbb::parallel_for(size_t{0}, sources.size(), [&](size_t i) {
        if (!sources[i].read) return;
        try {
            image::Decoded decoded = image::decodeTexture(sources[i].read());
            images[i] = {sources[i].name, decoded.width, decoded.height, decoded.bytesPerChannel,
                         std::move(decoded.rgba)};
        } catch (const Error& error) {
            reasons[i] = error.what();
        }
    });
    for (size_t i = 0; i < sources.size(); ++i) {
        if (images[i] || !sources[i].read) continue;
        report.warnings.add("texture {} is left out: {}", inQuotes(sources[i].name), reasons[i]);
    }
    return images;
}

std::set<uint32_t> keepUsedTextures(scene::World& world) {
    std::vector<bool> used(world.materials.size());
    for (const scene::Mesh& mesh : world.meshes) used[mesh.material] = true;

    std::set<uint32_t> images;
    for (size_t i = 0; i < world.materials.size(); ++i) {
        for (std::optional<scene::Texture>* slot : textureSlots(world.materials[i])) {
            std::optional<scene::Texture>& texture = *slot;
            if (!used[i]) texture.reset();
            if (texture) images.insert(texture->bitmap);
        }
    }
    return images;
}

void attachBitmaps(scene::World& world, std::vector<std::optional<scene::Bitmap>> images) {
    std::map<uint32_t, uint32_t> bitmapOfImage;
    for (const uint32_t index : keepUsedTextures(world)) {
        std::optional<scene::Bitmap>& image = images[index];
        if (!image) continue;
        bitmapOfImage[index] = static_cast<uint32_t>(world.bitmaps.size());
        world.bitmaps.push_back(std::move(*image));
    }
    for (scene::Material& material : world.materials) {
        for (std::optional<scene::Texture>* slot : textureSlots(material)) {
            std::optional<scene::Texture>& texture = *slot;
            if (!texture) continue;
            if (bitmapOfImage.contains(texture->bitmap)) {
                texture->bitmap = bitmapOfImage[texture->bitmap];
                continue;
            }
            texture.reset();
            // Emission maps are mostly black, so the bare factor would light up the whole model.
            if (slot == &material.emissionTexture) material.emission = glm::vec3(0.0f);
        }
    }
}

}  // namespace raypool::importer
