#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "pack/projection.hpp"
#include "raypool/camera.hpp"

namespace raypool::api {

// A point of a triangle, in OpenCV's axes of the camera.
struct Corner {
    glm::dvec3 point{0};
    glm::dvec3 weights{0};  // barycentric, in the mesh's triangle
    glm::dvec2 pixel{0};    // the centre of the top left pixel is (0, 0)
    bool hasPixel = false;  // else the camera cannot show it
};

// Cuts a triangle into pieces whose pictures are triangles too. For a pinhole that takes only
// clipping. A lens that distorts bends the edges, which are then halved until they look straight.
class Flattener {
public:
    using Emit = std::function<void(const Corner&, const Corner&, const Corner&)>;

    // It follows the lens over a canvas: the frame, and one picture's size on each side.
    Flattener(const Camera& camera, const glm::uvec2& size);

    Corner place(const glm::dvec3& point) const;

    // Whatever is linear on a surface becomes linear in a piece's picture when divided by this.
    double divisorOf(const glm::dvec3& point) const;

    // About how wide a pixel is at a point with that divisor.
    double pixelWidthAt(double divisor) const { return divisor / focalLength_; }

    // How far from a piece's edge a renderer's rays, which are floats, may still find it.
    double doubtInPixels() const;

    // Of a triangle that runs counter-clockwise from its front. It is 0 when seen edge-on.
    double facingOf(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) const;

    // Where to clip something that reaches so far from the eye. A fisheye has no such plane.
    double nearestFor(double reach) const;

    // Triangles that share an edge get pieces that share its parts, so no pixel slips between them.
    void flatten(const Corner& a, const Corner& b, const Corner& c, double nearest,
                 const Emit& emit) const;

private:
    double findWidestAngle(double margin) const;
    Corner between(const Corner& a, double shareOfA, const Corner& b, double shareOfB) const;
    Corner middleOf(const Corner& a, const Corner& b) const;
    double urgeToHalve(const Corner& a, const Corner& b) const;
    bool isOutOfReach(const Corner& a, const Corner& b, const Corner& c) const;
    void subdivide(const Corner& a, const Corner& b, const Corner& c, int levelsLeft,
                   const Emit& emit) const;

    pack::Projection projection_;
    glm::dvec2 size_;
    bool isOrthographic_;
    bool isDistorted_;
    bool isFisheye_;
    double nearPlane_;
    double focalLength_;  // in pixels; for an orthographic camera, in pixels a metre
    // Of angles to the axis of a lens that distorts: the widest that the canvas shows, and the
    // widest at which a point still gets a pixel.
    double widestCosine_ = 0;
    double leastCosine_ = 0;
};

}  // namespace raypool::api
