#include "image/png_decode.hpp"

#include <fmt/core.h>
#include <spng.h>

#include <memory>

#include "core/inputs.hpp"
#include "image/memory_watch.hpp"
#include "raypool/error.hpp"

namespace raypool::image {

Decoded decodePng(std::span<const uint8_t> bytes, Checksums checksums) {
    constexpr size_t kMetadataBytes = size_t{1} << 28;  // inflated
    const Header header = readHeader(bytes);
    const MemoryWatch memory;
    const auto require = [&](int status) {
        if (status == SPNG_OK || status == SPNG_EOI) return;
        memory.throwIfItRanOut();
        throw Error(ErrorCode::InvalidInput,
                    status == SPNG_IO_EOF
                        ? "the image file is cut short"
                        : fmt::format("the image cannot be decoded ({})", spng_strerror(status)));
    };
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
    if (!png) throw std::bad_alloc();
    const int onMismatch = checksums == Checksums::Verify ? SPNG_CRC_ERROR : SPNG_CRC_USE;
    require(spng_set_crc_action(png.get(), onMismatch, onMismatch));
    require(spng_set_chunk_limits(png.get(), kMetadataBytes, kMetadataBytes));
    require(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    require(spng_decode_image(png.get(), nullptr, 0,
                              header.bytesPerChannel == 2 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8,
                              SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));

    // Row by row, so that a header that promises more than the file holds touches little memory.
    Decoded image{header.width, header.height, header.bytesPerChannel};
    image.rgba.reserve(header.textureBytes());
    const size_t rowBytes = header.textureBytes() / header.height;
    for (spng_row_info row; spng_get_row_info(png.get(), &row) == SPNG_OK;) {
        const size_t start = row.row_num * rowBytes;
        if (start >= image.rgba.size()) image.rgba.resize(start + rowBytes);
        require(spng_decode_row(png.get(), &image.rgba[start], rowBytes));
    }
    require(spng_decode_chunks(png.get()));
    // libspng does not notice a cut in the last chunk's checksum.
    if (asText(bytes.last(7)).find("IEND") != std::string_view::npos) require(SPNG_IO_EOF);
    return image;
}

}  // namespace raypool::image
