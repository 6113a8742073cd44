#include "import/gltf/document.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <set>

#include "core/limits.hpp"
#include "import/gltf/meshopt.hpp"
#include "import/text.hpp"

namespace raypool::importer::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

constexpr size_t kGlbHeaderBytes = 12;
constexpr size_t kChunkHeaderBytes = 8;

uint32_t wordAt(Bytes bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

[[noreturn]] void refuseVersion(std::string_view version) {
    refuse("this is glTF {}, and raypool reads only glTF 2.0", version);
}

void checkVersion(const Json& root) {
    const Json asset = root["asset"];
    if (!asset) refuse("this JSON is not glTF 2.0: it has no \"asset\"");
    // A later 2.x stays readable unless its minVersion says otherwise.
    const std::string_view version = asset["version"].text();
    if (version == "1" || version.starts_with("1.")) refuseVersion("1.0");
    if (version != "2" && !version.starts_with("2.")) refuseVersion(inQuotes(version));
    const std::string_view needed = asset["minVersion"].textOr("2.0");
    if (needed != "2.0") refuseVersion(inQuotes(needed));
}

// What follows the header of a GLB file, up to the length that the header gives.
Bytes glbBody(Bytes content) {
    if (content.size() < kGlbHeaderBytes) refuse("the file is cut short within its GLB header");
    const uint32_t version = wordAt(content, 4);
    if (version != 2) refuseVersion(fmt::format("{}.0", version));
    const uint32_t length = wordAt(content, 8);
    if (length > content.size()) {
        refuse("the file is cut short: it has {} of its {} bytes", content.size(), length);
    }
    if (length < kGlbHeaderBytes) refuse("the GLB header gives a length of {} bytes", length);
    return content.first(length).subspan(kGlbHeaderBytes);
}

// Removes the first chunk of `body` and returns it, if it is of that type.
std::optional<Bytes> takeChunk(Bytes& body, std::string_view type) {
    if (body.size() < kChunkHeaderBytes || !asText(body.subspan(4)).starts_with(type)) return {};
    const size_t length = wordAt(body, 0);
    body = body.subspan(kChunkHeaderBytes);
    if (length > body.size()) {
        refuse("the GLB's {} chunk is cut short: it has {} of its {} bytes", type, body.size(),
               length);
    }
    const Bytes chunk = body.first(length);
    body = body.subspan(length);
    return chunk;
}

}  // namespace

Document::Document(const std::filesystem::path& path, Bytes content, const Options& options)
    : uris_(path, options),
      chunks_(asText(content).starts_with("glTF") ? splitGlb(content) : Chunks{content}),
      root_(Json::parse(asText(chunks_.json))),
      readsSpareUvs_(options.spareUvs) {
    checkVersion(root_);
    fileBytes_ = content.size() + bufferFileBytes();
    expansionLimit_ = std::min(options.expansionAllowance + limits::kExpansionRatio * fileBytes_,
                               limits::kExpandedBytes);
}

uint64_t Document::bufferFileBytes() {
    uint64_t total = 0;
    std::set<std::filesystem::path> seen;
    for (const Json& buffer : root_["buffers"].elements()) {
        const std::string_view uri = buffer["uri"].textOr("data:");
        if (isDataUri(uri)) continue;
        const SideFile file = uris_.findBuffer(uri);
        if (!file.found() || !seen.insert(file.realPath).second) continue;
        std::error_code unknown;
        const uint64_t bytes = file_size(file.realPath, unknown);
        if (!unknown) total += bytes;
    }
    return total;
}

Document::Chunks Document::splitGlb(Bytes content) {
    Bytes body = glbBody(content);
    const std::optional<Bytes> json = takeChunk(body, "JSON");
    if (!json) refuse("the GLB does not begin with a JSON chunk");
    return {*json, takeChunk(body, "BIN")};
}

Bytes Document::storedBytes(const Json& buffer, uint32_t index) {
    const Json uri = buffer["uri"];
    if (!uri) {
        if (index != 0 || !chunks_.binary) buffer.refuse("has neither a uri nor a GLB's BIN chunk");
        return *chunks_.binary;
    }
    if (!loadedBuffers_.contains(index)) {
        const std::string_view text = uri.text();
        try {
            loadedBuffers_[index] = uris_.buffer(text);
        } catch (const Error& error) {
            if (isDataUri(text)) uri.refuse("cannot be read: {}", error.what());
            uri.refuse("names {}, which cannot be read: {}", inQuotes(text), error.what());
        }
    }
    return loadedBuffers_[index];
}

Bytes Document::buffer(const Json& reference) {
    const uint32_t index = reference.indexInto(root_["buffers"]);
    const Json buffer = root_["buffers"].element(index);
    const Bytes stored = storedBytes(buffer, index);
    const uint64_t length = buffer["byteLength"].whole();
    if (length > stored.size()) {
        const std::string_view uri = buffer["uri"].textOr("data:");
        buffer["byteLength"].refuse("is {}, but {} is cut short at {} bytes", length,
                                    isDataUri(uri) ? "its data" : inQuotes(uri), stored.size());
    }
    return stored.first(length);
}

Bytes Document::slice(const Json& view) {
    const Bytes whole = buffer(view["buffer"]);
    const uint64_t offset = view["byteOffset"].wholeOr(0);
    const uint64_t length = view["byteLength"].whole();
    if (offset + length > whole.size()) {
        view.refuse("ends at byte {}, but its buffer has {}", offset + length, whole.size());
    }
    return whole.subspan(offset, length);
}

BufferView Document::view(const Json& reference) {
    const uint32_t index = reference.indexInto(root_["bufferViews"]);
    const Json view = root_["bufferViews"].element(index);
    constexpr uint64_t kLongestStride = 252;
    const uint64_t stride = view["byteStride"].wholeOr(0);
    if (stride > kLongestStride) view["byteStride"].refuse("must be at most {}", kLongestStride);
    const Json packed = view.extension("EXT_meshopt_compression");
    if (!packed) return {slice(view), stride};
    if (!decodedViews_.contains(index)) decodedViews_[index] = decodeMeshopt(packed, slice(packed));
    return {decodedViews_[index], stride};
}

void Document::expand(const Json& cause, double bytes) {
    expandedBytes_ += bytes;
    if (expandedBytes_ <= static_cast<double>(expansionLimit_)) return;
    cause.refuse("makes the file expand past the limit for its size, {} MiB",
                 expansionLimit_ >> 20);
}

}  // namespace raypool::importer::gltf
