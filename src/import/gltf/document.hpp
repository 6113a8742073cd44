#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "import/gltf/json.hpp"
#include "import/gltf/uri.hpp"
#include "import/import.hpp"

namespace raypool::importer::gltf {

using Bytes = std::span<const uint8_t>;

struct BufferView {
    Bytes bytes;
    uint64_t stride = 0;  // 0 when the elements are packed
};

// A .gltf or .glb file of version 2: its JSON, and its buffers, each read when first needed.
class Document {
public:
    // `content` must outlive the document.
    Document(const std::filesystem::path& path, Bytes content, const Options& options);

    const Json& root() const { return root_; }
    Uris& uris() { return uris_; }
    bool readsSpareUvs() const { return readsSpareUvs_; }
    uint64_t fileBytes() const { return fileBytes_; }  // with its buffers' files

    // The view whose index is `reference`. Its bytes are decompressed, and last as long as the
    // document.
    BufferView view(const Json& reference);

    // Counts bytes that `cause` will take and that the file's own size does not bound, and
    // refuses it if they pass the limit in all.
    void expand(const Json& cause, double bytes);

private:
    struct Chunks {
        Bytes json;
        std::optional<Bytes> binary;
    };
    static Chunks splitGlb(Bytes content);

    uint64_t bufferFileBytes();
    Bytes buffer(const Json& reference);
    Bytes slice(const Json& view);
    Bytes storedBytes(const Json& buffer, uint32_t index);

    Uris uris_;
    Chunks chunks_;
    Json root_;
    std::map<uint32_t, Bytes> loadedBuffers_;
    std::map<uint32_t, std::vector<uint8_t>> decodedViews_;
    bool readsSpareUvs_;
    uint64_t fileBytes_ = 0;
    uint64_t expansionLimit_ = 0;
    double expandedBytes_ = 0;
};

}  // namespace raypool::importer::gltf
