#include "scene/validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <string>
#include <string_view>

#include "core/limits.hpp"
#include "raypool/error.hpp"
#include "scene/measure.hpp"
#include "scene/placed.hpp"

namespace raypool::scene {
namespace {

constexpr double kLargestFloat = std::numeric_limits<float>::max();

// The part of the world under inspection, which every complaint names.
struct Part {
    std::string_view kind;
    size_t index;
    std::string_view name;

    template <typename... Args>
    void require(bool holds, fmt::format_string<const Args&...> fault, const Args&... args) const {
        if (holds) return;
        const std::string label = name.empty() ? std::to_string(index) : fmt::format("'{}'", name);
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{} {} {}", kind, label, fmt::format(fault, args...)));
    }
};

// False for NaN.
bool within(double value, double lowest, double highest) {
    return value >= lowest && value <= highest;
}

// Every component of a glm vector or matrix.
template <typename Compound>
requires requires {
    Compound::length();
}
bool within(const Compound& value, double lowest, double highest) {
    for (int i = 0; i < Compound::length(); ++i) {
        if (!within(value[i], lowest, highest)) return false;
    }
    return true;
}

constexpr auto kFinite = [](const auto& v) { return within(v, -kLargestFloat, kLargestFloat); };
constexpr auto kFraction = [](const auto& v) { return within(v, 0, 1); };
constexpr auto kUnitOrZero = [](const auto& v) {
    const glm::vec3 direction(v);
    return kFinite(v) && (direction == glm::vec3(0) || within(glm::length(direction), 0.99, 1.01));
};

void validateBitmap(const Part& part, const Bitmap& bitmap) {
    const uint64_t texels = uint64_t{bitmap.width} * bitmap.height;
    part.require(texels > 0, "has no texels");
    part.require(std::max(bitmap.width, bitmap.height) <= limits::kTextureSide &&
                     texels <= limits::kImagePixels,
                 "is {}x{}; the limits are {} a side and {} texels", bitmap.width, bitmap.height,
                 limits::kTextureSide, limits::kImagePixels);
    part.require(bitmap.bytesPerChannel == 1 || bitmap.bytesPerChannel == 2,
                 "has {} bytes a channel, not 1 or 2", bitmap.bytesPerChannel);
    part.require(bitmap.rgba.size() == texels * 4 * bitmap.bytesPerChannel,
                 "has {} bytes, which is wrong for its size", bitmap.rgba.size());
}

void validateMaterial(const Part& part, const Material& material, size_t bitmapCount) {
    part.require(kFraction(material.baseColor), "has a base colour outside [0, 1]");
    part.require(kFraction(material.metallic), "has a metallic factor outside [0, 1]");
    part.require(kFraction(material.roughness), "has a roughness outside [0, 1]");
    part.require(kFraction(material.specular), "has a specular factor outside [0, 1]");
    part.require(within(material.specularColor, 0, kLargestFloat),
                 "has a specular colour that is negative or not finite");
    part.require(within(material.emission, 0, kLargestFloat),
                 "has an emission that is negative or not finite");
    part.require(kFinite(material.normalScale), "has a normal scale that is not finite");
    part.require(kFinite(material.alphaCutoff), "has an alpha cutoff that is not finite");
    for (const auto& texture : {material.baseColorTexture, material.metallicRoughnessTexture,
                                material.normalTexture, material.emissionTexture}) {
        if (!texture) continue;
        part.require(texture->bitmap < bitmapCount, "uses image {} but there are only {}",
                     texture->bitmap, bitmapCount);
        part.require(texture->uvSet < kUvSets, "uses UV set {}; the limit is {} sets",
                     texture->uvSet, kUvSets);
        part.require(kFinite(texture->textureFromUv), "has a texture transform that is not finite");
    }
}

void validateMesh(const Part& part, const Mesh& mesh, size_t materialCount) {
    part.require(mesh.material < materialCount, "uses material {} but there are only {}",
                 mesh.material, materialCount);
    const size_t vertexCount = mesh.positions.size();
    for (const glm::uvec3& triangle : mesh.triangles) {
        const uint32_t last = std::max({triangle.x, triangle.y, triangle.z});
        part.require(last < vertexCount, "uses vertex {} but has only {} vertices", last,
                     vertexCount);
    }
    const auto attribute = [&](const auto& values, std::string_view name, auto isValid,
                               std::string_view fault) {
        part.require(values.empty() || values.size() == vertexCount,
                     "has {} {}s for its {} vertices", values.size(), name, vertexCount);
        const auto bad = std::ranges::find_if_not(values, isValid);
        part.require(bad == values.end(), "has a {} that is {}, at vertex {}", name, fault,
                     bad - values.begin());
    };
    attribute(mesh.positions, "position", kFinite, "not finite");
    attribute(mesh.normals, "normal", kUnitOrZero, "not of unit length");
    attribute(mesh.tangents, "tangent", kUnitOrZero, "not of unit length");
    attribute(mesh.colors, "colour", kFraction, "outside [0, 1]");
    for (const auto& uvs : mesh.uvs) attribute(uvs, "UV", kFinite, "not finite");
}

void validateInstance(const Part& part, const Instance& instance, size_t meshCount) {
    part.require(instance.mesh < meshCount, "uses mesh {} but there are only {}", instance.mesh,
                 meshCount);
    const glm::dmat4& m = instance.worldFromObject;
    part.require(kFinite(m), "has a transform that is not finite");
    part.require(glm::dvec4(m[0].w, m[1].w, m[2].w, m[3].w) == glm::dvec4(0, 0, 0, 1),
                 "has a transform that is not affine");
}

// Whether it makes a picture is asked only of the camera that is used.
void validateCamera(const Part& part, const Camera& camera) {
    const auto finite = [](const Vector3& v) { return std::ranges::all_of(v, kFinite); };
    part.require(finite(camera.eye) && finite(camera.target) && finite(camera.up) &&
                     finite({camera.fovDegrees, camera.orthographicHeight.value_or(1),
                             camera.aspectRatio.value_or(1)}),
                 "has a number that is not finite");
}

void validatePlacement(const World& world) {
    const uint64_t triangles = countTriangles(world);
    if (triangles > limits::kTriangles) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("the scene places {} triangles; the limit is {}", triangles,
                                limits::kTriangles));
    }
    for (const Instance& instance : world.instances) {
        const Part part{"mesh", instance.mesh, world.meshes[instance.mesh].name};
        forEachPlacedTriangle(world, instance, [&](const Corners& corners) {
            for (const glm::dvec3& p : corners) {
                part.require(within(p, -limits::kCoordinate, limits::kCoordinate),
                             "reaches ({:g}, {:g}, {:g}); the limit of a coordinate is {:g}", p.x,
                             p.y, p.z, limits::kCoordinate);
            }
        });
    }
}

}  // namespace

void validate(const World& world) {
    for (size_t i = 0; i < world.bitmaps.size(); ++i) {
        validateBitmap({"image", i, world.bitmaps[i].name}, world.bitmaps[i]);
    }
    for (size_t i = 0; i < world.materials.size(); ++i) {
        const Material& material = world.materials[i];
        validateMaterial({"material", i, material.name}, material, world.bitmaps.size());
    }
    for (size_t i = 0; i < world.meshes.size(); ++i) {
        validateMesh({"mesh", i, world.meshes[i].name}, world.meshes[i], world.materials.size());
    }
    for (size_t i = 0; i < world.instances.size(); ++i) {
        validateInstance({"instance", i, ""}, world.instances[i], world.meshes.size());
    }
    for (size_t i = 0; i < world.cameras.size(); ++i) {
        validateCamera({"camera", i, world.cameras[i].name}, world.cameras[i]);
    }
    validatePlacement(world);
}

}  // namespace raypool::scene
