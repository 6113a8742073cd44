#include "reference/lazy_accelerator.hpp"

#include <glm/matrix.hpp>
#include <optional>

#include "core/workers.hpp"
#include "reference/lazy_bvh.hpp"

namespace raypool::reference {
namespace {

// A run is some triangles that follow each other in their mesh, and lie close together. Most files
// keep neighbours so, and a BVH of runs then has several times fewer items than one of triangles.
// An item with a count of 0 is an instance with a BVH of its mesh.
using Run = LazyBvh::Item;

constexpr uint32_t kLongestRun = 16;
constexpr double kLoosestRun = 1.5;  // the area of its box, over those of its triangles' boxes
constexpr size_t kTrianglesPerTask = 8192;

// A box about the transformed one, with room for rounding to floats (Arvo 1990).
Bounds transformedBox(const Bounds& box, const glm::dmat4& transform) {
    const glm::dvec3 half = (glm::dvec3(box.hi) - glm::dvec3(box.lo)) / 2.0;
    const glm::dvec3 centre = transform * glm::dvec4(glm::dvec3(box.lo) + half, 1);
    glm::dvec3 reach(0);
    for (int axis = 0; axis < 3; ++axis)
        reach += half[axis] * glm::abs(glm::dvec3(transform[axis]));
    reach += 0x1p-21 * largest(glm::abs(centre) + reach);
    return {centre - reach, centre + reach};
}

// A stretch of one mesh's triangles.
struct RunTask {
    const scene::Mesh* mesh;
    uint32_t instance;
    uint32_t first;
};

std::vector<Run> findRuns(const RunTask& task, const glm::dmat4& transform) {
    const scene::Mesh& mesh = *task.mesh;
    const size_t end = std::min(mesh.triangles.size(), task.first + kTrianglesPerTask);
    std::vector<Run> runs;
    Run run{.instance = task.instance, .first = task.first};
    double areas = 0;
    for (uint32_t index = task.first; index < end; ++index) {
        Bounds box;
        for (int i = 0; i < 3; ++i) box.grow(mesh.positions[mesh.triangles[index][i]]);
        Bounds joined = run.box;
        joined.grow(box);
        areas += halfAreaOf(box);
        if (run.count == kLongestRun || halfAreaOf(joined) > kLoosestRun * areas) {
            runs.push_back(run);
            run = {box, task.instance, index, 1};
            areas = halfAreaOf(box);
        } else {
            run.box = joined;
            ++run.count;
        }
    }
    runs.push_back(run);
    for (Run& each : runs) each.box = transformedBox(each.box, transform);
    return runs;
}

void addRunTasks(const scene::Mesh& mesh, uint32_t instance, std::vector<RunTask>& tasks) {
    for (uint32_t first = 0; first < mesh.triangles.size(); first += kTrianglesPerTask) {
        tasks.push_back({&mesh, instance, first});
    }
}

std::vector<Run> findAllRuns(const std::vector<RunTask>& tasks, const auto& transformOf) {
    std::vector<std::vector<Run>> parts(tasks.size());
    forEachInParallel(tasks.size(), [&](size_t i) {
        parts[i] = findRuns(tasks[i], transformOf(tasks[i].instance));
    });
    size_t count = 0;
    for (const std::vector<Run>& part : parts) count += part.size();
    std::vector<Run> runs;
    runs.reserve(count);
    for (const std::vector<Run>& part : parts) runs.insert(runs.end(), part.begin(), part.end());
    return runs;
}

// How far along +Z the triangle crosses that axis, if it does. Both triangles of an edge get the
// same number for it but for the sign (Woop et al. 2013, Watertight ray/triangle intersection).
std::optional<double> crossingOfZAxis(const std::array<glm::dvec3, 3>& corners) {
    const auto edge = [&](int from, int to) {
        return corners[from].x * corners[to].y - corners[from].y * corners[to].x;
    };
    const glm::dvec3 weights(edge(1, 2), edge(2, 0), edge(0, 1));
    if ((largest(weights) > 0) == (largest(-weights) > 0)) return std::nullopt;
    return glm::dot(weights, glm::dvec3(corners[0].z, corners[1].z, corners[2].z)) /
           (weights.x + weights.y + weights.z);
}

class LazyAccelerator final : public Accelerator {
public:
    explicit LazyAccelerator(const Geometry& geometry)
        : geometry_(geometry), meshBvhs_(geometry.world.meshes.size()), top_(findTopItems()) {}

    void propose(const Ray& ray, double from, double to, const Accepts& accepts) const override {
        const glm::dmat3 rayFromWorld = glm::transpose(frameAbout(ray.direction));
        const auto testRun = [&](uint32_t instance, const Run& run) {
            const scene::Mesh& mesh = meshOf(instance);
            const glm::dmat4 placed = geometry_.placement(instance);
            const glm::dmat3 linear = rayFromWorld * glm::dmat3(placed);
            const glm::dvec3 offset = rayFromWorld * (glm::dvec3(placed[3]) - ray.origin);
            for (uint32_t index = run.first; index < run.first + run.count; ++index) {
                const glm::uvec3& triangle = mesh.triangles[index];
                std::array<glm::dvec3, 3> corners;
                for (int i = 0; i < 3; ++i)
                    corners[i] = linear * glm::dvec3(mesh.positions[triangle[i]]) + offset;
                const std::optional<double> at = crossingOfZAxis(corners);
                if (at && *at >= from && *at <= to && accepts(*at, instance, index)) to = *at;
            }
        };
        const auto visit = [&](const Run& item) {
            if (item.count > 0) {
                testRun(item.instance, item);
                return;
            }
            const glm::dmat4 placed = geometry_.placement(item.instance);
            const glm::dmat3 inverse = glm::inverse(glm::dmat3(placed));
            meshBvhs_[geometry_.world.instances[item.instance].mesh]->traverse(
                {inverse * (ray.origin - glm::dvec3(placed[3])), inverse * ray.direction}, from, to,
                [&](const Run& run) { testRun(item.instance, run); });
        };
        top_.traverse(ray, from, to, std::cref(visit));
    }

private:
    const scene::Mesh& meshOf(uint32_t instance) const {
        return *geometry_.world.meshes[geometry_.world.instances[instance].mesh];
    }

    // It also makes the BVHs of the meshes that instances share.
    std::vector<Run> findTopItems() {
        const scene::World& world = geometry_.world;
        const std::vector<Placing> placings = choosePlacings(world);
        std::vector<RunTask> placedTasks;
        std::vector<std::vector<RunTask>> meshTasks(world.meshes.size());
        for (uint32_t i = 0; i < placings.size(); ++i) {
            std::vector<RunTask>& ofMesh = meshTasks[world.instances[i].mesh];
            if (placings[i] == Placing::Copied) addRunTasks(meshOf(i), i, placedTasks);
            if (placings[i] == Placing::Shared && ofMesh.empty()) addRunTasks(meshOf(i), i, ofMesh);
        }
        forEachInParallel(meshTasks.size(), [&](size_t mesh) {
            if (meshTasks[mesh].empty()) return;
            meshBvhs_[mesh] = std::make_unique<LazyBvh>(
                findAllRuns(meshTasks[mesh], [](uint32_t) { return glm::dmat4(1); }));
        });
        std::vector<Run> items =
            findAllRuns(placedTasks, [&](uint32_t i) { return geometry_.placement(i); });
        for (uint32_t i = 0; i < placings.size(); ++i) {
            if (placings[i] != Placing::Shared) continue;
            const Bounds& box = meshBvhs_[world.instances[i].mesh]->box();
            items.push_back({transformedBox(box, geometry_.placement(i)), i});
        }
        return items;
    }

    const Geometry& geometry_;
    std::vector<std::unique_ptr<LazyBvh>> meshBvhs_;
    LazyBvh top_;
};

}  // namespace

std::unique_ptr<Accelerator> buildLazily(const Geometry& geometry) {
    return std::make_unique<LazyAccelerator>(geometry);
}

}  // namespace raypool::reference
