#include "scene/extremes.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <glm/geometric.hpp>
#include <limits>
#include <span>

#include "scene/box.hpp"
#include "scene/outline.hpp"
#include "scene/placed.hpp"

namespace raypool::scene {
namespace {

constexpr double kNothingYet = -std::numeric_limits<double>::infinity();
constexpr size_t kLeafPoints = 16;
constexpr size_t kUnsortedLeafPoints = 256;
constexpr uint32_t kFewUses = 8;  // so few walks over a mesh cost less than sorting it
constexpr int64_t kSearchBudget = int64_t{1} << 25;  // points measured below the meshes' own boxes

// Nothing if all are used.
std::optional<std::vector<glm::vec3>> usedPositions(const Mesh& mesh) {
    std::vector<bool> used(mesh.positions.size());
    for (const glm::uvec3& triangle : mesh.triangles) {
        used[triangle.x] = used[triangle.y] = used[triangle.z] = true;
    }
    if (std::find(used.begin(), used.end(), false) == used.end()) return std::nullopt;
    std::vector<glm::vec3> points;
    for (size_t vertex = 0; vertex < used.size(); ++vertex) {
        if (used[vertex]) points.push_back(mesh.positions[vertex]);
    }
    return points;
}

void sortIntoHalves(std::span<glm::vec3> points, size_t leaves) {
    if (leaves <= 1) return;
    Bounds box;
    for (const glm::vec3& point : points) box.grow(point);
    const glm::vec3 extent = box.extent();
    const int axis = extent.x > std::max(extent.y, extent.z) ? 0 : extent.y > extent.z ? 1 : 2;
    const size_t half = points.size() / 2;
    std::nth_element(points.begin(), points.begin() + static_cast<ptrdiff_t>(half), points.end(),
                     [axis](const glm::vec3& a, const glm::vec3& b) { return a[axis] < b[axis]; });
    sortIntoHalves(points.first(half), leaves / 2);
    sortIntoHalves(points.subspan(half), leaves / 2);
}

const Bounds& fitBoxes(std::span<const glm::vec3> points, std::span<Bounds> boxes, size_t box) {
    if (2 * box + 1 >= boxes.size()) {
        for (const glm::vec3& point : points) boxes[box].grow(point);
    } else {
        boxes[box] = fitBoxes(points.first(points.size() / 2), boxes, 2 * box + 1);
        boxes[box].grow(fitBoxes(points.subspan(points.size() / 2), boxes, 2 * box + 2));
    }
    return boxes[box];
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

// Box i holds a range of the points, whose halves are in boxes 2i + 1 and 2i + 2 if there are so
// many. Most meshes list neighbours together, so the boxes rule much out even with no sorting.
struct Extremes::Cloud {
    // `all` must outlive it. If there is a `subset`, that stands in for them.
    Cloud(const std::vector<glm::vec3>& all, std::optional<std::vector<glm::vec3>> subset,
          bool sorts)
        : isSorted(sorts) {
        points = all;
        if (subset || sorts) points = own = subset ? std::move(*subset) : std::vector(all);
        const size_t leaves =
            std::bit_ceil(points.size() / (sorts ? kLeafPoints : kUnsortedLeafPoints));
        if (sorts) sortIntoHalves(own, leaves);
        boxes.resize(2 * leaves - 1);
        fitBoxes(points, boxes, 0);
    }

    bool isSorted;
    std::vector<glm::vec3> own;
    std::span<const glm::vec3> points;
    std::vector<Bounds> boxes;
};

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
        if (cloud.isSorted && budget <= 0) {
            best = most;
            return;
        }
        if (cloud.isSorted) budget -= 2 * kLeafPoints;
        const std::array halves{points.first(points.size() / 2), points.subspan(points.size() / 2)};
        const std::array ceilings{ceiling(cloud.boxes[left]), ceiling(cloud.boxes[left + 1])};
        const size_t first = ceilings[1] > ceilings[0] ? 1 : 0;
        for (const size_t side : {first, 1 - first}) {
            tryBox(cloud, left + side, halves[side], ceilings[side]);
        }
    }
};

Extremes::Extremes(const World& world, Reach reach) {
    assert(world.deformations.empty());
    gather(world, reach);
    if (reach == Reach::OfWhatIsSeen) dropVanishingInstances();
    if (empty() && isTrimmed_) gather(world, Reach::OfAllCorners);
}

void Extremes::gather(const World& world, Reach reach) {
    const Outlines outlines = findOutlines(world);
    std::vector<uint32_t> uses(outlines.distinct.size());
    for (size_t i = 0; i < world.instances.size(); ++i) {
        if (!world.instances[i].isProp) ++uses[outlines.ofInstance[i]];
    }
    clouds_.assign(uses.size(), {});
    isTrimmed_ = false;
    for (size_t i = 0; i < uses.size(); ++i) {
        if (uses[i] == 0) continue;
        const bool sorts = uses[i] > kFewUses;
        const auto& points = outlines.distinct[i].points;
        const Shared<Mesh>& mesh = world.meshes[outlines.distinct[i].mesh];
        if (points && reach == Reach::OfWhatIsSeen) {
            isTrimmed_ = true;
            // It copies them, since the mesh may forget an outline.
            clouds_[i] = points->derived(
                sorts, [&] { return std::make_shared<const Cloud>(**points, **points, sorts); });
        } else {
            clouds_[i] = mesh.derived(sorts, [&] {
                return std::make_shared<const Cloud>(mesh->positions, usedPositions(*mesh), sorts);
            });
        }
    }
    for (size_t i = 0; i < world.instances.size(); ++i) {
        if (world.instances[i].isProp) continue;
        const Cloud& cloud = *clouds_[outlines.ofInstance[i]];
        if (!cloud.points.empty()) placed_.push_back({&world.instances[i], &cloud});
    }
}

// Files hide a node by a scale of 0, or of nearly 0 to keep its matrix invertible. Framing such a
// speck would shrink all else, and it would still be far smaller than a pixel of the largest
// picture.
void Extremes::dropVanishingInstances() {
    constexpr double kShareOfScene = 1e-5;
    constexpr double kShareOfLargest = 1e-3;
    Box centres;
    double largestSize = 0;
    for (const auto& [instance, cloud] : placed_) {
        centres.grow(instance->worldFromObject * glm::dvec4(cloud->boxes[0].centre(), 1.0));
        largestSize = std::max(largestSize, placedSize(cloud->boxes[0], *instance));
    }
    const double speck =
        std::min(kShareOfScene * glm::length(centres.extent()), kShareOfLargest * largestSize);
    isTrimmed_ |= std::erase_if(placed_, [&](const Placed& placed) {
                      const double size = placedSize(placed.cloud->boxes[0], *placed.instance);
                      return size == 0 || size < speck;
                  }) > 0;
}

double Extremes::largest(const Convex& measure) const {
    Search search{measure};
    // One point of each instance rules most of them out.
    for (const auto& [instance, cloud] : placed_) {
        search.instance = instance;
        search.tryPoints(cloud->points.first(1));
    }
    for (const auto& [instance, cloud] : placed_) {
        search.instance = instance;
        search.tryBox(*cloud, 0, cloud->points, search.ceiling(cloud->boxes[0]));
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
