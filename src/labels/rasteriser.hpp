#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <optional>
#include <span>
#include <vector>

#include "api/flattener.hpp"
#include "labels/canvas.hpp"
#include "reference/geometry.hpp"

namespace raypool::labels {

using api::Corner;
using api::Flattener;

// Finds the pixels that an object would have if it were alone, by drawing its triangles on the
// host. That costs a pass over its triangles and its own pixels, where a render would cost a whole
// picture. It keeps the rules of the `id` AOV for cut-outs, back faces and the near plane.
class Rasteriser {
public:
    // `depths` is the picture's AOV. It and `world` must outlive this.
    Rasteriser(const scene::World& world, const Camera& camera, const glm::uvec2& size,
               std::span<const float> depths);

    // Of the object that has these instances. They include `visible`, and may leave the frame.
    Mask wholePixelsOf(std::span<const uint32_t> instances, const Mask& visible);

private:
    class Piece;

    void drawInstance(uint32_t index);
    void drawPiece(const Corner& a, const Corner& b, const Corner& c);
    void drawSpan(const Piece& piece, int y, int first, int end);
    Cover coverAt(const Piece& piece, int x, int y) const;

    const scene::World& world_;
    glm::ivec2 size_;
    std::span<const float> depths_;
    glm::dmat4 cameraFromWorld_;
    double nearSphere_;  // the radius within which a fisheye sees nothing
    Flattener flattener_;
    Canvas canvas_;
    std::optional<reference::Geometry> geometry_;  // once there is a cut-out
    std::vector<Corner> corners_;                  // of the instance in hand
    reference::Triangle triangle_{};               // in hand, with only its numbers
    bool hasHoles_ = false;                        // it may
};

}  // namespace raypool::labels
