#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "import/channels.hpp"
#include "import/messages.hpp"
#include "import/side_files.hpp"
#include "scene/rig.hpp"

// While a scene is read, Texture::bitmap indexes the importer's own list of images.
namespace raypool::importer {

enum class Portion { Start, Whole };  // a start has kStartBytes or more, if the whole has

struct ImageSource {
    std::string name;
    // Returns the encoded bytes, on any thread, or throws Error. If unset, the image is skipped.
    std::function<std::vector<uint8_t>(Portion)> read;
    SideFile file;  // absent if the image is embedded
};

ImageSource imageInFile(std::string name, SideFile file);
ImageSource imageInMemory(std::string name, std::span<const uint8_t> bytes);

// Takes the textures off materials that have no use, and returns the rest's images.
std::set<uint32_t> keepUsedTextures(scene::World& world, std::span<const scene::MaterialUse> uses);

// The decoded images, numbered as their sources, and then those that are made from them.
class Images {
public:
    // Decodes in parallel. An image that fails is left out, with a warning that names it. One past
    // a limit is refused, as are too many, from their headers. `embeddingBytes` is the size of the
    // files that hold the embedded ones.
    Images(std::span<const ImageSource> sources, uint64_t embeddingBytes, Report& report);

    // Null unless it is a source's, and was decoded.
    const scene::Bitmap* find(uint32_t image) const;

    // Each test is run once for an image. One that was not decoded passes none.
    using Test = bool (*)(const scene::Bitmap&);
    bool passes(Test test, uint32_t image);
    bool hasAlpha(uint32_t image) { return find(image) != nullptr && !passes(isOpaque, image); }

    // Whether its colours are not sRGB. moveInto encodes them where a material uses it for colour.
    bool isLinear(uint32_t image) const { return find(image) != nullptr && linear_[image]; }

    // Numbers an image that `make` will derive, once it is known that all fit the limit.
    uint32_t plan(uint64_t bytes, std::function<scene::Bitmap()> make);
    uint32_t planNormals(uint32_t heights, Channel channel, bool repeats);

    // Moves the images that textures use to world.bitmaps, and points the textures there. Where
    // an image was left out, materials lose that texture.
    void moveInto(scene::World& world, std::span<const scene::MaterialUse> uses);

private:
    struct Planned {
        uint64_t bytes = 0;
        std::function<scene::Bitmap()> make;
    };
    // The colours of a linear image.
    struct Linear {
        float peak = 1;
        std::vector<uint8_t> overPeak;  // as in image::Decoded
        std::optional<uint32_t> asColor;
        std::optional<uint32_t> asEmission;
    };
    uint32_t planColor(uint32_t image, bool emits);
    void encodeColors(scene::Material& material);
    void makePlanned(const std::set<uint32_t>& used);

    Report& report_;
    uint64_t limit_;  // of decoded bytes
    std::vector<std::optional<scene::Bitmap>> images_;
    std::vector<std::optional<Linear>> linear_;  // for each source
    std::vector<Planned> planned_;
    std::map<Test, std::map<uint32_t, bool>> verdicts_;
    std::map<std::tuple<uint32_t, Channel, bool>, uint32_t> normals_;
};

}  // namespace raypool::importer
