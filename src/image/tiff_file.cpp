#include "image/tiff_file.hpp"

#include <algorithm>
#include <cstdio>
#include <new>

#include "core/limits.hpp"
#include "image/memory_watch.hpp"

namespace raypool::image {

TiffFile::TiffFile(std::span<const uint8_t> bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    const auto silence = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::kImageFileBytes);
    const MemoryWatch memory;
    tiff_.reset(TIFFClientOpenExt(
        "", "rm", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; }, seek,
        [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get()));
    if (!tiff_) memory.throwIfItRanOut();
}

tmsize_t TiffFile::read(thandle_t self, void* into, tmsize_t wanted) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    const auto rest = file.bytes_.subspan(std::min<uint64_t>(file.position_, file.bytes_.size()));
    const tmsize_t count = std::clamp<tmsize_t>(wanted, 0, std::ssize(rest));
    std::copy_n(rest.begin(), count, static_cast<uint8_t*>(into));
    file.position_ += count;
    return count;
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int origin) {
    uint64_t& position = static_cast<TiffFile*>(self)->position_;
    return position = offset + (origin == SEEK_CUR   ? position
                                : origin == SEEK_END ? size(self)
                                                     : 0);
}

toff_t TiffFile::size(thandle_t self) {
    return static_cast<TiffFile*>(self)->bytes_.size();
}

}  // namespace raypool::image
