#include "labels/masks.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace labels {
namespace {

// Where the mask begins or ends, going down each column in turn, as places in that order.
std::vector<int64_t> changesDownColumns(const Mask& mask, int64_t height) {
    const PixelBox box = boxOf(mask);
    std::vector<std::vector<int32_t>> columns(box.width);  // each has its first and end rows
    for (const PixelRun& run : mask) {
        for (std::vector<int32_t>& rows : std::span(columns).subspan(run.x - box.x, run.length)) {
            if (!rows.empty() && rows.back() == run.y) {
                ++rows.back();
            } else {
                rows.insert(rows.end(), {run.y, run.y + 1});
            }
        }
    }
    std::vector<int64_t> changes;
    for (int32_t x = 0; x < box.width; ++x) {
        for (const int32_t y : columns[x]) {
            const int64_t place = (box.x + x) * height + y;
            if (!changes.empty() && changes.back() == place) {
                changes.pop_back();  // it goes on from the foot of one column to the next's head
            } else {
                changes.push_back(place);
            }
        }
    }
    return changes;
}

// A signed number in groups of five bits, the lowest first. Each is a character from '0' on, with
// 32 added unless it is the last.
void appendGroups(std::string& text, int64_t number) {
    for (; number < -16 || number >= 16; number >>= 5)
        text += static_cast<char>('0' + 32 + (number & 31));
    text += static_cast<char>('0' + (number & 31));
}

}  // namespace

std::map<uint32_t, Mask> masksOfIds(std::span<const float> ids, uint32_t width) {
    std::map<uint32_t, Mask> masks;
    for (size_t y = 0; y < ids.size() / width; ++y) {
        const std::span row = ids.subspan(y * width, width);
        for (uint32_t first = 0, end = 1; first < width; first = end++) {
            const float id = row[first];
            while (end < width && row[end] == id) ++end;
            if (!(id >= 1 && id < 0x1p32f)) continue;
            masks[static_cast<uint32_t>(id)].push_back({static_cast<int32_t>(first),
                                                        static_cast<int32_t>(y),
                                                        static_cast<int32_t>(end - first)});
        }
    }
    return masks;
}

uint64_t countPixels(const Mask& mask) {
    uint64_t count = 0;
    for (const PixelRun& run : mask) count += run.length;
    return count;
}

PixelBox boxOf(const Mask& mask) {
    if (mask.empty()) return {};
    int32_t first = INT32_MAX;
    int32_t end = INT32_MIN;
    for (const PixelRun& run : mask) {
        first = std::min(first, run.x);
        end = std::max(end, run.x + run.length);
    }
    return {first, mask.front().y, end - first, mask.back().y - mask.front().y + 1};
}

Mask croppedTo(const Mask& mask, uint32_t width, uint32_t height) {
    Mask cropped;
    for (const auto& [x, y, length] : mask) {
        const int32_t first = std::max(x, 0);
        const int32_t end = std::min(x + length, static_cast<int32_t>(width));
        if (y >= 0 && y < static_cast<int32_t>(height) && first < end)
            cropped.push_back({first, y, end - first});
    }
    return cropped;
}

// The lengths of the runs outside and inside the mask, in turn. From the fourth on, each is given
// as its difference from the last of its kind.
std::string encodeCocoRle(const Mask& mask, uint32_t width, uint32_t height) {
    std::vector<int64_t> lengths = changesDownColumns(mask, height);
    const int64_t pixels = int64_t{width} * height;
    if (lengths.empty() || lengths.back() != pixels) lengths.push_back(pixels);
    for (size_t i = lengths.size() - 1; i > 0; --i) lengths[i] -= lengths[i - 1];
    std::string text;
    for (size_t i = 0; i < lengths.size(); ++i)
        appendGroups(text, lengths[i] - (i >= 3 ? lengths[i - 2] : 0));
    return text;
}

}  // namespace labels

std::vector<uint8_t> pixelsOf(std::span<const PixelRun> mask, uint32_t width, uint32_t height) {
    const auto fits = [&](const PixelRun& run) {
        return std::min({run.x, run.y, run.length}) >= 0 && int64_t{run.y} < height &&
               int64_t{run.x} + run.length <= width;
    };
    if (std::max(width, height) > limits::kPictureSide || !std::ranges::all_of(mask, fits))
        throw Error(ErrorCode::InvalidArgument, "the mask is not of a picture of that size");
    std::vector<uint8_t> pixels(size_t{width} * height);
    for (const auto& [x, y, length] : mask)
        std::fill_n(pixels.data() + static_cast<size_t>(y) * width + x, length, 255);
    return pixels;
}

}  // namespace raypool
