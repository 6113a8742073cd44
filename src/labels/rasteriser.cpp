#include "labels/rasteriser.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/matrix.hpp>

#include "api/scene/parts.hpp"
#include "pack/view.hpp"
#include "raypool/calibration.hpp"
#include "reference/surface.hpp"

namespace raypool::labels {
namespace {

constexpr float kLeastCoverage = 0.25f;  // for the `id` AOV: docs/light.md
constexpr double kDepthRounding = 1e-5;  // of the AOV, as a share of the depth

// The first pixel at or after `place`. Rows and spans leave out their ends, so a pixel on an edge
// goes to just one side of it.
int firstPixelFrom(double place, int lowest, int end) {
    return static_cast<int>(std::ceil(std::clamp<double>(place, lowest, end)));
}

double columnOfEdge(const glm::dvec2& upper, const glm::dvec2& lower, double y) {
    return upper.x + (y - upper.y) * ((lower.x - upper.x) / (lower.y - upper.y));
}

}  // namespace

// Interpolates over a triangle of the picture, with perspective.
class Rasteriser::Piece {
public:
    struct Sample {
        glm::dvec3 shares;  // of the corners
        double divisor;
    };

    Piece(const Flattener& flattener, const Corner& a, const Corner& b, const Corner& c)
        : origin_(a.pixel),
          sharesFromPixel_(glm::inverse(glm::dmat2(b.pixel - a.pixel, c.pixel - a.pixel))),
          reciprocals_(1.0 / glm::dvec3(flattener.divisorOf(a.point), flattener.divisorOf(b.point),
                                        flattener.divisorOf(c.point))),
          depths_(a.point.z, b.point.z, c.point.z),
          weights_(a.weights, b.weights, c.weights) {}

    Sample at(int x, int y) const {
        const glm::dvec2 flat = sharesFromPixel_ * (glm::dvec2(x, y) - origin_);
        const glm::dvec3 shares = glm::dvec3(1 - flat.x - flat.y, flat) * reciprocals_;
        const double divisor = 1 / (shares.x + shares.y + shares.z);
        return {shares * divisor, divisor};
    }

    bool isFarFromEdges(int x, int y, double pixels) const {
        const glm::dvec2 flat = sharesFromPixel_ * (glm::dvec2(x, y) - origin_);
        const glm::dmat2 slopes = glm::transpose(sharesFromPixel_);
        return flat.x > pixels * glm::length(slopes[0]) &&
               flat.y > pixels * glm::length(slopes[1]) &&
               1 - flat.x - flat.y > pixels * glm::length(slopes[0] + slopes[1]);
    }

    double depthOf(const Sample& sample) const { return glm::dot(depths_, sample.shares); }
    glm::dvec3 weightsOf(const Sample& sample) const { return weights_ * sample.shares; }

private:
    glm::dvec2 origin_;
    glm::dmat2 sharesFromPixel_;
    glm::dvec3 reciprocals_;
    glm::dvec3 depths_;
    glm::dmat3 weights_;
};

Rasteriser::Rasteriser(const scene::World& world, const Camera& camera, const glm::uvec2& size,
                       std::span<const float> depths)
    : world_(world),
      size_(size),
      depths_(depths),
      cameraFromWorld_(api::matrixOf(cameraFromWorldOf(camera))),
      nearSphere_(pack::isDistorted(camera) && camera.distortion.fisheye ? camera.nearPlane : 0),
      flattener_(camera, size),
      canvas_(size_) {}

Mask Rasteriser::wholePixelsOf(std::span<const uint32_t> instances, const Mask& visible) {
    for (const auto& [x, y, length] : visible)
        std::ranges::fill(canvas_.touch(y, x, x + length), Cover::Shown);
    for (const uint32_t index : instances) drawInstance(index);
    return canvas_.take();
}

void Rasteriser::drawInstance(uint32_t index) {
    const scene::Instance& instance = world_.instances[index];
    const scene::Mesh& mesh = *world_.meshes[instance.mesh];
    const scene::Material& material = world_.materials[instance.material];
    hasHoles_ = material.alphaMode != AlphaMode::Opaque;
    if (hasHoles_ && !geometry_) geometry_.emplace(world_);

    const glm::dmat4 cameraFromObject = cameraFromWorld_ * instance.worldFromObject;
    const double handedness = glm::determinant(glm::dmat3(cameraFromObject)) < 0 ? -1 : 1;
    double reachSquared = 0;
    corners_.clear();
    for (const glm::vec3& position : mesh.positions) {
        const glm::dvec3 point = cameraFromObject * glm::dvec4(position, 1);
        reachSquared = std::max(reachSquared, glm::dot(point, point));
        corners_.push_back(flattener_.place(point));
    }
    const double nearest = flattener_.nearestFor(std::sqrt(reachSquared));
    const Flattener::Emit draw = std::bind_front(&Rasteriser::drawPiece, this);
    triangle_.instance = index;
    for (const glm::uvec3& vertices : mesh.triangles) {
        Corner& a = corners_[vertices.x];
        Corner& b = corners_[vertices.y];
        Corner& c = corners_[vertices.z];
        const double facing = handedness * flattener_.facingOf(a.point, b.point, c.point);
        if (facing == 0 || (facing < 0 && !material.doubleSided)) continue;
        a.weights = {1, 0, 0};
        b.weights = {0, 1, 0};
        c.weights = {0, 0, 1};
        triangle_.vertices = vertices;
        flattener_.flatten(a, b, c, nearest, draw);
    }
}

void Rasteriser::drawPiece(const Corner& a, const Corner& b, const Corner& c) {
    const glm::ivec2& lowest = canvas_.lowest();
    const glm::ivec2& end = canvas_.end();
    std::array sorted{a.pixel, b.pixel, c.pixel};
    for (const size_t i : {0, 1, 0}) {
        if (sorted[i].y > sorted[i + 1].y) std::swap(sorted[i], sorted[i + 1]);
    }
    const auto& [top, middle, bottom] = sorted;
    std::optional<Piece> piece;  // most small triangles have no pixel
    const int endRow = firstPixelFrom(bottom.y, lowest.y, end.y);
    for (int y = firstPixelFrom(top.y, lowest.y, end.y); y < endRow; ++y) {
        const int one = firstPixelFrom(columnOfEdge(top, bottom, y), lowest.x, end.x);
        const int other = firstPixelFrom(
            y < middle.y ? columnOfEdge(top, middle, y) : columnOfEdge(middle, bottom, y), lowest.x,
            end.x);
        if (one == other) continue;
        if (!piece) piece.emplace(flattener_, a, b, c);
        drawSpan(*piece, y, std::min(one, other), std::max(one, other));
    }
}

void Rasteriser::drawSpan(const Piece& piece, int y, int first, int end) {
    const std::span<Cover> covers = canvas_.touch(y, first, end);
    int from = first;
    int to = end;
    // Outside the frame, a solid surface needs no look at each pixel.
    if (!hasHoles_ && nearSphere_ == 0) {
        from = y >= 0 && y < size_.y ? std::clamp(0, first, end) : end;
        to = std::clamp(size_.x, from, end);
        std::ranges::fill(covers.first(from - first), Cover::Hidden);
        std::ranges::fill(covers.last(end - to), Cover::Hidden);
    }
    for (int x = from; x < to; ++x) {
        Cover& cover = covers[x - first];
        if (cover < Cover::Missed) cover = std::max(cover, coverAt(piece, x, y));
    }
}

Cover Rasteriser::coverAt(const Piece& piece, int x, int y) const {
    const Piece::Sample sample = piece.at(x, y);
    if (!(sample.divisor > nearSphere_ && std::isfinite(sample.divisor))) return Cover::None;
    if (hasHoles_) {
        const reference::Point point{triangle_, piece.weightsOf(sample)};
        if (static_cast<float>(reference::coverageAt(*geometry_, point)) < kLeastCoverage)
            return Cover::None;
    }
    if (x < 0 || y < 0 || x >= size_.x || y >= size_.y) return Cover::Hidden;

    // A wide fisheye sees negative depths.
    const double shown = std::abs(depths_[static_cast<size_t>(y) * size_.x + x]);
    const double own = std::abs(piece.depthOf(sample));
    const double slack = 0.5 * flattener_.pixelWidthAt(sample.divisor) + kDepthRounding * own;
    if (shown == 0 || own < shown - slack) return Cover::Missed;
    if (own > shown + slack) return Cover::Hidden;
    return piece.isFarFromEdges(x, y, flattener_.doubtInPixels()) ? Cover::Under : Cover::Level;
}

}  // namespace raypool::labels
