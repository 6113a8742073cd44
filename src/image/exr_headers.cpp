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

std::pair<uint32_t, uint32_t> checkedSizeOf(const exr_attr_box2i_t& window) {
    const int64_t width = int64_t{window.max.x} - window.min.x + 1;
    const int64_t height = int64_t{window.max.y} - window.min.y + 1;
    checkStoredSize(width, height);
    return {width, height};
}

void checkExrPart(exr_const_context_t file, int part) {
    exr_attr_box2i_t window{};
    requireSoundExr(exr_get_data_window(file, part, &window));
    const auto [width, height] = checkedSizeOf(window);

    const exr_attr_chlist_t* channels = nullptr;
    requireSoundExr(exr_get_channels(file, part, &channels));
    const int further = std::max(channels->num_channels - 4, 0);
    if (static_cast<uint64_t>(further) * width * height > limits::kChannelValues) {
        throw PastLimit(fmt::format("its {} further channels pass the limit of {} values", further,
                                    limits::kChannelValues));
    }

    exr_storage_t storage{};
    requireSoundExr(exr_get_storage(file, part, &storage));
    if (storage != EXR_STORAGE_TILED && storage != EXR_STORAGE_DEEP_TILED) return;
    uint32_t tileWidth = 0;
    uint32_t tileHeight = 0;
    requireSoundExr(exr_get_tile_descriptor(file, part, &tileWidth, &tileHeight, nullptr, nullptr));
    checkTileSize(tileWidth, tileHeight, width, height);
}

using ExrContext = std::unique_ptr<std::remove_pointer_t<exr_context_t>, void (*)(exr_context_t)>;

ExrContext openChecked(const char* name, exr_context_initializer_t setup, int& parts) {
    setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};  // no printing
    setup.flags = EXR_CONTEXT_FLAG_STRICT_HEADER;  // or an attribute may be larger than the file
    exr_context_t opened = nullptr;
    requireSoundExr(exr_start_read(&opened, name, &setup));
    ExrContext file(opened, [](exr_context_t context) { exr_finish(&context); });
    requireSoundExr(exr_get_count(file.get(), &parts));
    for (int part = 0; part < parts; ++part) checkExrPart(file.get(), part);
    return file;
}

std::span<const uint8_t> bytesAt(void* span) {
    return *static_cast<std::span<const uint8_t>*>(span);
}

int64_t readFromMemory(exr_const_context_t, void* span, void* into, uint64_t wanted,
                       uint64_t offset, exr_stream_error_func_ptr_t) {
    const auto rest = bytesAt(span).subspan(std::min<uint64_t>(offset, bytesAt(span).size()));
    const size_t count = std::min<uint64_t>(wanted, rest.size());
    std::copy_n(rest.begin(), count, static_cast<uint8_t*>(into));
    return static_cast<int64_t>(count);
}

}  // namespace

void checkExrHeaders(const std::filesystem::path& path) {
    int parts = 0;
    openChecked(path.c_str(), EXR_DEFAULT_CONTEXT_INITIALIZER, parts);
}

Header checkExrHeaders(std::span<const uint8_t> bytes) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = &bytes;
    setup.read_fn = readFromMemory;
    setup.size_fn = [](exr_const_context_t, void* span) -> int64_t {
        return std::ssize(bytesAt(span));
    };
    int parts = 0;
    const ExrContext file = openChecked("memory", setup, parts);
    Header largest{.format = Header::Format::Exr, .bytesPerChannel = 2, .isLinear = true};
    for (int part = 0; part < parts; ++part) {
        for (const auto getWindow : {exr_get_data_window, exr_get_display_window}) {
            exr_attr_box2i_t window{};
            requireSoundExr(getWindow(file.get(), part, &window));
            const auto [width, height] = checkedSizeOf(window);
            if (uint64_t{width} * height <= uint64_t{largest.width} * largest.height) continue;
            largest.width = width;
            largest.height = height;
        }
    }
    return largest;
}

}  // namespace raypool::image
