#include "import/bitmaps.hpp"

#include <tbb/parallel_for.h>

#include <map>

#include "image/decode.hpp"

namespace raypool::importer {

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

std::set<uint32_t> keepUsedTextures(scene::World& world, std::span<const scene::Variant> variants) {
    std::vector<bool> used(world.materials.size());
    for (const scene::Mesh& mesh : world.meshes) used[mesh.material] = true;
    for (const scene::Variant& variant : variants) {
        for (const scene::Variant::Swap& swap : variant.swaps) used[swap.material] = true;
    }

    std::set<uint32_t> images;
    for (size_t i = 0; i < world.materials.size(); ++i) {
        for (const auto slot : scene::kTextureSlots) {
            std::optional<scene::Texture>& texture = world.materials[i].*slot;
            if (!used[i]) texture.reset();
            if (texture) images.insert(texture->bitmap);
        }
    }
    return images;
}

void attachBitmaps(scene::World& world, std::vector<std::optional<scene::Bitmap>> images,
                   std::span<const scene::Variant> variants) {
    std::map<uint32_t, uint32_t> bitmapOfImage;
    for (const uint32_t index : keepUsedTextures(world, variants)) {
        std::optional<scene::Bitmap>& image = images[index];
        if (!image) continue;
        bitmapOfImage[index] = static_cast<uint32_t>(world.bitmaps.size());
        world.bitmaps.push_back(std::move(*image));
    }
    for (scene::Material& material : world.materials) {
        for (const auto slot : scene::kTextureSlots) {
            std::optional<scene::Texture>& texture = material.*slot;
            if (!texture) continue;
            if (bitmapOfImage.contains(texture->bitmap)) {
                texture->bitmap = bitmapOfImage[texture->bitmap];
                continue;
            }
            texture.reset();
            // Emission maps are mostly black, so the bare factor would light up the whole model.
            if (slot == &scene::Material::emissionTexture) material.emission = glm::vec3(0.0f);
        }
    }
}

}  // namespace raypool::importer
