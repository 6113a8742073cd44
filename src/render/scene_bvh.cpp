#include "render/scene_bvh.hpp"

#include "core/stopwatch.hpp"
#include "core/tasks.hpp"

namespace raypool::render {
namespace {

device_bvh::Arrays upload(gpu::Queue& queue, const pack::Geometry& geometry) {
    return {queue.upload(geometry.nodes, "the scene's BVH"),
            queue.upload(geometry.triangles, "the scene's triangles"),
            queue.upload(geometry.vertices, "the scene's vertex indices")};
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
void copyEmitters(pack::Lights& lights, pack::Soup& top, uint32_t first) {
    for (uint32_t& source : lights.sources) {
        if (source >= interop::kSourceIsPunctual) continue;
        top.triangles.push_back(top.triangles[source]);
        top.vertices.push_back(top.vertices[source]);
        source = first + static_cast<uint32_t>(top.triangles.size() - 1);
    }
}

}  // namespace

// The rates are round estimates. Near the balance, either choice takes about as long.
bool prefersDeviceBvh(const gpu::Adapter& adapter, uint64_t triangles, uint64_t expectedPaths) {
    constexpr double kSecondsSavedPerTriangle = 1e-6;
    constexpr double kSecondsToStart = 0.015;
    constexpr double kSecondsLostPerPath = 5e-10;
    constexpr uint64_t kUsualPaths = uint64_t{1} << 28;  // 1920×1080 at about 128 samples
    if (adapter.isSoftware() || !device_bvh::fits(adapter, triangles)) return false;
    const auto paths = static_cast<double>(expectedPaths > 0 ? expectedPaths : kUsualPaths);
    return kSecondsSavedPerTriangle * static_cast<double>(triangles) >
           kSecondsToStart + kSecondsLostPerPath * paths;
}

BvhBuild::BvhBuild(gpu::Queue& queue, device_bvh::Builder& builder, const scene::World& world,
                   pack::PlacedGeometry placed, const pack::Options& options)
    : queue_(queue), world_(world), placed_(std::move(placed)) {
    bvh_.stats.onDevice =
        options.tree == TreeBuilder::Auto
            ? prefersDeviceBvh(queue.device().adapter(), placed_.top.triangles.size(),
                               options.expectedPaths)
            : options.tree == TreeBuilder::Device;
    if (!bvh_.stats.onDevice) {
        hostBvh_ = startTask([this] {
            const Stopwatch stopwatch;
            bvh::WideBvh tree = pack::buildBvh(placed_.top);
            bvh_.stats.seconds = stopwatch.seconds();
            return tree;
        });
    }
    lights_ = pack::packLights(world, placed_);
    if (bvh_.stats.onDevice) buildOnDevice(builder);
}

void BvhBuild::buildOnDevice(device_bvh::Builder& builder) {
    auto& [geometry, top] = placed_;
    const auto first = static_cast<uint32_t>(geometry.triangles.size());
    const device_bvh::Job job{first, static_cast<uint32_t>(top.triangles.size()), top.bounds,
                              top.triangleCost};
    pack::markEmitters(lights_, top);
    copyEmitters(lights_, top, first);
    append(geometry.triangles, std::move(top.triangles));
    append(geometry.vertices, std::move(top.vertices));
    const device_bvh::Arrays loose = upload(queue_, geometry);

    const Stopwatch stopwatch;
    bvh_.arrays = builder.build(loose, job);
    bvh_.stats.seconds = stopwatch.seconds();
}

void BvhBuild::uploadHostBvh() {
    const bvh::WideBvh tree = hostBvh_.get();
    const Stopwatch stopwatch;
    pack::markEmitters(lights_, placed_.top);
    const pack::Geometry geometry = pack::withTopBvh(std::move(placed_), tree);
    bvh_.stats.seconds += stopwatch.seconds();
    pack::followEmitters(world_, geometry, lights_);
    bvh_.arrays = upload(queue_, geometry);
}

SceneBvh BvhBuild::finish() && {
    if (hostBvh_.valid()) uploadHostBvh();
    bvh_.stats.bytes = bvh_.arrays.nodes.bytes() + bvh_.arrays.triangles.bytes();
    if (!lights_.sources.empty())
        bvh_.lightSources = queue_.upload(lights_.sources, "the scene's light tree");
    return std::move(bvh_);
}

}  // namespace raypool::render
