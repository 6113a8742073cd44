#include "pack/emitter_patches.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <map>
#include <queue>

#include "pack/brightness_table.hpp"

namespace raypool::pack {
namespace {

// Uniform samples of a patch then have a variance of at most the square of their mean.
constexpr double kEvenContrast = 2;
// The brightest and most uneven patches get these, and the rest stay as they are.
constexpr size_t kMostSplits = 1u << 15;

class Splitter {
public:
    Splitter(const scene::World& world, const PlacedGeometry& placed,
             std::span<const uint32_t> sources)
        : world_(world), placed_(placed), sources_(sources) {}

    Patches split() && {
        patches_.quadtrees.assign(sources_.size(), interop::kDarkPatch);
        for (uint32_t i = 0; i < sources_.size(); ++i) consider({glm::vec2(0), 1, i}, i);
        for (size_t splits = 0; !uneven_.empty(); ++splits) {
            const LitPatch patch = uneven_.top().patch;
            uneven_.pop();
            splits < kMostSplits ? quarter(patch) : patches_.lit.push_back(patch);
        }
        return std::move(patches_);
    }

private:
    struct Uneven {
        LitPatch patch;
        double noise;  // the standard deviation of its power's estimate

        bool operator<(const Uneven& other) const { return noise < other.noise; }
    };

    void quarter(const LitPatch& patch) {
        const auto first = static_cast<uint32_t>(patches_.quadtrees.size());
        patches_.quadtrees[patch.node] = interop::kPatchIsSplit | first;
        patches_.quadtrees.resize(first + 4, interop::kDarkPatch);
        const auto& [corner, scale, source] = patch.piece;
        for (uint32_t i = 0; i < 4; ++i) {
            consider({corner + scale * interop::cornerOfQuarter(i),
                      scale * interop::scaleOfQuarter(i), source},
                     first + i);
        }
    }

    void consider(const interop::EmitterPatch& piece, uint32_t node) {
        const uint32_t index = sources_[piece.source];
        const scene::Material* material =
            index < interop::kSourceIsPunctual
                ? &world_.materials[placed_.top.triangles[index].material]
                : nullptr;
        if (!material || !material->emissionTexture) {
            patches_.lit.push_back({piece, 1, node});
            return;
        }
        const BrightnessTable::Region region = regionOf(*material->emissionTexture, index, piece);
        if (region.mean == 0) return;
        const LitPatch patch{piece, region.mean, node};
        const bool isSmallest = std::abs(piece.scale) * (1u << interop::kMaxPatchDepth) <= 1;
        if (region.contrast > kEvenContrast && region.cells > 1 && !isSmallest) {
            const interop::Triangle& t = placed_.top.triangles[index];
            const double area =
                glm::length(glm::cross(glm::dvec3(t.b - t.a), glm::dvec3(t.c - t.a)));
            uneven_.push({patch, area * piece.scale * piece.scale *
                                     glm::length(material->emission) * region.mean *
                                     std::sqrt(region.contrast - 1)});
        } else {
            patches_.lit.push_back(patch);
        }
    }

    BrightnessTable::Region regionOf(const scene::Texture& texture, uint32_t triangle,
                                     const interop::EmitterPatch& piece) {
        const std::vector<glm::vec2>& uvs = placed_.geometry.attributes.uvs[texture.uvSet];
        const glm::uvec4& vertices = placed_.top.vertices[triangle];
        const glm::dvec2 first = uvs[vertices.x];
        const glm::dvec2 second = uvs[vertices.y];
        const glm::dvec2 third = uvs[vertices.z];
        const glm::dmat2 edges(second - first, third - first);
        const auto place = [&](float x, float y) {
            const glm::dvec2 uv =
                first + edges * glm::dvec2(piece.corner + piece.scale * glm::vec2(x, y));
            return glm::dmat3x2(texture.textureFromUv) * glm::dvec3(uv, 1);
        };
        const glm::dvec2 a = place(0, 0);
        const glm::dvec2 b = place(1, 0);
        const glm::dvec2 c = place(0, 1);
        const BrightnessTable& table =
            tables_.try_emplace(texture.bitmap, *world_.bitmaps[texture.bitmap]).first->second;
        return table.over(texture, glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c));
    }

    const scene::World& world_;
    const PlacedGeometry& placed_;
    std::span<const uint32_t> sources_;
    std::map<uint32_t, BrightnessTable> tables_;
    std::priority_queue<Uneven> uneven_;
    Patches patches_;
};

}  // namespace

Patches splitIntoPatches(const scene::World& world, const PlacedGeometry& placed,
                         std::span<const uint32_t> sources) {
    return Splitter(world, placed, sources).split();
}

}  // namespace raypool::pack
