#include "scene/outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "core/bounds.hpp"
#include "core/workers.hpp"
#include "scene/coverage.hpp"

namespace raypool::scene {
namespace {

// A partly clear triangle is cut into pieces, down to this share of its mesh's size.
constexpr float kFinestPiece = 1.0f / 128;
// All the cutting in a world makes about this many pieces at most, however many cards it has.
constexpr double kMostPieces = 1 << 19;

using Covered = CoverageMap::Covered;

// Corners in a line are seldom exactly so, once they have been rounded to floats.
bool hasVisibleArea(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const auto squared = [](const glm::dvec3& v) { return glm::dot(v, v); };
    const double longest = std::max({squared(b - a), squared(c - b), squared(a - c)});
    const double rounding = 0x1p-46 * std::max({squared(a), squared(b), squared(c)});
    constexpr double kNeedle = 1e-6;  // its height over its length, squared like all of these
    return squared(glm::cross(b - a, c - a)) > longest * std::min(rounding, kNeedle * longest);
}

// The least product of a texture's and a vertex's alpha at which the material shows.
float leastShownAlpha(const Material& material) {
    constexpr float kFaintest = 0.01f;
    const float least = material.alphaMode == AlphaMode::Blend ? kFaintest : material.alphaCutoff;
    return material.baseColor.a >= least ? least / material.baseColor.a : 2;
}

bool hasClearParts(const Material& material) {
    return material.alphaMode == AlphaMode::Blend ||
           (material.alphaMode == AlphaMode::Mask && material.alphaCutoff > 0);
}

// Gathers the corners of what shows of one mesh.
class Tracing {
public:
    // `material` is null if all is opaque, and `map` if it has no texture.
    Tracing(const Mesh& mesh, const Material* material, const CoverageMap* map)
        : mesh_(mesh), material_(material), map_(map), shown_(mesh.positions.size()) {}

    std::optional<Shared<std::vector<glm::vec3>>> outline(int mostCuts) && {
        Bounds bounds;
        if (map_ != nullptr) {
            for (const glm::vec3& position : mesh_.positions) bounds.grow(position);
            finest_ = kFinestPiece * glm::length(bounds.extent());
        }
        std::vector<glm::uvec3> leftOut;
        for (const glm::uvec3& triangle : mesh_.triangles) {
            const std::vector<glm::vec3>& p = mesh_.positions;
            if (hasVisibleArea(p[triangle.x], p[triangle.y], p[triangle.z]) &&
                (material_ == nullptr || keepsCorners(pieceOf(triangle), mostCuts))) {
                shown_[triangle.x] = shown_[triangle.y] = shown_[triangle.z] = true;
            } else {
                leftOut.push_back(triangle);
            }
        }
        const auto isOutlined = [&](const glm::uvec3& t) {
            return shown_[t.x] && shown_[t.y] && shown_[t.z];
        };
        if (std::ranges::all_of(leftOut, isOutlined)) return std::nullopt;
        for (size_t vertex = 0; vertex < shown_.size(); ++vertex) {
            if (shown_[vertex]) points_.push_back(mesh_.positions[vertex]);
        }
        return Shared(std::move(points_));
    }

private:
    struct Corner {
        glm::vec3 position;
        glm::dvec2 uv;  // of the texture
        float alpha;
    };
    using Piece = std::array<Corner, 3>;

    Piece pieceOf(const glm::uvec3& triangle) const {
        Piece piece{};
        for (int c = 0; c < 3; ++c) {
            const uint32_t vertex = triangle[c];
            piece[c] = {
                mesh_.positions[vertex], {}, mesh_.colors.empty() ? 1 : mesh_.colors[vertex].a};
            if (const auto& texture = material_->baseColorTexture) {
                const std::vector<glm::vec2>& uvs = mesh_.uvs[texture->uvSet];
                const glm::dvec3 uv(uvs.empty() ? glm::vec2(0) : uvs[vertex], 1);
                piece[c].uv = glm::dmat3x2(texture->textureFromUv) * uv;
            }
        }
        return piece;
    }

    Covered coverageOf(const Piece& piece) const {
        const auto& [a, b, c] = piece;
        const float alpha = std::max({a.alpha, b.alpha, c.alpha});
        if (alpha < leastShownAlpha(*material_)) return Covered::None;
        if (map_ == nullptr || !material_->baseColorTexture) return Covered::All;
        return map_->within(*material_->baseColorTexture, glm::min(a.uv, glm::min(b.uv, c.uv)),
                            glm::max(a.uv, glm::max(b.uv, c.uv)));
    }

    // Whether its own corners outline what shows of it. If not, others that do are added.
    bool keepsCorners(const Piece& piece, int cuts) {
        const Covered covered = coverageOf(piece);
        if (covered != Covered::Some) return covered == Covered::All;
        const auto shows = [&](const Corner& p) { return coverageOf({p, p, p}) != Covered::None; };
        const auto& [a, b, c] = piece;
        const float longest =
            std::max({glm::distance(a.position, b.position), glm::distance(b.position, c.position),
                      glm::distance(c.position, a.position)});
        if (cuts == 0 || longest <= finest_ || std::ranges::all_of(piece, shows)) return true;

        const auto middle = [](const Corner& p, const Corner& q) {
            return Corner{(p.position + q.position) / 2.0f, (p.uv + q.uv) / 2.0,
                          (p.alpha + q.alpha) / 2};
        };
        const Corner ab = middle(a, b);
        const Corner bc = middle(b, c);
        const Corner ca = middle(c, a);
        for (const Piece& part :
             {Piece{a, ab, ca}, Piece{ab, b, bc}, Piece{ca, bc, c}, Piece{ab, bc, ca}}) {
            if (!keepsCorners(part, cuts - 1)) continue;
            for (const Corner& corner : part) points_.push_back(corner.position);
        }
        return false;
    }

    const Mesh& mesh_;
    const Material* material_;
    const CoverageMap* map_;
    float finest_ = 0;
    std::vector<bool> shown_;  // for each vertex
    std::vector<glm::vec3> points_;
};

// A mesh or a bitmap keeps this many results, so that memory does not grow with edits.
constexpr size_t kMostKept = 8;

// All about a material that an outline depends on.
struct Cutter {
    const Material* material = nullptr;  // null if it has no clear parts
    std::optional<Shared<CoverageMap>> map;

    auto key(int mostCuts) const {
        const Texture t = map ? material->baseColorTexture.value_or(Texture{}) : Texture{};
        const glm::mat3x2& m = t.textureFromUv;
        return std::tuple(material != nullptr ? leastShownAlpha(*material) : -1.0f,
                          map ? map->serial() : 0, map ? mostCuts : 0, t.uvSet, t.wrapU, t.wrapV,
                          t.nearest, std::array{m[0].x, m[0].y, m[1].x, m[1].y, m[2].x, m[2].y});
    }
};

Cutter cutterOf(const World& world, const Material& material,
                std::map<uint32_t, std::set<float>>& levelsOfBitmap) {
    if (!material.baseColorTexture) return {&material};
    // Past this many, each further level of a bitmap is taken as 0, so time follows the file's
    // size.
    constexpr size_t kMostLevels = 4;
    std::set<float>& levels = levelsOfBitmap[material.baseColorTexture->bitmap];
    float level = leastShownAlpha(material);
    if (levels.size() >= kMostLevels && !levels.contains(level)) level = 0;
    levels.insert(level);
    const Shared<Bitmap>& bitmap = world.bitmaps[material.baseColorTexture->bitmap];
    const auto make = [&] { return Shared(CoverageMap(*bitmap, level)); };
    return {&material, bitmap.derived(level, make, kMostKept)};
}

}  // namespace

Outlines findOutlines(const World& world) {
    Outlines outlines;
    std::vector<Cutter> cutters;
    std::map<std::pair<uint32_t, const Material*>, uint32_t> known;
    std::map<uint32_t, std::set<float>> levelsOfBitmap;
    double cutMeshes = 0;
    for (const Instance& instance : world.instances) {
        const Material* material = &world.materials[instance.material];
        if (!hasClearParts(*material)) material = nullptr;
        const auto [entry, isNew] = known.try_emplace({instance.mesh, material}, known.size());
        outlines.ofInstance.push_back(entry->second);
        if (!isNew) continue;
        outlines.distinct.push_back({instance.mesh});
        cutters.push_back(material ? cutterOf(world, *material, levelsOfBitmap) : Cutter{});
        if (cutters.back().map) cutMeshes += 1;
    }
    forEachInParallel(cutters.size(), [&](size_t i) {
        const Shared<Mesh>& mesh = world.meshes[outlines.distinct[i].mesh];
        const Cutter& cutter = cutters[i];
        // Each mesh has an equal share of the pieces, and each cut makes four of one.
        const double pieces =
            kMostPieces / (cutMeshes * static_cast<double>(mesh->triangles.size()) + 1);
        const int mostCuts = static_cast<int>(std::max(std::log2(pieces) / 2, 0.0));
        const auto trace = [&] {
            const CoverageMap* map = cutter.map ? cutter.map->get() : nullptr;
            return Tracing(*mesh, cutter.material, map).outline(mostCuts);
        };
        outlines.distinct[i].points = mesh.derived(cutter.key(mostCuts), trace, kMostKept);
    });
    return outlines;
}

}  // namespace raypool::scene
