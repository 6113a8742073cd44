#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <span>

namespace raypool::image {

// The first image of a TIFF in memory, opened by libtiff, which then prints nothing and allocates
// no more than an image within the limits needs.
class TiffFile {
public:
    explicit TiffFile(std::span<const uint8_t> bytes);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    // Null if the header is damaged.
    TIFF* get() const { return tiff_.get(); }

    // `Value` must be the tag's own type. One that is absent has its default, or else 0.
    template <typename Value>
    Value field(uint32_t tag) const {
        Value value = 0;
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

private:
    static tmsize_t read(thandle_t self, void* into, tmsize_t wanted);
    static toff_t seek(thandle_t self, toff_t offset, int origin);
    static toff_t size(thandle_t self);

    std::span<const uint8_t> bytes_;
    uint64_t position_ = 0;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace raypool::image
