#include "import/bitmaps.hpp"

#include <algorithm>

#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "core/workers.hpp"
#include "image/decode.hpp"
#include "image/headers.hpp"
#include "image/pixels.hpp"

namespace raypool::importer {
namespace {

// A few small files can claim any size, so the limit is tied to the bytes that they really have.
uint64_t textureLimitOf(std::span<const ImageSource> sources, uint64_t storedBytes) {
    std::set<std::filesystem::path> seen;
    for (const ImageSource& source : sources) {
        if (!source.file.found() || !seen.insert(source.file.realPath).second) continue;
        std::error_code unknown;
        const uint64_t bytes = file_size(source.file.realPath, unknown);
        if (!unknown) storedBytes += bytes;
    }
    return std::max(limits::kTextureAllowance, limits::kTextureRatio * storedBytes);
}

void checkTextureBytes(uint64_t total, uint64_t limit) {
    if (total < limit) return;
    refuse(
        "the scene's textures reach the limit of {} GiB, decoded, for files of their size; clay "
        "reads none",
        limit >> 30);
}

// Why `work` failed, if the scene can do without the image.
std::string faultOf(const ImageSource& source, const std::function<void()>& work) try {
    work();
    return "";
} catch (const PastLimit& cause) {
    refuse("texture {}: {}", inQuotes(source.name), cause.what());
} catch (const Error& cause) {
    return cause.what();
}

uint64_t decodedBytesOf(const ImageSource& source) {
    uint64_t bytes = 0;
    // A JPEG's size may follow a great deal of metadata, and a TIFF's all of its pixels.
    for (const Portion portion : {Portion::Start, Portion::Whole}) {
        const auto measure = [&] {
            bytes = image::readHeader(source.read(portion)).textureBytes();
        };
        if (faultOf(source, measure).empty()) break;
    }
    return bytes;
}

}  // namespace

ImageSource imageInFile(std::string name, SideFile file) {
    return {std::move(name),
            [file](Portion portion) {
                constexpr std::string_view kKind = "an image file";
                return portion == Portion::Start ? file.readStart(limits::kImageFileBytes, kKind)
                                                 : file.read(limits::kImageFileBytes, kKind);
            },
            std::move(file)};
}

ImageSource imageInMemory(std::string name, std::span<const uint8_t> bytes) {
    return {std::move(name), [bytes](Portion portion) {
                const auto part = portion == Portion::Start
                                      ? bytes.first(std::min(bytes.size(), kStartBytes))
                                      : bytes;
                return std::vector(part.begin(), part.end());
            }};
}

std::set<uint32_t> keepUsedTextures(scene::World& world, std::span<const scene::MaterialUse> uses) {
    std::vector<bool> used(world.materials.size());
    for (const scene::MaterialUse& use : uses) used[use.material] = true;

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

Images::Images(std::span<const ImageSource> sources, uint64_t embeddingBytes, Report& report)
    : report_(report),
      limit_(textureLimitOf(sources, embeddingBytes)),
      images_(sources.size()),
      linear_(sources.size()) {
    uint64_t total = 0;
    for (const ImageSource& source : sources) {
        if (source.read) checkTextureBytes(total += decodedBytesOf(source), limit_);
    }
    std::vector<std::string> faults(sources.size());
    std::vector<image::Header::Format> formats(sources.size());
    forEachInParallel(sources.size(), [&](size_t i) {
        if (!sources[i].read) return;
        faults[i] = faultOf(sources[i], [&] {
            image::Decoded decoded = image::decodeTexture(sources[i].read(Portion::Whole));
            images_[i] = {sources[i].name, decoded.width, decoded.height, decoded.bytesPerChannel,
                          std::move(decoded.rgba)};
            if (decoded.isLinear) linear_[i] = Linear{decoded.peak, std::move(decoded.overPeak)};
            formats[i] = decoded.format;
        });
    });
    for (size_t i = 0; i < sources.size(); ++i) {
        if (images_[i]) sources[i].file.reportUse(sources[i].name, report);
        if (linear_[i] || formats[i] == image::Header::Format::Tiff) {
            report.corrections.add("TIFF, EXR and HDR textures");
        }
        if (faults[i].empty()) continue;
        report.warnings.add("texture {} is left out: {}", inQuotes(sources[i].name), faults[i]);
    }
}

const scene::Bitmap* Images::find(uint32_t image) const {
    if (image >= images_.size()) return nullptr;
    const std::optional<scene::Bitmap>& bitmap = images_[image];
    return bitmap ? &*bitmap : nullptr;
}

bool Images::passes(Test test, uint32_t image) {
    const auto [entry, isNew] = verdicts_[test].try_emplace(image);
    if (isNew) entry->second = find(image) != nullptr && test(*find(image));
    return entry->second;
}

uint32_t Images::plan(uint64_t bytes, std::function<scene::Bitmap()> make) {
    planned_.push_back({bytes, std::move(make)});
    return static_cast<uint32_t>(images_.size() + planned_.size() - 1);
}

uint32_t Images::planNormals(uint32_t heights, Channel channel, bool repeats) {
    report_.corrections.add("height maps");
    const scene::Bitmap* image = find(heights);
    const auto [entry, isNew] = normals_.try_emplace({heights, channel, repeats});
    if (!isNew) return entry->second;
    return entry->second = plan(image->rgba.size(),
                                [=] { return normalsFromHeights(*image, channel, repeats); });
}

uint32_t Images::planColor(uint32_t image, bool emits) {
    const scene::Bitmap* stored = find(image);
    Linear* linear = &*linear_[image];
    const bool overPeak = emits && linear->peak > 1;
    std::optional<uint32_t>& number = overPeak ? linear->asEmission : linear->asColor;
    if (number) return *number;
    number = plan(stored->rgba.size(), [=] {
        if (overPeak) {
            return scene::Bitmap{stored->name, stored->width, stored->height,
                                 stored->bytesPerChannel, std::move(linear->overPeak)};
        }
        return packChannels({Plane{stored, Channel::Red, image::srgbFromLinear},
                             {stored, Channel::Green, image::srgbFromLinear},
                             {stored, Channel::Blue, image::srgbFromLinear},
                             {stored, Channel::Alpha}});
    });
    return *number;
}

void Images::encodeColors(scene::Material& material) {
    using scene::Material;
    for (const auto slot :
         {&Material::baseColorTexture, &Material::emissionTexture, &Material::specularColorTexture,
          &Material::sheenColorTexture, &Material::diffuseTransmissionColorTexture}) {
        std::optional<scene::Texture>& texture = material.*slot;
        if (!texture || !isLinear(texture->bitmap)) continue;
        const bool emits = slot == &Material::emissionTexture;
        if (emits) material.emission *= linear_[texture->bitmap]->peak;
        texture->bitmap = planColor(texture->bitmap, emits);
    }
}

void Images::makePlanned(const std::set<uint32_t>& used) {
    const size_t first = images_.size();
    uint64_t total = 0;
    for (const uint32_t index : used) {
        if (index >= first) total += planned_[index - first].bytes;
        if (const scene::Bitmap* image = find(index)) total += image->rgba.size();
    }
    checkTextureBytes(total, limit_);

    std::vector<std::optional<scene::Bitmap>> made(planned_.size());
    forEachInParallel(made.size(), [&](size_t i) {
        if (used.contains(static_cast<uint32_t>(first + i))) made[i] = planned_[i].make();
    });
    planned_.clear();  // they point into images_, which now grows
    std::ranges::move(made, std::back_inserter(images_));
}

void Images::moveInto(scene::World& world, std::span<const scene::MaterialUse> uses) {
    for (scene::Material& material : world.materials) encodeColors(material);
    const std::set<uint32_t> used = keepUsedTextures(world, uses);
    makePlanned(used);
    std::map<uint32_t, uint32_t> bitmapOfImage;
    for (const uint32_t index : used) {
        std::optional<scene::Bitmap>& image = images_[index];
        if (!image) continue;
        bitmapOfImage[index] = static_cast<uint32_t>(world.bitmaps.size());
        world.bitmaps.emplace_back(std::move(*image));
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
