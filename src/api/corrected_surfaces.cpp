#include "api/corrected_surfaces.hpp"

#include <algorithm>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>
#include <tuple>

namespace raypool::api {
namespace {

using scene::AlphaMode;
using scene::Material;
using scene::Mesh;

// The tangent of 1°. Rounding to 8 bits leans a flat normal by less, and a matte surface lost under
// 1/10,000 of its light to it.
constexpr float kLeastLean = 0.0175f;

// Asks `holds(mesh, material)` once of each pair that is placed.
bool anySurface(const scene::World& world, const auto& holds) {
    std::set<std::pair<const Mesh*, const Material*>> asked;
    return std::ranges::any_of(world.instances, [&](const scene::Instance& instance) {
        const Mesh& mesh = *world.meshes[instance.mesh];
        const Material& material = world.materials[instance.material];
        return !mesh.triangles.empty() && asked.emplace(&mesh, &material).second &&
               holds(mesh, material);
    });
}

// Searches bitmaps for one kind of texel. Many materials may share a bitmap, and a search ends at
// its first find, so a question that comes again has the answer no.
class TexelSearch {
public:
    explicit TexelSearch(const scene::World& world) : world_(world) {}

    // Calls `holds(texelAt)` at each texel, where `texelAt(right, down)` gives the channels, from 0
    // to 1, of that texel or its neighbour. `terms` are all that `holds` depends on.
    bool finds(const scene::Texture& texture, std::array<float, 2> terms, const auto& holds) {
        if (!asked_.emplace(texture.bitmap, texture.wrapU, texture.wrapV, terms).second)
            return false;
        const scene::Bitmap& bitmap = *world_.bitmaps[texture.bitmap];
        const auto wrap = [](size_t i, size_t size, scene::Wrap mode) {
            if (i < size) return i;
            return mode == scene::Wrap::Repeat ? 0 : size - 1;
        };
        for (size_t y = 0; y < bitmap.height; ++y) {
            for (size_t x = 0; x < bitmap.width; ++x) {
                const auto texelAt = [&](size_t right, size_t down) {
                    return read(bitmap,
                                wrap(y + down, bitmap.height, texture.wrapV) * bitmap.width +
                                    wrap(x + right, bitmap.width, texture.wrapU));
                };
                if (holds(texelAt)) return true;
            }
        }
        return false;
    }

private:
    static glm::vec4 read(const scene::Bitmap& bitmap, size_t index) {
        if (bitmap.bytesPerChannel == 1)
            return glm::vec4(glm::make_vec4(&bitmap.rgba[4 * index])) / 255.0f;
        glm::u16vec4 words;
        std::memcpy(glm::value_ptr(words), &bitmap.rgba[sizeof words * index], sizeof words);
        return glm::vec4(words) / 65535.0f;
    }

    const scene::World& world_;
    std::set<std::tuple<uint32_t, scene::Wrap, scene::Wrap, std::array<float, 2>>> asked_;
};

bool isAllMetal(const Material& material) {
    return material.metallic == 1 && !material.metallicRoughnessTexture;
}

bool letsPathsThrough(const Material& material) {
    return material.isGlass() && !isAllMetal(material) &&
           (material.transmission == 1 || material.diffuseTransmission == 0 ||
            material.diffuseTransmissionTexture);
}

// It sends light only to the mirror direction, which both releases keep above the triangle, or
// straight on.
bool isMirrorOrClearPane(const Material& material) {
    const bool isAllPane =
        material.isPane() && material.transmission == 1 && !material.transmissionTexture;
    return (isAllMetal(material) || isAllPane) && material.roughness <= 0.01f &&
           material.anisotropy == 0 && material.clearcoat == 0 &&
           material.sheenColor == glm::vec3(0.0f);
}

bool hasLeaningVertexNormals(const Mesh& mesh) {
    if (mesh.normals.empty()) return false;
    return std::ranges::any_of(mesh.triangles, [&](const glm::uvec3& triangle) {
        const glm::dvec3 corner = mesh.positions[triangle.x];
        const glm::dvec3 first = glm::dvec3(mesh.positions[triangle.y]) - corner;
        const glm::dvec3 second = glm::dvec3(mesh.positions[triangle.z]) - corner;
        const glm::dvec3 across = glm::cross(first, second);
        // Rounding of its corners turns a sliver any way.
        const double edges = glm::length(first) + glm::length(second);
        const double rounding = 0x1p-22 * edges * (glm::length(corner) + edges);
        return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
            const glm::dvec3 normal = mesh.normals[triangle[i]];
            return glm::length(glm::cross(normal, across)) >
                   kLeastLean * std::abs(glm::dot(normal, across)) + rounding;
        });
    });
}

}  // namespace

bool hasSolidGlass(const scene::World& world) {
    return anySurface(world, [](const Mesh&, const Material& material) {
        return material.solid && letsPathsThrough(material);
    });
}

bool hasThinGlass(const scene::World& world, bool mustBeClear) {
    return anySurface(world, [&](const Mesh&, const Material& material) {
        return !material.solid && letsPathsThrough(material) &&
               (!mustBeClear || material.roughness <= 0.25f || material.metallicRoughnessTexture);
    });
}

bool hasTintedPanes(const scene::World& world) {
    const auto isTinted = [](const glm::vec4& color) {
        return color.r != color.g || color.g != color.b;
    };
    TexelSearch search(world);
    return anySurface(world, [&](const Mesh& mesh, const Material& material) {
        if (!material.isPane() || isAllMetal(material)) return false;
        return isTinted(material.baseColor) || std::ranges::any_of(mesh.colors, isTinted) ||
               (material.baseColorTexture &&
                search.finds(*material.baseColorTexture, {},
                             [&](const auto& texelAt) { return isTinted(texelAt(0, 0)); }));
    });
}

bool hasLeaningNormals(const scene::World& world, bool punctualIsAllTheLight) {
    TexelSearch search(world);
    return anySurface(world, [&](const Mesh& mesh, const Material& material) {
        if (material.unlit || isMirrorOrClearPane(material)) return false;
        const auto leans = [&](const std::optional<scene::Texture>& map, float scale) {
            return map && !mesh.tangents.empty() &&
                   search.finds(*map, {scale}, [&](const auto& texelAt) {
                       const glm::vec3 normal = 2.0f * texelAt(0, 0) - 1.0f;
                       return glm::length(scale * glm::vec2(normal)) >
                              kLeastLean * std::abs(normal.z);
                   });
        };
        if (punctualIsAllTheLight && material.transmission == 0 &&
            material.diffuseTransmission == 0 && material.clearcoat == 0) {
            return false;
        }
        return hasLeaningVertexNormals(mesh) ||
               leans(material.normalTexture, material.normalScale) ||
               (material.clearcoat > 0 &&
                leans(material.clearcoatNormalTexture, material.clearcoatNormalScale));
    });
}

bool hasFringedCutOuts(const scene::World& world) {
    TexelSearch search(world);
    return anySurface(world, [&](const Mesh&, const Material& material) {
        const std::optional<scene::Texture>& texture = material.baseColorTexture;
        if (material.alphaMode == AlphaMode::Opaque || !texture || texture->nearest) return false;
        const float factor = material.baseColor.a;
        const float cutoff = material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 0;
        return search.finds(*texture, {factor, cutoff}, [&](const auto& texelAt) {
            glm::vec4 lo = texelAt(0, 0);
            glm::vec4 hi = lo;
            for (const glm::vec4& texel : {texelAt(1, 0), texelAt(0, 1), texelAt(1, 1)}) {
                lo = glm::min(lo, texel);
                hi = glm::max(hi, texel);
            }
            return lo.a != hi.a && glm::vec3(lo) != glm::vec3(hi) && factor * hi.a >= cutoff;
        });
    });
}

bool hasFaintSurfaces(const scene::World& world) {
    TexelSearch search(world);
    return anySurface(world, [&](const Mesh& mesh, const Material& material) {
        if (material.alphaMode != AlphaMode::Blend) return false;
        glm::vec2 factors(material.baseColor.a);  // the least and the greatest
        if (!mesh.colors.empty()) {
            const auto [least, most] =
                std::ranges::minmax(mesh.colors, {}, [](const glm::vec4& c) { return c.a; });
            factors *= glm::vec2(least.a, most.a);
        }
        const auto reachesFaint = [&](float lo, float hi) {
            return factors.x * lo < 1.0f / 2 && factors.y * hi >= 1.0f / 64;
        };
        const std::optional<scene::Texture>& texture = material.baseColorTexture;
        if (!texture) return reachesFaint(1, 1);
        const size_t reach = texture->nearest ? 0 : 1;
        // The sign tells the two filters apart.
        const std::array terms{factors.x, texture->nearest ? -factors.y : factors.y};
        return search.finds(*texture, terms, [&](const auto& texelAt) {
            const auto [lo, hi] =
                std::minmax({texelAt(0, 0).a, texelAt(reach, 0).a, texelAt(0, reach).a});
            return reachesFaint(lo, hi);
        });
    });
}

}  // namespace raypool::api
