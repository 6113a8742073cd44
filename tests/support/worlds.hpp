#pragma once

#include <cstdint>
#include <vector>

#include "raypool/settings.hpp"
#include "scene/world.hpp"

// Small parts from which tests build their scenes.
namespace raypool::test {

// Faces right × up, which are half its sides. In UV set 0 it shows a whole bitmap upright. It has
// no normals and no tangents.
scene::Mesh quad(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up);

// The same with a tangent along `right`.
scene::Mesh quadWithTangents(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up);

// Six quads that face outward.
scene::Mesh box(const glm::vec3& lo, const glm::vec3& hi);

// Closed and facing outward, with its poles on Y. It has normals, tangents and UV set 0.
scene::Mesh sphere(const glm::vec3& centre, float radius, uint32_t segments = 12,
                   uint32_t rings = 6);

// The same surface with its front and back exchanged.
scene::Mesh insideOut(scene::Mesh mesh);

scene::Material lambert(const glm::vec3& albedo);
scene::Material plastic(const glm::vec3& color, float roughness);
scene::Material metal(const glm::vec3& color, float roughness);

// Emits from its front and reflects nothing.
scene::Material emitter(const glm::vec3& radiance);

// Shows `color` from both sides, and lights nothing by light sampling.
scene::Material unlit(const glm::vec3& color);

// A thin wall, which is a pane when smooth.
scene::Material thinGlass(const glm::vec3& color, float roughness = 0);

scene::Material solidGlass(const glm::vec3& color, float ior, float roughness = 0);

// Texels run in rows from the top, with channels in [0, 255], or [0, 65535] with two bytes.
scene::Bitmap bitmap(uint32_t width, uint32_t height, const std::vector<glm::uvec4>& texels,
                     uint32_t bytesPerChannel = 1);

// 8-bit texels, each channel drawn from [lo, hi].
scene::Bitmap randomBitmap(uint32_t width, uint32_t height, uint32_t seed,
                           const glm::uvec4& lo = glm::uvec4(0),
                           const glm::uvec4& hi = glm::uvec4(255));

Environment environmentMap(uint32_t width, uint32_t height, const std::vector<glm::vec3>& texels);

// Adds the mesh, the material and one instance, which is an object of its own. Returns the mesh's
// index, for further instances.
uint32_t add(scene::World& world, scene::Mesh mesh, const scene::Material& material,
             const glm::dmat4& worldFromObject = glm::dmat4(1.0));

// A further instance of a mesh that `add` gave, in the same material.
void addCopy(scene::World& world, uint32_t mesh, const glm::dmat4& worldFromObject,
             uint32_t object = 0);

// Adds the bitmap, and returns a bilinear, repeating use of it.
scene::Texture addTexture(scene::World& world, scene::Bitmap bitmap);

// The inside of the cube [-1, 1]³, with Lambert walls that emit 1.
scene::World glowingRoom(float albedo);

}  // namespace raypool::test
