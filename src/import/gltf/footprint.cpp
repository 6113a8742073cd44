#include "import/gltf/footprint.hpp"

#include <algorithm>

#include "import/gltf/accessor.hpp"
#include "import/gltf/meshopt.hpp"
#include "import/gltf/targets.hpp"
#include "scene/rig.hpp"

namespace raypool::importer::gltf {
namespace {

constexpr double kValueBytes = sizeof(glm::vec4);  // the most that an attribute has a vertex
constexpr double kPartBytes = 1024;                // of a mesh's own records

// Each use of a sparse accessor reads all its indices.
double sparseBytes(const Document& document, const Json& reference) {
    const Json accessors = document.root()["accessors"];
    if (!reference.isIndexInto(accessors)) return 0;
    const Json count = reference.lookUpIn(accessors)["sparse"]["count"];
    return static_cast<double>(sizeof(uint32_t) * count.wholeOr(0));
}

double attributesBytes(const Document& document, const Json& attributes, double vertices) {
    double bytes = 0;
    for (const Json& reference : attributes.members()) {
        bytes += kValueBytes * (vertices + 1) + sparseBytes(document, reference);
    }
    return bytes;
}

}  // namespace

double accessorBytes(const Document& document, const Json& reference) {
    const Json accessors = document.root()["accessors"];
    if (!reference.isIndexInto(accessors)) return 0;
    const int components = componentsOf(reference.lookUpIn(accessors)["type"].text());
    return static_cast<double>(sizeof(float) * components * accessorCount(document, reference)) +
           sparseBytes(document, reference);
}

PrimitiveBytes primitiveBytes(const Document& document, const Json& primitive, uint64_t triangles) {
    PrimitiveBytes bytes{.mesh = kPartBytes + sparseBytes(document, primitive["indices"])};
    bytes.mesh += static_cast<double>(triangles * sizeof(glm::uvec3));

    // Only the vertices in use are read. A Draco stream may have more than its accessors state.
    auto vertices = static_cast<double>(3 * triangles);
    const Json attributes = primitive["attributes"];
    if (const Json packed = primitive.extension("KHR_draco_mesh_compression")) {
        const Json view = packed["bufferView"].lookUpIn(document.root()["bufferViews"]);
        bytes.mesh += static_cast<double>(view["byteLength"].whole());
    } else {
        vertices = std::min<double>(vertices, accessorCount(document, attributes["POSITION"]));
    }
    bytes.mesh += attributesBytes(document, attributes, vertices);

    for (const Json& target : primitive["targets"].elements()) {
        bytes.targets += sizeof(scene::MorphTarget) + attributesBytes(document, target, vertices);
    }
    for (const Json& mapping :
         primitive.extension("KHR_materials_variants")["mappings"].elements()) {
        bytes.mesh += kValueBytes * (mapping["variants"].size() + 1.0);
    }
    return bytes;
}

double skinBytes(const Document& document, const Json& skin) {
    return static_cast<double>(sizeof(scene::Joint) * skin["joints"].size()) +
           accessorBytes(document, skin["inverseBindMatrices"]);
}

void countViewsAndClips(Document& document) {
    for (const Json& view : document.root()["bufferViews"].elements()) {
        const Json packed = view.extension("EXT_meshopt_compression");
        if (packed) document.expand(packed, static_cast<double>(meshoptBytes(packed)));
    }
    for (const Json& clip : document.root()["animations"].elements()) {
        for (const Json& channel : clip["channels"].elements()) {
            if (!readTarget(document.root(), channel)) continue;
            const Json sampler = channel["sampler"].lookUpIn(clip["samplers"]);
            for (const Json& keys : {sampler["input"], sampler["output"]}) {
                document.expand(keys, accessorBytes(document, keys));
            }
        }
    }
}

}  // namespace raypool::importer::gltf
