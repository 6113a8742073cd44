#include "render/scene_tree.hpp"

#include "core/stopwatch.hpp"

namespace raypool::render {
namespace {

device_bvh::Arrays upload(gpu::Queue& queue, const pack::Geometry& geometry) {
    return {queue.upload(geometry.nodes, "the scene's tree"),
            queue.upload(geometry.triangles, "the scene's triangles"),
            queue.upload(geometry.vertices, "the scene's vertex indices")};
}

SceneTree buildOnHost(gpu::Queue& queue, const scene::World& world, pack::PlacedGeometry placed) {
    const Stopwatch stopwatch;
    SceneTree tree{.geometry = pack::withTopTree(std::move(placed))};
    tree.stats.seconds = stopwatch.seconds();
    tree.lights = pack::packLights(world, tree.geometry);
    tree.arrays = upload(queue, tree.geometry);
    return tree;
}

template <typename Element>
void append(std::vector<Element>& to, std::vector<Element> more) {
    if (to.empty()) {
        to = std::move(more);
    } else {
        to.insert(to.end(), more.begin(), more.end());
    }
}

// The host never learns where the device puts a triangle, so lights get copies that stay in place.
void copyEmitters(pack::Lights& lights, pack::Geometry& geometry) {
    for (uint32_t& leaf : lights.leaves) {
        if (leaf >= interop::kLeafIsLamp) continue;
        geometry.triangles.push_back(geometry.triangles[leaf]);
        geometry.vertices.push_back(geometry.vertices[leaf]);
        leaf = static_cast<uint32_t>(geometry.triangles.size() - 1);
    }
}

SceneTree buildOnDevice(gpu::Queue& queue, const scene::World& world, pack::PlacedGeometry placed) {
    SceneTree tree{.geometry = std::move(placed.geometry)};
    const device_bvh::Job job{static_cast<uint32_t>(tree.geometry.triangles.size()),
                              static_cast<uint32_t>(placed.top.triangles.size()), placed.top.bounds,
                              placed.top.triangleCost};
    append(tree.geometry.triangles, std::move(placed.top.triangles));
    append(tree.geometry.vertices, std::move(placed.top.vertices));
    tree.lights = pack::packLights(world, tree.geometry);
    copyEmitters(tree.lights, tree.geometry);
    const device_bvh::Arrays loose = upload(queue, tree.geometry);

    const Stopwatch stopwatch;
    tree.arrays = device_bvh::Builder(queue).build(loose, job);
    tree.stats = {.onDevice = true, .seconds = stopwatch.seconds()};
    return tree;
}

}  // namespace

// The rates are round estimates. Near the balance, either choice takes about as long.
bool prefersDeviceTree(const gpu::Adapter& adapter, uint64_t triangles, uint64_t expectedPaths) {
    constexpr double kSecondsSavedPerTriangle = 1e-6;
    constexpr double kSecondsToStart = 0.015;
    constexpr double kSecondsLostPerPath = 5e-10;
    constexpr uint64_t kUsualPaths = uint64_t{1} << 28;  // 1920×1080 at about 128 samples
    if (adapter.isSoftware() || !device_bvh::fits(adapter, triangles)) return false;
    const auto paths = static_cast<double>(expectedPaths > 0 ? expectedPaths : kUsualPaths);
    return kSecondsSavedPerTriangle * static_cast<double>(triangles) >
           kSecondsToStart + kSecondsLostPerPath * paths;
}

SceneTree buildSceneTree(gpu::Queue& queue, const scene::World& world, pack::PlacedGeometry placed,
                         const pack::Options& options) {
    const bool onDevice =
        options.tree == TreeBuilder::Auto
            ? prefersDeviceTree(queue.device().adapter(), placed.top.triangles.size(),
                                options.expectedPaths)
            : options.tree == TreeBuilder::Device;
    return onDevice ? buildOnDevice(queue, world, std::move(placed))
                    : buildOnHost(queue, world, std::move(placed));
}

}  // namespace raypool::render
