#pragma once

#include <memory>
#include <optional>

#include "reference/geometry.hpp"
#include "reference/random.hpp"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace raypool::reference {

enum class RayKind { Camera, Scattered };

// Finds what rays meet. Embree proposes triangles in floats, and each is then checked in doubles.
// `random` decides which partly covering surfaces are present.
class Intersector {
public:
    // `geometry` must outlive this.
    explicit Intersector(const Geometry& geometry);

    std::optional<Point> firstHit(const Ray& ray, RayKind kind, Random& random) const;
    bool isBlocked(const Ray& ray, double distance, Random& random) const;

private:
    const Geometry& geometry_;
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDeviceTy*)> device_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)> scene_;
};

}  // namespace raypool::reference
