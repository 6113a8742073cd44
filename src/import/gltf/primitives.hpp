#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "import/gltf/draco.hpp"
#include "import/gltf/textures.hpp"
#include "scene/rig.hpp"

namespace raypool::importer::gltf {

// How many triangles a mesh's primitive has. Reads no buffer, so limits can be checked first.
uint64_t countTriangles(const Document& document, const Json& primitive, Report& report);

// A primitive that has triangles. All that it reads has only the vertices that they use.
class Primitive {
public:
    Primitive(Document& document, Json json, Report& report);

    // Reads the attributes that any of `surfaces` needs, and repairs them. This comes first, once.
    scene::Mesh readMesh(std::string name, std::span<const Surface* const> surfaces);

    std::vector<scene::MorphTarget> readTargets() const;

    // Empty if it has no joints.
    std::vector<scene::Influences> readInfluences(size_t jointCount) const;

private:
    using Types = std::initializer_list<std::string_view>;

    // Both are empty if there is no such attribute.
    template <glm::length_t N>
    std::vector<glm::vec<N, float>> readAccessor(const Json& reference, Types types) const;
    template <glm::length_t N>
    std::vector<glm::vec<N, float>> readAttribute(std::string_view name, Types types) const;

    template <glm::length_t N>
    std::vector<glm::vec<N, float>> readOffsets(const Json& reference, Types types) const;
    std::vector<glm::uvec3> readTriangles();
    std::vector<glm::vec4> readColors() const;
    void readUvs(const Surface& surface, scene::Mesh& mesh);

    Document& document_;
    Json json_;
    Report& report_;
    std::optional<DracoMesh> draco_;
    uint32_t vertexCount_ = 0;
    std::vector<uint32_t> used_;
    TexCoords texCoords_;
};

}  // namespace raypool::importer::gltf
