#include "scene/extremes.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <limits>
#include <span>

#include "scene/box.hpp"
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

// The length of the placed box's three edges, or 0 if it has been flattened to a line or a point.
double placedSize(const Bounds& box, const Instance& instance) {
    glm::dmat3 edges(instance.worldFromObject);
    double size = 0;
    double area = 0;
    for (int axis = 0; axis < 3; ++axis) edges[axis] *= double{box.extent()[axis]};
    for (int axis = 0; axis < 3; ++axis) {
        size += glm::length(edges[axis]);
        area += glm::length(glm::cross(edges[axis], edges[(axis + 1) % 3]));
    }
    constexpr double kRounding = 1e-12;
    return area > kRounding * size * size ? size : 0;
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

Extremes::Extremes(const World& world, Reach reach) {
    gather(world, reach);
    if (reach == Reach::OfWhatIsSeen) dropVanishingInstances();
    if (empty() && isTrimmed_) gather(world, Reach::OfAllCorners);
}

void Extremes::gather(const World& world, Reach reach) {
    clouds_.assign(world.meshes.size(), {});
    isTrimmed_ = false;
    std::vector<uint32_t> uses(world.meshes.size());
    for (const Instance& instance : world.instances) {
        if (!instance.isProp) ++uses[instance.mesh];
    }
    for (size_t index = 0; index < uses.size(); ++index) {
        if (uses[index] == 0) continue;
        const Mesh& mesh = world.meshes[index];
        const bool isOutlined = mesh.outline && reach == Reach::OfWhatIsSeen;
        isTrimmed_ |= isOutlined;
        Cloud& cloud = clouds_[index];
        cloud.points = isOutlined ? *mesh.outline : usedPositions(mesh);
        const size_t leaves = uses[index] > kFewUses ? cloud.points.size() / kLeafPoints : 1;
        cloud.boxes.resize(2 * std::bit_ceil(leaves) - 1);
        sortIntoBoxes(cloud.points, cloud.boxes, 0);
    }
    for (const Instance& instance : world.instances) {
        if (!instance.isProp && !clouds_[instance.mesh].points.empty())
            placed_.push_back(&instance);
    }
}

// Files hide a node by a scale of 0, or of nearly 0 to keep its matrix invertible. Framing such a
// speck would shrink all else, and it would still be far smaller than a pixel of the largest
// picture.
void Extremes::dropVanishingInstances() {
    constexpr double kShareOfScene = 1e-5;
    constexpr double kShareOfLargest = 1e-3;
    const auto boxOf = [&](const Instance* instance) { return clouds_[instance->mesh].boxes[0]; };
    Box centres;
    double largestSize = 0;
    for (const Instance* instance : placed_) {
        centres.grow(instance->worldFromObject * glm::dvec4(boxOf(instance).centre(), 1.0));
        largestSize = std::max(largestSize, placedSize(boxOf(instance), *instance));
    }
    const double speck =
        std::min(kShareOfScene * glm::length(centres.extent()), kShareOfLargest * largestSize);
    isTrimmed_ |= std::erase_if(placed_, [&](const Instance* instance) {
                      const double size = placedSize(boxOf(instance), *instance);
                      return size == 0 || size < speck;
                  }) > 0;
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
