#include "reference/coincidence.hpp"

#include <atomic>
#include <glm/common.hpp>

#include "core/workers.hpp"
#include "reference/camera_rays.hpp"
#include "reference/intersector.hpp"
#include "reference/lazy_accelerator.hpp"
#include "reference/normals.hpp"
#include "reference/surface.hpp"
#include "scene/measure.hpp"

namespace raypool::reference {
namespace {

// Past this many placed triangles, the repeats of a mesh share out its triangles among them.
constexpr uint64_t kMostProbedTriangles = 1 << 22;

// Near the centroid, and near the corners for faces that overlap only a little. Round weights would
// often fall on the edge of a face that only adjoins the place.
constexpr glm::dvec3 kProbeWeights[] = {{0.3137, 0.3571, 0.3292},
                                        {0.9404, 0.0283, 0.0313},
                                        {0.0313, 0.9404, 0.0283},
                                        {0.0283, 0.0313, 0.9404}};

bool stopsAllLight(const scene::Material& material) {
    return material.alphaMode == scene::AlphaMode::Opaque && material.transmission == 0 &&
           material.diffuseTransmission == 0;
}

class Probe {
public:
    Probe(const scene::World& world, const Camera& camera)
        : geometry_(world),
          intersector_(geometry_, buildLazily(geometry_)),
          isOrthographic_(camera.orthographicHeight),
          camera_(camera, glm::dvec2(1), geometry_.anchor) {}

    bool findsCoincidence(uint32_t instance, uint32_t index) const {
        const Triangle triangle = geometry_.triangle(instance, index);
        if (triangle.areaVector() == glm::dvec3(0)) return false;
        Random random(0);
        return std::ranges::any_of(kProbeWeights, [&](const glm::dvec3& weights) {
            const Point point{triangle, weights};
            // From so far, faces count as one as they do for any ray that is not very short.
            const glm::dvec3 origin = point.position() + 0x1p-7 * geometry_.reach() * point.front();
            const std::vector<Face> faces = intersector_.facesAt(point, origin, random);
            const auto differs = [&](const Face& face) { return !looksAlike(point, face.point); };
            return std::any_of(faces.begin() + 1, faces.end(), differs) &&
                   (isReached(faces, point.front()) || isReached(faces, -point.front()));
        });
    }

private:
    // Light sampling used to count both of two emitters, and a path to enter either of two solids.
    bool looksAlike(const Point& a, const Point& b) const {
        const scene::Material& material = geometry_.materialOf(a.triangle);
        if (&material != &geometry_.materialOf(b.triangle) || material.emits() || material.solid) {
            return false;
        }
        const auto isClose = [](const auto& x, const auto& y) {
            return glm::distance(x, y) < 1e-3;
        };
        const auto readsAlike = [&](auto slot) {
            return isClose(textureAt(geometry_, a, material.*slot, Encoding::Linear),
                           textureAt(geometry_, b, material.*slot, Encoding::Linear));
        };
        return isClose(baseColorAt(geometry_, a), baseColorAt(geometry_, b)) &&
               isClose(orientationAt(geometry_, a, a.front()).normal,
                       orientationAt(geometry_, b, a.front()).normal) &&
               std::ranges::all_of(scene::kTextureSlots, readsAlike);
    }

    // Whether light that matters may come to the faces from `side`.
    bool isReached(const std::vector<Face>& faces, const glm::dvec3& side) const {
        const auto isPlain = [&](const Face& face) {
            const scene::Material& material = geometry_.materialOf(face.point.triangle);
            return stopsAllLight(material) && !material.emits();
        };
        if (!std::ranges::all_of(faces, isPlain)) return true;

        const Point& point = faces.front().point;
        const glm::dvec3 origin = point.position() + 4 * slackOf(faces) * side;
        const glm::dvec3 toEye = camera_.eye() - origin;
        const glm::dvec3 view = isOrthographic_ ? camera_.axes()[2] : normalizeOr(toEye, side);
        if (glm::dot(view, side) > 0) {
            if (!endsInside({origin, view}, glm::dot(toEye, view))) return true;
        } else if (isEmptyBeyond(origin, side)) {
            return false;
        }
        const glm::dmat3 frame = frameAbout(side);
        for (const double turn : {0.1, 0.35, 0.6, 0.85}) {
            if (!endsInside({origin, frame * onSphere(0.5, turn)}, kInfinity)) return true;
        }
        return !endsInside({origin, side}, kInfinity);
    }

    static double slackOf(const std::vector<Face>& faces) {
        double slack = 0;
        for (const Face& face : faces) slack = std::max(slack, face.point.triangle.slack());
        return slack;
    }

    // Whether nothing lies on that side to turn a ray back, as under a floor.
    bool isEmptyBeyond(const glm::dvec3& origin, const glm::dvec3& side) const {
        const auto [lo, hi] = geometry_.box;
        const glm::dvec3 farthest = glm::mix(lo, hi, glm::greaterThan(side, glm::dvec3(0)));
        return glm::dot(farthest - origin, side) <= 0;
    }

    // Whether the ray ends at the back of an opaque face, as all do that start in a closed object.
    bool endsInside(const Ray& ray, double maxDistance) const {
        Random random(0);
        const std::optional<Hit> hit =
            intersector_.firstHit(ray, RayKind::Scattered, random, std::max(maxDistance, 0.0));
        if (!hit) return false;
        const auto isOpaqueBack = [&](const Face& face) {
            return face.point.showsBack(-ray.direction) &&
                   stopsAllLight(geometry_.materialOf(face.point.triangle));
        };
        return std::ranges::any_of(intersector_.facesAt(hit->point, ray.origin, random),
                                   isOpaqueBack);
    }

    Geometry geometry_;
    Intersector intersector_;
    bool isOrthographic_;
    CameraRays camera_;
};

}  // namespace

bool hasCoincidentFaces(const scene::World& world, const Camera& camera) {
    startWorkers();
    const Probe probe(world, camera);
    std::vector<size_t> firstUse(world.meshes.size());
    for (size_t i = world.instances.size(); i-- > 0;) firstUse[world.instances[i].mesh] = i;
    const uint64_t repeatStride = 1 + scene::countTriangles(world) / kMostProbedTriangles;

    std::atomic<bool> isFound = false;
    tbb::parallel_for(size_t{0}, world.instances.size(), [&](size_t instance) {
        const uint32_t mesh = world.instances[instance].mesh;
        const size_t stride = firstUse[mesh] == instance ? 1 : repeatStride;
        const size_t count = world.meshes[mesh]->triangles.size();
        tbb::parallel_for(std::min(instance % stride, count), count, stride, [&](size_t index) {
            if (!isFound && probe.findsCoincidence(static_cast<uint32_t>(instance),
                                                   static_cast<uint32_t>(index))) {
                isFound = true;
            }
        });
    });
    return isFound;
}

}  // namespace raypool::reference
