#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "raypool/camera.hpp"
#include "raypool/scene.hpp"

// What the mouse and the keys do to a camera. Its target is the pivot. Places and drags on the
// picture are in heights of it, from its centre, with +y up.
namespace raypool::viewer {

// A bounding sphere. The scene's sets speeds and limits.
struct Extent {
    glm::dvec3 centre{0};
    double radius = 1;
};

Extent extentOf(const SceneInfo& info);

// Turns about the pivot, as if the drag had hold of the scene. The vertical is the camera's up if
// that is a coordinate axis, and otherwise +Y. The view stops just short of the poles.
Camera orbited(Camera camera, const glm::dvec2& drag);

// Slides sideways, so that what is as far as the pivot follows the drag.
Camera panned(Camera camera, const glm::dvec2& drag);

// Each notch covers the same share of the way to the pivot. The near plane keeps short of it. An
// orthographic camera stays where it is, and sees less.
Camera zoomed(Camera camera, double notches, const Extent& extent);

// Moves with its pivot. `travel` is rightward, upward and forward, in seconds of flight.
Camera flown(Camera camera, const glm::dvec3& travel, const Extent& extent);

// Keeps its direction and lens, and shows the whole scene, with no near plane.
Camera framing(Camera camera, const Scene& scene, double aspectRatio);
Camera framing(Camera camera, const Extent& part, double aspectRatio);

// Stays where it is, and looks and focuses at `point`. An orthographic camera slides instead.
Camera aimedAt(Camera camera, const glm::dvec3& point);

// The same view, with its pivot among the scene's objects. A file's cameras come with none.
Camera pivotedWithin(Camera camera, const Extent& extent);

// A perspective camera that sees as much, at the pivot's distance.
Camera inPerspective(Camera camera);

// An orthographic camera that sees as much as this one does at its pivot.
Camera inParallel(Camera camera);

// Keeps the pivot and its distance. `side` is one of the six unit vectors along the axes.
Camera lookingFrom(Camera camera, const glm::dvec3& side);

double pivotDistance(const Camera& camera);

// Whether they agree in all but their names, their near planes and their depth of field.
bool sameView(const Camera& a, const Camera& b);

}  // namespace raypool::viewer
