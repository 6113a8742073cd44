#include "apps/viewer/outline.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "apps/viewer/projection.hpp"

namespace raypool::viewer {
namespace {

// The pixels whose centres some triangle covers. An empty border lies around them.
class Coverage {
public:
    Coverage(const Camera& camera, const glm::uvec2& size)
        : view_(camera),
          flattener_(camera, size),
          size_(size),
          stride_(size.x + 2),
          covered_(stride_ * (size.y + 2)) {}

    void add(const live::Surface& surface) {
        std::vector<live::Corner> corners;
        corners.reserve(surface.positions.size());
        double reach = 0;
        for (const glm::vec3& position : surface.positions) {
            const glm::dvec3 seen = view_.seen(surface.worldFromMesh * glm::dvec4(position, 1));
            reach = std::max(reach, glm::length(seen));
            corners.push_back(flattener_.place({seen.x, -seen.y, seen.z}));
        }
        const double nearest = flattener_.nearestFor(reach);
        const live::Flattener::Emit draw = [this](const auto& a, const auto& b, const auto& c) {
            fill(a.pixel, b.pixel, c.pixel);
        };
        for (const glm::uvec3& of : surface.triangles)
            flattener_.flatten(corners[of.x], corners[of.y], corners[of.z], nearest, draw);
    }

    // Of the pixels that have both covered and empty ones among their nine.
    std::vector<PixelRun> edges() const {
        std::vector<PixelRun> runs;
        std::vector<uint8_t> columns(stride_);
        for (uint32_t y = 0; y < size_.y; ++y) {
            const uint8_t* above = &covered_[y * stride_];
            for (size_t x = 0; x < stride_; ++x)
                columns[x] = above[x] + above[x + stride_] + above[x + 2 * stride_];
            for (uint32_t x = 0; x < size_.x; ++x) {
                const int count = columns[x] + columns[x + 1] + columns[x + 2];
                if (count == 0 || count == 9) continue;
                if (runs.empty() || runs.back().y != y || runs.back().end != x)
                    runs.push_back({y, x, x});
                ++runs.back().end;
            }
        }
        return runs;
    }

private:
    // Two triangles cross their shared edge from the same end, so no gap opens between them.
    void fill(glm::dvec2 top, glm::dvec2 middle, glm::dvec2 bottom) {
        if (middle.y < top.y) std::swap(top, middle);
        if (bottom.y < middle.y) std::swap(middle, bottom);
        if (middle.y < top.y) std::swap(top, middle);
        const auto onPicture = [](double x, uint32_t end) {
            return x > 0 ? static_cast<size_t>(std::ceil(std::min<double>(x, end))) : 0;
        };
        const size_t endRow = onPicture(bottom.y, size_.y);
        for (size_t row = onPicture(top.y, size_.y); row < endRow; ++row) {
            const auto y = static_cast<double>(row);
            const auto crossing = [&](const glm::dvec2& a, const glm::dvec2& b) {
                return onPicture(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), size_.x);
            };
            const size_t one = crossing(top, bottom);
            const size_t other = y < middle.y ? crossing(top, middle) : crossing(middle, bottom);
            uint8_t* pixels = &covered_[(row + 1) * stride_ + 1];
            std::fill(pixels + std::min(one, other), pixels + std::max(one, other), 1);
        }
    }

    Projection view_;
    live::Flattener flattener_;
    glm::uvec2 size_;
    size_t stride_;
    std::vector<uint8_t> covered_;
};

}  // namespace

std::vector<PixelRun> outlineOf(std::span<const live::Surface> surfaces, const Camera& camera,
                                const glm::uvec2& size) {
    Coverage coverage(camera, size);
    for (const live::Surface& surface : surfaces) coverage.add(surface);
    return coverage.edges();
}

}  // namespace raypool::viewer
