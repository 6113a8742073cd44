#include "render/blas_cache.hpp"

#include <algorithm>

#include "core/stopwatch.hpp"
#include "core/tasks.hpp"
#include "core/workers.hpp"

namespace raypool::render {
namespace {

// `largest` is the most triangles of any new BLAS.
bool asksForDevice(const gpu::Adapter& adapter, const pack::Options& options, size_t triangles,
                   size_t largest) {
    // Starting the device's builder takes longer than the host does over so few triangles.
    constexpr size_t kFewestForTheDevice = 4096;
    if (options.tree == TreeBuilder::Auto)
        return prefersDeviceBvh(adapter, triangles, options.expectedPaths);
    return options.tree == TreeBuilder::Device &&
           triangles >= std::min(largest, kFewestForTheDevice);
}

}  // namespace

// The rates are round estimates. Near the balance, either choice takes about as long.
bool prefersDeviceBvh(const gpu::Adapter& adapter, uint64_t triangles, uint64_t expectedPaths) {
    constexpr double kSecondsSavedPerTriangle = 1e-6;
    constexpr double kSecondsToStart = 0.008;
    constexpr double kSecondsLostPerPath = 1e-10;
    constexpr uint64_t kUsualPaths = uint64_t{1} << 28;  // 1920×1080 at about 128 samples
    if (adapter.isSoftware()) return false;
    const auto paths = static_cast<double>(expectedPaths > 0 ? expectedPaths : kUsualPaths);
    return kSecondsSavedPerTriangle * static_cast<double>(triangles) >
           kSecondsToStart + kSecondsLostPerPath * paths;
}

std::vector<BlasCache::Fresh> BlasCache::keepAndAdd(const pack::Layout& layout,
                                                    const pack::Options& options) {
    if (options.tree != std::exchange(asked_, options.tree) && options.tree != TreeBuilder::Auto)
        blases_.clear();
    if (options.forDriver != std::exchange(isForDriver_, options.forDriver)) blases_.clear();
    // What is left in here goes before anything is made, since both may not fit.
    auto earlier = std::exchange(blases_, {});
    std::vector<Fresh> fresh;
    inOrder_.clear();
    for (const pack::BlasSource& source : layout.blases) {
        auto kept = earlier.extract(source);
        const bool isNew = kept.empty();
        auto& entry =
            isNew ? *blases_.try_emplace(source).first : *blases_.insert(std::move(kept)).position;
        inOrder_.push_back(&entry.second);
        if (isNew) fresh.push_back({&entry.first, &entry.second});
    }
    return fresh;
}

void BlasCache::upload(const Fresh& fresh) {
    DeviceSoup& arrays = fresh.blas->arrays;
    arrays.uploadAttributes(heap_, fresh.soup);
    arrays.uploadTriangles(heap_, fresh.soup);
    if (!fresh.nodes.empty()) arrays.uploadNodes(heap_, fresh.nodes);
}

void BlasCache::uploadForDriver(std::vector<Fresh> fresh) {
    for (Fresh& one : fresh) {
        one.blas->driver.slotSizes = slotSizesOf(one.soup, one.source->pieces.size());
        if (one.source->deformable) {
            one.nodes = nodesInOrder(one.soup.triangles.size());
            one.blas->posable =
                std::make_unique<PosableMesh>(heap_, *one.source, one.soup, one.nodes);
        }
        upload(one);
        one.soup = {};
    }
}

bool BlasCache::buildOnDevice(const Fresh& fresh) {
    std::optional<device_bvh::Arrays> built =
        builder_.build({fresh.soup.triangles, fresh.soup.vertices, fresh.blas->extent.bounds,
                        bvh::BuildOptions().triangleCost});
    if (!built) return false;
    buildSeconds_ += built->seconds;
    fresh.blas->isBuiltOnDevice = true;
    fresh.blas->arrays.adopt(std::move(*built));
    fresh.blas->arrays.uploadAttributes(heap_, fresh.soup);
    return true;
}

void BlasCache::startBuilds(std::vector<Fresh> fresh, const pack::Options& options) {
    if (options.forDriver) return uploadForDriver(std::move(fresh));
    const gpu::Adapter& adapter = heap_.queue().device().adapter();
    size_t total = 0;
    size_t largest = 0;
    for (const Fresh& one : fresh) {
        total += one.soup.triangles.size();
        largest = std::max(largest, one.soup.triangles.size());
    }
    std::vector<Fresh> posable;
    for (Fresh& one : fresh) {
        if (one.source->deformable) {
            posable.push_back(std::move(one));
        } else if (asksForDevice(adapter, options, one.soup.triangles.size(), largest) &&
                   buildOnDevice(one)) {
            one.soup = {};
        } else {
            onHost_.push_back(std::move(one));
        }
    }

    const bvh::Effort effort = bvh::effortFor(total, options.expectedPaths, adapter.isSoftware());
    if (!onHost_.empty()) {
        hostSeconds_ = startTask([this, effort] {
            const Stopwatch stopwatch;
            forEachInParallel(onHost_.size(), [&](size_t i) {
                onHost_[i].nodes = pack::buildBvh(onHost_[i].soup, {.effort = effort});
            });
            return stopwatch.seconds();
        });
    }
    for (Fresh& one : posable) {
        // A refit needs whole triangles in the leaves.
        one.nodes = pack::buildBvh(one.soup, {.effort = bvh::Effort::Quick});
        one.blas->posable = std::make_unique<PosableMesh>(heap_, *one.source, one.soup, one.nodes);
        upload(one);
        one.soup = {};
    }
}

bool BlasCache::begin(const pack::Layout& layout, const pack::Options& options) {
    std::vector<Fresh> fresh = keepAndAdd(layout, options);
    const bool hasNew = !fresh.empty();
    forEachInParallel(fresh.size(), [&](size_t i) {
        auto& [source, blas, soup, nodes] = fresh[i];
        // A pose may give any triangle an area, and it finds the bounds.
        if (!source->deformable) blas->extent.centre = pack::centreOf(source->pieces);
        soup = pack::packSoup(source->pieces, blas->extent.centre);
        if (!source->deformable) blas->extent.bounds = pack::dropTrianglesWithoutArea(soup);
    });
    startBuilds(std::move(fresh), options);

    std::vector<Poser::Job> poses;
    for (size_t i = 0; i < inOrder_.size(); ++i) {
        Blas& blas = *inOrder_[i];
        const scene::Deformation* pose = layout.poseOfBlas[i];
        if (!pose || blas.posable->holds(*pose)) continue;
        poses.push_back({blas.posable.get(), &blas.arrays, pose, &blas.extent.bounds});
        blas.driver.hasNewPose = true;
    }
    poser_.pose(poses);
    return hasNew;
}

double BlasCache::finish() {
    builder_.finishFreeing();
    if (hostSeconds_.valid()) buildSeconds_ += hostSeconds_.get();
    for (const Fresh& fresh : std::exchange(onHost_, {})) upload(fresh);
    return std::exchange(buildSeconds_, 0);
}

}  // namespace raypool::render
