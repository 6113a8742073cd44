#include "scene/validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>

#include "core/limits.hpp"
#include "core/printable.hpp"
#include "raypool/error.hpp"

namespace raypool::scene {
namespace {

constexpr double kLargestFloat = std::numeric_limits<float>::max();

// The part of the world under inspection, which every complaint names.
struct Part {
    std::string_view kind;
    std::optional<size_t> index;
    std::string_view name;

    template <typename... Args>
    void require(bool holds, fmt::format_string<const Args&...> fault, const Args&... args) const {
        if (holds) return;
        std::string label = index ? fmt::format(" {}", *index) : "";
        if (!name.empty()) label = fmt::format(" '{}'", excerpt(name));
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}{} {}", kind, label, fmt::format(fault, args...)));
    }
};

constexpr Part kWholeScene{"the scene", std::nullopt, ""};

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

void validateFactors(const Part& part, const Material& m) {
    const auto fraction = [&](const auto& value, std::string_view name) {
        part.require(kFraction(value), "has {} outside [0, 1]", name);
    };
    const auto atLeast = [&](double least, const auto& value, std::string_view name) {
        part.require(within(value, least, kLargestFloat), "has {} that is below {} or not finite",
                     name, least);
    };
    const auto finite = [&](float value, std::string_view name) {
        part.require(kFinite(value), "has {} that is not finite", name);
    };
    fraction(m.baseColor, "a base colour");
    fraction(m.metallic, "a metallic factor");
    fraction(m.roughness, "a roughness");
    fraction(m.specular, "a specular factor");
    fraction(m.transmission, "a transmission");
    fraction(m.diffuseTransmission, "a diffuse transmission");
    fraction(m.diffuseTransmissionColor, "a diffuse transmission colour");
    fraction(m.clearcoat, "a clearcoat");
    fraction(m.clearcoatRoughness, "a clearcoat roughness");
    fraction(m.sheenColor, "a sheen colour");
    fraction(m.sheenRoughness, "a sheen roughness");
    fraction(m.anisotropy, "an anisotropy");
    fraction(m.iridescence, "an iridescence");
    atLeast(0, m.specularColor, "a specular colour");
    atLeast(0, m.emission, "an emission");
    atLeast(0, m.absorption, "an absorption");
    atLeast(0, m.dispersion, "a dispersion");
    atLeast(0, glm::vec2(m.thinnestFilmNm, m.thickestFilmNm), "a film thickness");
    atLeast(1, m.ior, "an index of refraction");
    atLeast(1, m.iridescenceIor, "a film's index of refraction");
    finite(m.normalScale, "a normal scale");
    finite(m.clearcoatNormalScale, "a clearcoat normal scale");
    finite(m.anisotropyRotation, "an anisotropy rotation");
    finite(m.alphaCutoff, "an alpha cutoff");
}

void inspectMaterial(const Part& part, const Material& material, size_t bitmapCount) {
    validateFactors(part, material);
    part.require(material.alphaMode <= AlphaMode::Blend, "has an unknown alpha mode");
    for (const auto slot : kTextureSlots) {
        const std::optional<Texture>& texture = material.*slot;
        if (!texture) continue;
        part.require(texture->bitmap < bitmapCount, "uses image {} but there are only {}",
                     texture->bitmap, bitmapCount);
        part.require(texture->uvSet < kUvSets, "uses UV set {}; the limit is {} sets",
                     texture->uvSet, kUvSets);
        part.require(std::max(texture->wrapU, texture->wrapV) <= Wrap::Mirror,
                     "has an unknown wrapping mode");
        part.require(kFinite(texture->textureFromUv), "has a texture transform that is not finite");
    }
}

void inspectMesh(const Part& part, const Mesh& mesh) {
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

void validateInstance(const Part& part, const Instance& instance, const World& world) {
    part.require(instance.mesh < world.meshes.size(), "uses mesh {} but there are only {}",
                 instance.mesh, world.meshes.size());
    part.require(instance.material < world.materials.size(),
                 "uses material {} but there are only {}", instance.material,
                 world.materials.size());
    part.require(instance.body == kNoBody || instance.body < world.bodies.size(),
                 "uses body {} but there are only {}", instance.body, world.bodies.size());
}

// Whether it makes a picture is asked only of the camera that is used.
void validateCamera(const Part& part, const Camera& camera) {
    const auto finite = [](const Vector3& v) { return std::ranges::all_of(v, kFinite); };
    part.require(finite(camera.eye) && finite(camera.target) && finite(camera.up) &&
                     finite({camera.fovDegrees, camera.orthographicHeight.value_or(1),
                             camera.aspectRatio.value_or(1)}) &&
                     kFinite(camera.fStop.value_or(1)) && kFinite(camera.focusDistance.value_or(1)),
                 "has a number that is not finite");
}

void validateReach(const Part& part, const glm::dvec3& p) {
    part.require(within(p, -limits::kCoordinate, limits::kCoordinate),
                 "reaches ({:g}, {:g}, {:g}); the limit of a coordinate is {:g}", p.x, p.y, p.z,
                 limits::kCoordinate);
}

void validatePunctual(const Part& part, const PunctualLight& lamp) {
    part.require(within(lamp.intensity, 0, kLargestFloat),
                 "has an intensity that is negative or not finite");
    validateReach(part, lamp.position);
    part.require(kUnitOrZero(lamp.direction) && lamp.direction != glm::vec3(0),
                 "has a direction that is not of unit length");
    part.require(lamp.range.value_or(1) > 0, "has a range that is not above 0");
    part.require(within(lamp.outerConeRadians, 0, std::numbers::pi_v<float> / 2) &&
                     within(lamp.innerConeRadians, 0, lamp.outerConeRadians),
                 "has cones that do not rise from 0 to at most a right angle");
}

// The corner of the placed box that is farthest out along each axis.
glm::dvec3 outermostCorner(const Box& box, const glm::dmat4& m) {
    const glm::dvec3 centre = m * glm::dvec4(0.5 * (box.lo + box.hi), 1.0);
    const glm::dvec3 spread = glm::dmat3(abs(m[0]), abs(m[1]), abs(m[2])) * (0.5 * box.extent());
    return centre + glm::mix(spread, -spread, glm::lessThan(centre, glm::dvec3(0.0)));
}

void inspectPlace(const Part& part, const Box& box, const glm::dmat4& m) {
    part.require(kFinite(m), "has a transform that is not finite");
    part.require(glm::dvec4(m[0].w, m[1].w, m[2].w, m[3].w) == glm::dvec4(0, 0, 0, 1),
                 "has a transform that is not affine");
    if (!box.empty()) validateReach(part, outermostCorner(box, m));
}

}  // namespace

// Renderers share a repeated mesh, unless it emits.
void validateTriangleCount(const World& world) {
    uint64_t stored = 0;
    std::vector<bool> counted(world.meshes.size());
    for (const Instance& instance : world.instances) {
        const Mesh& mesh = *world.meshes[instance.mesh];
        if (counted[instance.mesh] && !world.materials[instance.material].emits()) continue;
        counted[instance.mesh] = true;
        stored += mesh.triangles.size();
    }
    kWholeScene.require(stored <= limits::kTriangles,
                        "has {} triangles, with every copy of an emitter; the limit is {}", stored,
                        limits::kTriangles);
}

void validateMesh(const Mesh& mesh) {
    inspectMesh({"mesh", std::nullopt, mesh.name}, mesh);
}

void validateMaterial(const Material& material, size_t bitmapCount) {
    inspectMaterial({"material", std::nullopt, material.name}, material, bitmapCount);
}

void validatePlace(const Mesh& mesh, const Box& box, const glm::dmat4& worldFromObject) {
    inspectPlace({"mesh", std::nullopt, mesh.name}, box, worldFromObject);
}

bool isWithinReach(const Box& box, const glm::dmat4& worldFromObject) {
    return within(outermostCorner(box, worldFromObject), -limits::kCoordinate, limits::kCoordinate);
}

void validateCamerasAndLights(const World& world) {
    for (size_t i = 0; i < world.cameras.size(); ++i) {
        validateCamera({"camera", i, world.cameras[i].name}, world.cameras[i]);
    }
    for (size_t i = 0; i < world.lights.size(); ++i)
        validatePunctual({"lamp", i, ""}, world.lights[i]);
}

void validate(const World& world) {
    for (size_t i = 0; i < world.bitmaps.size(); ++i) {
        validateBitmap({"image", i, world.bitmaps[i]->name}, *world.bitmaps[i]);
    }
    for (size_t i = 0; i < world.materials.size(); ++i) {
        const Material& material = world.materials[i];
        inspectMaterial({"material", i, material.name}, material, world.bitmaps.size());
    }
    for (size_t i = 0; i < world.meshes.size(); ++i) {
        inspectMesh({"mesh", i, world.meshes[i]->name}, *world.meshes[i]);
    }
    kWholeScene.require(world.instances.size() <= limits::kInstances,
                        "has {} instances; the limit is {}", world.instances.size(),
                        limits::kInstances);
    for (size_t i = 0; i < world.instances.size(); ++i) {
        const Instance& instance = world.instances[i];
        validateInstance({"instance", i, ""}, instance, world);
        const Shared<Mesh>& mesh = world.meshes[instance.mesh];
        const Bounds box = boundsOf(mesh);
        inspectPlace({"mesh", instance.mesh, mesh->name}, {box.lo, box.hi},
                     instance.worldFromObject);
    }
    validateTriangleCount(world);
    validateCamerasAndLights(world);
}

}  // namespace raypool::scene
