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
    Splitter(const scene::World& world, const Soup& emitters)
        : world_(world), emitters_(emitters) {}

    Patches split(std::span<const uint32_t> sampled) && {
        patches_.quadtrees.assign(emitters_.triangles.size(), interop::kDarkPatch);
        for (const uint32_t i : sampled) consider({glm::vec2(0), 1, i}, i);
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
        const interop::Triangle& t = emitters_.triangles[piece.source];
        const scene::Material& material = world_.materials[t.slot];
        if (!material.emissionTexture) {
            patches_.lit.push_back({piece, 1, node});
            return;
        }
        const BrightnessTable::Region region = regionOf(*material.emissionTexture, piece);
        if (region.mean == 0) return;
        const LitPatch patch{piece, region.mean, node};
        const bool isSmallest = std::abs(piece.scale) * (1u << interop::kMaxPatchDepth) <= 1;
        if (region.contrast > kEvenContrast && region.cells > 1 && !isSmallest) {
            const double area =
                glm::length(glm::cross(glm::dvec3(t.b - t.a), glm::dvec3(t.c - t.a)));
            uneven_.push({patch, area * piece.scale * piece.scale * glm::length(material.emission) *
                                     region.mean * std::sqrt(region.contrast - 1)});
        } else {
            patches_.lit.push_back(patch);
        }
    }

    BrightnessTable::Region regionOf(const scene::Texture& texture,
                                     const interop::EmitterPatch& piece) {
        const std::vector<glm::vec2>& uvs = emitters_.uvs[texture.uvSet];
        const glm::uvec4& vertices = emitters_.vertices[piece.source];
        const auto uvAt = [&](uint32_t i) { return uvs.empty() ? glm::vec2(0.0f) : uvs[i]; };
        const glm::dvec2 first = uvAt(vertices.x);
        const glm::dvec2 second = uvAt(vertices.y);
        const glm::dvec2 third = uvAt(vertices.z);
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
    const Soup& emitters_;
    std::map<uint32_t, BrightnessTable> tables_;
    std::priority_queue<Uneven> uneven_;
    Patches patches_;
};

}  // namespace

Patches splitIntoPatches(const scene::World& world, const Soup& emitters,
                         std::span<const uint32_t> sampled) {
    return Splitter(world, emitters).split(sampled);
}

}  // namespace raypool::pack
