#include "import/bitmaps.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <set>

namespace raypool::importer {
namespace {

std::array<std::optional<scene::Texture>*, 4> textureSlots(scene::Material& material) {
    return {&material.baseColorTexture, &material.metallicRoughnessTexture, &material.normalTexture,
            &material.emissionTexture};
}

}  // namespace

std::vector<std::optional<image::Decoded>> decodeImages(std::span<const ImageSource> sources,
                                                        Report& report) {
    std::vector<std::optional<image::Decoded>> images(sources.size());
    std::vector<std::string> reasons(sources.size());
    tbb::parallel_for(size_t{0}, sources.size(), [&](size_t i) {
        try {
            images[i] = sources[i].decode();
        } catch (const Error& error) {
            reasons[i] = error.what();
        }
    });
    for (size_t i = 0; i < sources.size(); ++i) {
        if (images[i]) continue;
        report.warnings.add("texture {} is left out: {}", inQuotes(sources[i].name), reasons[i]);
    }
    return images;
}

std::vector<uint32_t> keepUsedTextures(scene::World& world) {
    std::vector<bool> used(world.materials.size());
    for (const scene::Mesh& mesh : world.meshes) used[mesh.material] = true;

    std::set<uint32_t> numbers;
    for (size_t i = 0; i < world.materials.size(); ++i) {
        for (std::optional<scene::Texture>* slot : textureSlots(world.materials[i])) {
            if (!used[i]) slot->reset();
            if (*slot) numbers.insert((*slot)->bitmap);
        }
    }
    return {numbers.begin(), numbers.end()};
}

void attachBitmaps(scene::World& world, std::span<const uint32_t> numbers,
                   std::vector<std::optional<scene::Bitmap>> bitmaps) {
    std::vector<std::optional<uint32_t>> places(bitmaps.size());
    for (size_t i = 0; i < bitmaps.size(); ++i) {
        std::optional<scene::Bitmap>& bitmap = bitmaps[i];
        if (!bitmap) continue;
        places[i] = static_cast<uint32_t>(world.bitmaps.size());
        world.bitmaps.push_back(std::move(*bitmap));
    }
    for (scene::Material& material : world.materials) {
        for (std::optional<scene::Texture>* slot : textureSlots(material)) {
            std::optional<scene::Texture>& texture = *slot;
            if (!texture) continue;
            const auto number = std::ranges::lower_bound(numbers, texture->bitmap);
            if (const std::optional<uint32_t> place = places[number - numbers.begin()]) {
                texture->bitmap = *place;
                continue;
            }
            texture.reset();
            // Emission maps are mostly black, so the bare factor would light up the whole model.
            if (slot == &material.emissionTexture) material.emission = glm::vec3(0.0f);
        }
    }
}

scene::Bitmap toBitmap(std::string name, image::Decoded decoded) {
    return {std::move(name), decoded.width, decoded.height, decoded.bytesPerChannel,
            std::move(decoded.rgba)};
}

}  // namespace raypool::importer
