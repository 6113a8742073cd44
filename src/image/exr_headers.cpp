#include "image/exr_headers.hpp"

#include <fmt/core.h>
#include <openexr.h>

#include <algorithm>
#include <memory>
#include <new>
#include <type_traits>

#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "image/pixels.hpp"

namespace raypool::image {
namespace {

void requireSoundExr(exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) return;
    if (result == EXR_ERR_OUT_OF_MEMORY) throw std::bad_alloc();
    throw Error(ErrorCode::InvalidInput, fmt::format("the EXR file is damaged or cut short ({})",
                                                     exr_get_default_error_message(result)));
}

void checkExrPart(exr_const_context_t file, int part) {
    exr_attr_box2i_t window{};
    requireSoundExr(exr_get_data_window(file, part, &window));
    const int64_t width = int64_t{window.max.x} - window.min.x + 1;
    const int64_t height = int64_t{window.max.y} - window.min.y + 1;
    checkStoredSize(width, height);

    const exr_attr_chlist_t* channels = nullptr;
    requireSoundExr(exr_get_channels(file, part, &channels));
    const int further = std::max(channels->num_channels - 4, 0);
    if (static_cast<uint64_t>(further * width * height) > limits::kChannelValues) {
        throw PastLimit(fmt::format("its {} further channels pass the limit of {} values", further,
                                    limits::kChannelValues));
    }

    exr_storage_t storage{};
    requireSoundExr(exr_get_storage(file, part, &storage));
    if (storage != EXR_STORAGE_TILED && storage != EXR_STORAGE_DEEP_TILED) return;
    uint32_t tileWidth = 0;
    uint32_t tileHeight = 0;
    requireSoundExr(exr_get_tile_descriptor(file, part, &tileWidth, &tileHeight, nullptr, nullptr));
    constexpr int64_t kUsualTile = 1024;
    if (tileWidth > std::max(width, kUsualTile) || tileHeight > std::max(height, kUsualTile)) {
        throw PastLimit(fmt::format("its tiles of {}x{} are far larger than its {}x{} pixels",
                                    tileWidth, tileHeight, width, height));
    }
}

}  // namespace

void checkExrHeaders(const std::filesystem::path& path) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};  // no printing
    setup.flags = EXR_CONTEXT_FLAG_STRICT_HEADER;  // or an attribute may be larger than the file
    exr_context_t opened = nullptr;
    requireSoundExr(exr_start_read(&opened, path.c_str(), &setup));
    const std::unique_ptr<std::remove_pointer_t<exr_context_t>, void (*)(exr_context_t)> file(
        opened, [](exr_context_t context) { exr_finish(&context); });
    int parts = 0;
    requireSoundExr(exr_get_count(file.get(), &parts));
    for (int part = 0; part < parts; ++part) checkExrPart(file.get(), part);
}

}  // namespace raypool::image
