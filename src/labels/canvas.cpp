#include "labels/canvas.hpp"

#include <algorithm>
#include <utility>

namespace raypool::labels {

Canvas::Canvas(const glm::ivec2& size) : lowest_(-size), end_(2 * size), rows_(3 * size.y) {}

std::span<Cover> Canvas::touch(int y, int first, int end) {
    Row& row = rows_[y - lowest_.y];
    if (row.covers.empty()) row.covers.resize(end_.x - lowest_.x);
    row.first = std::min(row.first, first);
    row.end = std::max(row.end, end);
    firstRow_ = std::min(firstRow_, y);
    endRow_ = std::max(endRow_, y + 1);
    return std::span(row.covers).subspan(first - lowest_.x, end - first);
}

Cover Canvas::at(int x, int y) const {
    const Row& row = rows_[y - lowest_.y];
    return x >= row.first && x < row.end ? row.covers[x - lowest_.x] : Cover::None;
}

// For a pixel of the frame, whose neighbours are all on the canvas.
bool Canvas::isInside(int x, int y) const {
    for (int i = 0; i < 9; ++i) {
        if (at(x - 1 + i % 3, y - 1 + i / 3) == Cover::None) return false;
    }
    return true;
}

// On an outline, rounding decides whether a pixel's ray meets the object, and the renderer rounds
// otherwise than we do. So a pixel that it does not show counts only if something does hide it.
// Depth cannot tell where an object touches its table, or under a decal; there the edges do.
Mask Canvas::take() {
    Mask runs;
    for (int y = firstRow_; y < endRow_; ++y) {
        const Row& row = rows_[y - lowest_.y];
        const auto counts = [&](int x) {
            const Cover cover = row.covers[x - lowest_.x];
            return cover == Cover::Shown || cover == Cover::Hidden || cover == Cover::Under ||
                   (cover == Cover::Level && isInside(x, y));
        };
        for (int x = row.first; x < row.end; ++x) {
            const int first = x;
            while (x < row.end && counts(x)) ++x;
            if (x > first) runs.push_back({first, y, x - first});
        }
    }
    for (int y = firstRow_; y < endRow_; ++y) {
        Row& row = rows_[y - lowest_.y];
        if (row.first < row.end) std::ranges::fill(touch(y, row.first, row.end), Cover::None);
        row.first = INT32_MAX;
        row.end = INT32_MIN;
    }
    firstRow_ = INT32_MAX;
    endRow_ = INT32_MIN;
    return runs;
}

}  // namespace raypool::labels
