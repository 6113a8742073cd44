#include "import/gltf/meshopt.hpp"

#include <meshoptimizer.h>

namespace raypool::importer::gltf {
namespace {

constexpr uint64_t kLongestElement = 256;
constexpr uint64_t kBestRatio = 64;  // the format spends at least 2 bits on 16 bytes

// The library asserts what these rules say.
void requireStride(const Json& extension, bool holds, std::string_view user) {
    if (holds) return;
    const Json stride = extension["byteStride"];
    stride.refuse("is {}, which {} does not allow", stride.whole(), user);
}

auto chooseDecoder(const Json& extension, uint64_t count, uint64_t stride) {
    const std::string_view mode = extension["mode"].text();
    using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
    if (mode == "ATTRIBUTES") {
        requireStride(extension, stride % 4 == 0, mode);
        return Decoder{meshopt_decodeVertexBuffer};
    }
    if (mode != "TRIANGLES" && mode != "INDICES") {
        extension["mode"].refuse("is {}, but must be ATTRIBUTES, TRIANGLES or INDICES",
                                 inQuotes(mode));
    }
    requireStride(extension, stride == 2 || stride == 4, mode);
    if (mode == "INDICES") return Decoder{meshopt_decodeIndexSequence};
    if (count % 3 != 0) extension["count"].refuse("is {}, which is not three a triangle", count);
    return Decoder{meshopt_decodeIndexBuffer};
}

void undoFilter(const Json& extension, uint8_t* elements, uint64_t count, uint64_t stride) {
    const std::string_view filter = extension["filter"].textOr("NONE");
    if (filter == "OCTAHEDRAL") {
        requireStride(extension, stride == 4 || stride == 8, filter);
        meshopt_decodeFilterOct(elements, count, stride);
    } else if (filter == "QUATERNION") {
        requireStride(extension, stride == 8, filter);
        meshopt_decodeFilterQuat(elements, count, stride);
    } else if (filter == "EXPONENTIAL") {
        requireStride(extension, stride % 4 == 0, filter);
        meshopt_decodeFilterExp(elements, count, stride);
    } else if (filter != "NONE") {
        extension["filter"].refuse("is {}, which is no filter", inQuotes(filter));
    }
}

}  // namespace

uint64_t meshoptBytes(const Json& extension) {
    const uint64_t stride = extension["byteStride"].whole();
    requireStride(extension, stride > 0 && stride <= kLongestElement, "the format");
    const uint64_t count = extension["count"].whole();
    const uint64_t streamBytes = extension["byteLength"].whole();
    if (stride * count > kBestRatio * streamBytes) {
        extension["count"].refuse("is {}, which is more than {} bytes can hold", count,
                                  streamBytes);
    }
    return stride * count;
}

std::vector<uint8_t> decodeMeshopt(const Json& extension, std::span<const uint8_t> stream) {
    std::vector<uint8_t> bytes(meshoptBytes(extension));
    const uint64_t count = extension["count"].whole();
    const uint64_t stride = extension["byteStride"].whole();
    const auto decode = chooseDecoder(extension, count, stride);
    if (decode(bytes.data(), count, stride, stream.data(), stream.size()) != 0) {
        extension.refuse("holds damaged meshopt data");
    }
    undoFilter(extension, bytes.data(), count, stride);
    return bytes;
}

}  // namespace raypool::importer::gltf
