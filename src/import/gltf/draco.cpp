#include "import/gltf/draco.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>

namespace raypool::importer::gltf {
namespace {

struct DracoCounts {
    bool sequential = false;
    uint32_t triangles = 0;
    uint32_t vertices = 0;
};

// The library allocates what a stream's header asks for, so the header is read first.
DracoCounts peekCounts(draco::DecoderBuffer buffer, const Json& extension) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH ||
        header.encoder_method > draco::MESH_EDGEBREAKER_ENCODING) {
        extension.refuse("holds no Draco mesh");
    }
    if (header.version_major != 2 || header.version_minor != 2) {
        extension.refuse("holds Draco {}.{}, but glTF uses 2.2", header.version_major,
                         header.version_minor);
    }
    buffer.set_bitstream_version(draco::kDracoMeshBitstreamVersion);
    draco::GeometryMetadata metadata;
    bool whole = (header.flags & METADATA_FLAG_MASK) == 0 ||
                 draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    DracoCounts counts{header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING};
    const auto take = [&](uint32_t& count) { whole = whole && DecodeVarint(&count, &buffer); };
    if (counts.sequential) {
        take(counts.triangles);
        take(counts.vertices);
    } else {
        uint8_t traversal = 0;
        whole = whole && buffer.Decode(&traversal);
        take(counts.vertices);
        take(counts.triangles);
    }
    if (!whole) extension.refuse("holds damaged Draco data");
    return counts;
}

// A few bytes can declare any number of wide attributes. They follow the triangles, so they are
// counted on the way, just before the library allocates them.
template <typename Decoder>
class CountingDecoder : public Decoder {
public:
    CountingDecoder(Document& document, const Json& extension)
        : document_(document), extension_(extension) {}

protected:
    bool DecodeAllAttributes() override {
        const draco::PointCloud& points = *this->point_cloud();
        double components = 0;
        for (int i = 0; i < points.num_attributes(); ++i) {
            components += points.attribute(i)->num_components();
        }
        document_.expand(extension_, components * sizeof(float) * points.num_points());
        return Decoder::DecodeAllAttributes();
    }

private:
    Document& document_;
    const Json& extension_;
};

}  // namespace

DracoMesh::DracoMesh(Document& document, const Json& extension, uint64_t statedTriangles) {
    const Bytes stream = document.view(extension["bufferView"]).bytes;
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(stream.data()), stream.size());
    const DracoCounts counts = peekCounts(buffer, extension);
    if (counts.triangles > statedTriangles) {
        extension.refuse("holds {} triangles, but its primitive states {}", counts.triangles,
                         statedTriangles);
    }
    if (counts.vertices > 3 * statedTriangles) {
        extension.refuse("holds {} vertices for {} triangles", counts.vertices, statedTriangles);
    }

    mesh_ = std::make_shared<draco::Mesh>();
    const auto decodeWith = [&](draco::MeshDecoder&& decoder) {
        return decoder.Decode({}, &buffer, mesh_.get()).ok();
    };
    const bool whole =
        counts.sequential
            ? decodeWith(CountingDecoder<draco::MeshSequentialDecoder>(document, extension))
            : decodeWith(CountingDecoder<draco::MeshEdgebreakerDecoder>(document, extension));
    const auto inRange = [&](const glm::uvec3& t) {
        return std::max({t.x, t.y, t.z}) < vertexCount();
    };
    if (!whole || !std::ranges::all_of(triangles(), inRange)) {
        extension.refuse("holds damaged Draco data");
    }
}

uint32_t DracoMesh::vertexCount() const {
    return mesh_->num_points();
}

std::vector<glm::uvec3> DracoMesh::triangles() const {
    std::vector<glm::uvec3> all(mesh_->num_faces());
    for (uint32_t i = 0; i < all.size(); ++i) {
        const draco::Mesh::Face& face = mesh_->face(draco::FaceIndex(i));
        all[i] = {face[0].value(), face[1].value(), face[2].value()};
    }
    return all;
}

template <glm::length_t N>
std::vector<glm::vec<N, float>> DracoMesh::readVectors(const Json& reference, bool normalized,
                                                       std::span<const uint32_t> vertices) const {
    const uint64_t id = reference.whole();
    const int32_t index = id > UINT32_MAX ? -1 : mesh_->GetAttributeIdByUniqueId(id);
    if (index < 0) reference.refuse("is {}, but the Draco data has no such attribute", id);
    draco::PointAttribute& attribute = *mesh_->attribute(index);
    attribute.set_normalized(normalized);
    const auto components = static_cast<int8_t>(std::min<int>(N, attribute.num_components()));

    std::vector<glm::vec<N, float>> vectors(vertices.size(), glm::vec<N, float>(1.0f));
    for (size_t i = 0; i < vertices.size(); ++i) {
        const bool mapped =
            attribute.is_mapping_identity() || vertices[i] < attribute.indices_map_size();
        const auto value = mapped ? attribute.mapped_index(draco::PointIndex(vertices[i]))
                                  : draco::kInvalidAttributeValueIndex;
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, components, &vectors[i].x)) {
            reference.refuse("names a damaged Draco attribute");
        }
    }
    return vectors;
}

using Vertices = std::span<const uint32_t>;
template std::vector<glm::vec2> DracoMesh::readVectors<2>(const Json&, bool, Vertices) const;
template std::vector<glm::vec3> DracoMesh::readVectors<3>(const Json&, bool, Vertices) const;
template std::vector<glm::vec4> DracoMesh::readVectors<4>(const Json&, bool, Vertices) const;

}  // namespace raypool::importer::gltf
