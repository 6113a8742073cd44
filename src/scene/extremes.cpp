#include "scene/extremes.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>

#include "scene/placed.hpp"

namespace raypool::scene {
namespace {

constexpr double kNothingYet = -std::numeric_limits<double>::infinity();
constexpr size_t kLeafPoints = 16;
constexpr uint32_t kFewUses = 8;  // so few walks over a mesh cost less than sorting it
constexpr int64_t kSearchBudget = int64_t{1} << 25;  // points measured below the meshes' own boxes

std::vector<glm::vec3> usedPositions(const Mesh& mesh) {
    std::vector<bool> used(mesh.positions.size());
    for (const glm::uvec3& triangle : mesh.triangles) {
        used[triangle.x] = used[triangle.y] = used[triangle.z] = true;
    }
    std::vector<glm::vec3> points;
    for (size_t vertex = 0; vertex < used.size(); ++vertex) {
        if (used[vertex]) points.push_back(mesh.positions[vertex]);
    }
    return points;
}

void sortIntoBoxes(std::span<glm::vec3> points, std::span<Bounds> boxes, size_t box) {
    for (const glm::vec3& point : points) boxes[box].grow(point);
    if (2 * box + 1 >= boxes.size()) return;
    const glm::vec3 extent = boxes[box].extent();
    const int axis = extent.x > std::max(extent.y, extent.z) ? 0 : extent.y > extent.z ? 1 : 2;
    const size_t half = points.size() / 2;
    std::nth_element(points.begin(), points.begin() + static_cast<ptrdiff_t>(half), points.end(),
                     [axis](const glm::vec3& a, const glm::vec3& b) { return a[axis] < b[axis]; });
    sortIntoBoxes(points.first(half), boxes, 2 * box + 1);
    sortIntoBoxes(points.subspan(half), boxes, 2 * box + 2);
}

}  // namespace

// Branch and bound: a convex function is largest, over a box, at one of its corners.
struct Extremes::Search {
    const Convex& measure;
    double best = kNothingYet;
    int64_t budget = kSearchBudget;
    const Instance* instance = nullptr;

    double ceiling(const Bounds& box) const {
        double most = kNothingYet;
        for (const glm::dvec3& corner : placedBoxCorners(box, *instance)) {
            most = std::max(most, measure(corner));
        }
        return most;
    }

    void tryPoints(std::span<const glm::vec3> points) {
        for (const glm::vec3& point : points) {
            best = std::max(best, measure(instance->worldFromObject * glm::dvec4(point, 1.0)));
        }
    }

    void tryBox(const Cloud& cloud, size_t box, std::span<const glm::vec3> points, double most) {
        if (most <= best) return;
        const size_t left = 2 * box + 1;
        if (left >= cloud.boxes.size()) return tryPoints(points);
        if (budget <= 0) {
            best = most;
            return;
        }
        budget -= 2 * kLeafPoints;
        const std::array halves{points.first(points.size() / 2), points.subspan(points.size() / 2)};
        const std::array ceilings{ceiling(cloud.boxes[left]), ceiling(cloud.boxes[left + 1])};
        const size_t first = ceilings[1] > ceilings[0] ? 1 : 0;
        for (const size_t side : {first, 1 - first}) {
            tryBox(cloud, left + side, halves[side], ceilings[side]);
        }
    }
};

Extremes::Extremes(const World& world) : clouds_(world.meshes.size()) {
    std::vector<uint32_t> uses(world.meshes.size());
    for (const Instance& instance : world.instances) {
        if (instance.isProp || world.meshes[instance.mesh].triangles.empty()) continue;
        placed_.push_back(&instance);
        ++uses[instance.mesh];
    }
    for (size_t mesh = 0; mesh < uses.size(); ++mesh) {
        if (uses[mesh] == 0) continue;
        Cloud& cloud = clouds_[mesh];
        cloud.points = usedPositions(world.meshes[mesh]);
        const size_t leaves = uses[mesh] > kFewUses ? cloud.points.size() / kLeafPoints : 1;
        cloud.boxes.resize(2 * std::bit_ceil(leaves) - 1);
        sortIntoBoxes(cloud.points, cloud.boxes, 0);
    }
}

double Extremes::largest(const Convex& measure) const {
    Search search{measure};
    // One point of each instance rules most of them out.
    for (const Instance* instance : placed_) {
        search.instance = instance;
        search.tryPoints(std::span(clouds_[instance->mesh].points).first(1));
    }
    for (const Instance* instance : placed_) {
        search.instance = instance;
        const Cloud& cloud = clouds_[instance->mesh];
        search.tryBox(cloud, 0, cloud.points, search.ceiling(cloud.boxes[0]));
    }
    return search.best;
}

std::array<glm::dvec3, 2> Extremes::box() const {
    std::array ends{glm::dvec3(0.0), glm::dvec3(0.0)};
    for (int axis = 0; axis < 3 && !empty(); ++axis) {
        ends[0][axis] = -largest([axis](const glm::dvec3& p) { return -p[axis]; });
        ends[1][axis] = largest([axis](const glm::dvec3& p) { return p[axis]; });
    }
    return ends;
}

}  // namespace raypool::scene
