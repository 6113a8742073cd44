#include "pack/light_tree.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <span>

namespace raypool::pack {
namespace {

constexpr int kBins = 12;

// Below this depth nodes are halved, which keeps any number of lights within the shaders' bound.
constexpr uint32_t kDeepestFreeSplit = interop::kMaxLightTreeDepth - 32;

struct Group {
    Bounds box;
    glm::dvec3 axes{0.0};  // summed by power
    double power = 0;

    void add(const Group& other) {
        box.grow(other.box);
        axes += other.axes;
        power += other.power;
    }

    // How badly one cluster would stand for these lights. Axes that cancel are a wide cone.
    double cost() const {
        return power == 0
                   ? 0
                   : (3 * power - 2 * glm::length(axes)) * glm::dot(box.extent(), box.extent());
    }
};

Group groupOf(const LightBounds& light) {
    return {light.box, light.power * glm::dvec3(light.axis), light.power};
}

Group groupOf(std::span<const LightBounds> lights) {
    Group group;
    for (const LightBounds& light : lights) group.add(groupOf(light));
    return group;
}

interop::LightCluster clusterOf(std::span<const LightBounds> lights, double totalPower) {
    const Group group = groupOf(lights);
    const glm::vec3 axis =
        group.axes == glm::dvec3(0.0) ? glm::dvec3(0, 0, 1) : glm::normalize(group.axes);
    float cosSpread = 1;
    for (const LightBounds& light : lights) {
        cosSpread =
            std::min(cosSpread, light.axis == glm::vec3(0.0f) ? -1 : glm::dot(axis, light.axis));
    }
    return {group.box.centre(), 0.5f * glm::length(group.box.extent()),
            glm::packSnorm4x8(glm::vec4(axis, 0)), cosSpread,
            static_cast<float>(group.power / totalPower)};
}

// Partitions at the cheapest plane between bins, and returns how many lights come first.
size_t split(std::span<LightBounds> lights) {
    Bounds centres;
    for (const LightBounds& light : lights) centres.grow(light.box.centre());
    const auto binOf = [&](const LightBounds& light, int axis) {
        const float place = (light.box.centre()[axis] - centres.lo[axis]) / centres.extent()[axis];
        return std::min(static_cast<int>(place * kBins), kBins - 1);
    };
    double bestCost = std::numeric_limits<double>::infinity();
    int bestAxis = -1;
    int bestBin = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (centres.extent()[axis] == 0) continue;
        std::array<Group, kBins> bins;
        for (const LightBounds& light : lights) bins[binOf(light, axis)].add(groupOf(light));
        std::array<Group, kBins> from = bins;
        for (int bin = kBins - 1; bin > 0; --bin) from[bin - 1].add(from[bin]);
        Group before;
        for (int bin = 1; bin < kBins; ++bin) {
            before.add(bins[bin - 1]);
            const double cost = before.cost() + from[bin].cost();
            if (cost < bestCost)
                std::tie(bestCost, bestAxis, bestBin) = std::tuple(cost, axis, bin);
        }
    }
    if (bestAxis < 0) return lights.size() / 2;
    const auto comesFirst = [&](const LightBounds& light) {
        return binOf(light, bestAxis) < bestBin;
    };
    return std::partition(lights.begin(), lights.end(), comesFirst) - lights.begin();
}

void build(std::span<LightBounds> lights, uint32_t firstLeaf, uint32_t depth, double totalPower,
           interop::LightNode* node) {
    if (lights.size() < 2) return;
    const auto count =
        static_cast<uint32_t>(depth < kDeepestFreeSplit ? split(lights) : lights.size() / 2);
    const std::span first = lights.first(count);
    const std::span second = lights.subspan(count);
    *node = {clusterOf(first, totalPower), clusterOf(second, totalPower), firstLeaf + count};
    tbb::parallel_invoke(
        [&] { build(first, firstLeaf, depth + 1, totalPower, node + 1); },
        [&] { build(second, firstLeaf + count, depth + 1, totalPower, node + count); });
}

}  // namespace

std::vector<interop::LightNode> buildLightTree(std::vector<LightBounds>& lights) {
    std::vector<interop::LightNode> nodes(std::max<size_t>(lights.size(), 1) - 1);
    build(lights, 0, 0, groupOf(lights).power, nodes.data());
    return nodes;
}

}  // namespace raypool::pack
