#include "api/flow.hpp"

#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <tuple>

#include "api/scene/compose.hpp"
#include "api/scene_data.hpp"
#include "core/workers.hpp"
#include "pack/projection.hpp"

namespace raypool::api {
namespace {

// An instance's object, its node, and which of that node's it is. No pose or edit changes these.
using InstanceName = std::tuple<uint32_t, uint32_t, uint32_t>;

std::map<InstanceName, uint32_t> instancesByName(const Composition& made) {
    std::map<InstanceName, uint32_t> named;
    InstanceName name{~0u, 0, 0};
    for (uint32_t i = 0; i < made.nodes.size(); ++i) {
        auto& [object, node, count] = name;
        const uint32_t own = made.world.instances[i].object;
        count = object == own && node == made.nodes[i] ? count + 1 : 0;
        object = own;
        node = made.nodes[i];
        while (!named.emplace(name, i).second) ++count;
    }
    return named;
}

// Carries points of one scene to where they are in another.
class Motion {
public:
    Motion(const Scene& from, const Scene& to)
        : from_(from.data().posedWorld()),
          to_(to.data().posedWorld()),
          successors_(from_.instances.size()) {
        const auto later = instancesByName(to.data().composition());
        for (const auto& [name, instance] : instancesByName(from.data().composition())) {
            const auto found = later.find(name);
            if (found == later.end()) continue;
            if (meshOf(from_, instance).triangles.size() ==
                meshOf(to_, found->second).triangles.size())
                successors_[instance] = found->second;
        }
    }

    // The point keeps its barycentric weights, which serves rigid and skinned meshes alike.
    std::optional<glm::dvec3> carry(const scene::SeenPoint& point) const {
        if (point.instance == scene::kSeesFloor) return point.position;
        const std::optional<uint32_t>& successor = successors_[point.instance];
        if (!successor) return std::nullopt;
        const glm::dmat3 before = cornersOf(from_, point.instance, point.triangle);
        const glm::dmat3 after = cornersOf(to_, *successor, point.triangle);
        const glm::dvec3 normal = glm::cross(before[1] - before[0], before[2] - before[0]);
        glm::dvec3 weights;
        for (int i = 0; i < 3; ++i) {
            weights[i] = glm::dot(normal, glm::cross(before[(i + 1) % 3] - point.position,
                                                     before[(i + 2) % 3] - point.position));
        }
        const double sum = weights.x + weights.y + weights.z;
        return point.position + (after - before) * (sum > 0 ? weights / sum : glm::dvec3(1.0 / 3));
    }

private:
    static const scene::Mesh& meshOf(const scene::World& world, uint32_t instance) {
        return *world.meshes[world.instances[instance].mesh];
    }

    static glm::dmat3 cornersOf(const scene::World& world, uint32_t instance, uint32_t triangle) {
        const scene::Mesh& mesh = meshOf(world, instance);
        glm::dmat3 corners;
        for (int i = 0; i < 3; ++i) {
            corners[i] = world.instances[instance].worldFromObject *
                         glm::dvec4(mesh.positions[mesh.triangles[triangle][i]], 1.0);
        }
        return corners;
    }

    const scene::World& from_;
    const scene::World& to_;
    std::vector<std::optional<uint32_t>> successors_;
};

}  // namespace

std::vector<glm::vec2> findFlow(const Scene& scene, std::span<const View> views,
                                const glm::uvec2& size, std::span<const scene::SeenPoint> points) {
    std::vector<glm::vec2> flow(points.size(), glm::vec2(0.0f));
    std::map<const Scene::Data*, Motion> motions;  // views often share a next scene
    for (size_t view = 0; view < views.size(); ++view) {
        const std::optional<NextFrame>& next = views[view].next;
        if (!next) continue;
        const Motion* motion = nullptr;
        if (next->scene)
            motion = &motions.try_emplace(&next->scene->data(), scene, *next->scene).first->second;
        const pack::Projection now(views[view].camera, size);
        const pack::Projection then(next->camera, size);
        forEachInParallel(size.y, [&](size_t row) {
            const size_t first = (view * size.y + row) * size.x;
            for (size_t i = first; i < first + size.x; ++i) {
                const scene::SeenPoint& point = points[i];
                if (point.instance == scene::kSeesNothing) continue;
                const auto moved = motion != nullptr ? motion->carry(point) : point.position;
                const auto from = now.pixelOf(point.position);
                const auto to = moved ? then.pixelOf(*moved) : std::nullopt;
                if (from && to) flow[i] = *to - *from;
            }
        });
    }
    return flow;
}

}  // namespace raypool::api
