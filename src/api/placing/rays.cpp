// Casting rays at a scene.
#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <mutex>

#include "api/placing/crossings.hpp"
#include "api/scene_data.hpp"
#include "core/workers.hpp"
#include "raypool/placing.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace api {
namespace {

constexpr double kEverywhere = std::numeric_limits<double>::infinity();

// All of a scene's pieces. A mesh gets its BVH only when a ray comes near it.
class RayScene {
public:
    RayScene(const Contents& contents, bool withBvh)
        : solids_(solidsNear(contents, {glm::dvec3(-kEverywhere), glm::dvec3(kEverywhere)})) {
        for (const auto& solid : solids_) {
            for (const Piece& piece : solid->pieces) pieces_.push_back(&piece);
        }
        targets_ = std::vector<LazyTarget>(pieces_.size());
        if (!withBvh || pieces_.empty()) return;
        std::vector<bvh::Item> items;
        for (uint32_t i = 0; i < pieces_.size(); ++i) {
            const scene::Box& box = pieces_[i]->box;
            const glm::dvec3 rounding = 1e-6 * max(abs(box.lo), abs(box.hi));
            items.push_back({{box.lo - rounding, box.hi + rounding}, i});
        }
        if (items.size() >= bvh::kItemsPerTask) startWorkers();
        bvh_ = bvh::buildBinaryBvh(std::move(items), kDeepestPlacingLeaf);
    }

    // Calls `visit(piece, target)` for those that the ray may meet before `reach`.
    void forEachNear(const Line& ray, const double& reach, const auto& visit) const {
        const BoxProbe probe(ray);
        const auto enter = [&](uint32_t i) { visit(*pieces_[i], targetOf(i)); };
        if (bvh_) return probe.walk(*bvh_, reach, enter);
        for (uint32_t i = 0; i < pieces_.size(); ++i) {
            const scene::Box& box = pieces_[i]->box;
            const glm::dvec3 rounding = 1e-12 * max(abs(box.lo), abs(box.hi));
            if (!std::isinf(probe.entry(box.lo - rounding, box.hi + rounding, reach))) enter(i);
        }
    }

private:
    struct LazyTarget {
        std::once_flag once;
        std::optional<RayTarget> target;
    };

    // Isolated, since a thread that waits for the build's tasks would otherwise take up other rays,
    // and come back to this very flag.
    const RayTarget& targetOf(uint32_t piece) const {
        LazyTarget& lazy = targets_[piece];
        std::call_once(lazy.once, [&] {
            tbb::this_task_arena::isolate([&] { lazy.target.emplace(*pieces_[piece]); });
        });
        return *lazy.target;
    }

    std::vector<std::shared_ptr<const Solid>> solids_;
    std::vector<const Piece*> pieces_;
    mutable std::vector<LazyTarget> targets_;
    std::optional<bvh::BinaryBvh> bvh_;
};

class RayCaster {
public:
    RayCaster(const Scene::Data& data, size_t rayCount, const RayOptions& options)
        : contents_(*data.contents),
          sceneFromWorld_(glm::affineInverse(contents_.worldFromScene())),
          asCamera_(options.asCamera) {
        for (const ObjectId id : options.ignored) ignored_.emplace_back(contents_, id);
        constexpr size_t kRaysThatRepayABvh = 32;
        const bool withBvh = rayCount >= kRaysThatRepayABvh;
        scene_ = data.contents.derived(
            withBvh, [&] { return std::make_shared<const RayScene>(contents_, withBvh); });
    }

    std::optional<SceneHit> cast(const SceneRay& given) const {
        const glm::dvec3 origin = scene::fromVector3(given.origin);
        const glm::dvec3 direction = normalize(scene::fromVector3(given.direction));
        const Line ray{sceneFromWorld_ * glm::dvec4(origin, 1.0),
                       sceneFromWorld_ * glm::dvec4(direction, 0.0)};
        double reach = given.maxDistance;
        std::optional<SceneHit> nearest;
        scene_->forEachNear(ray, reach, [&](const Piece& piece, const RayTarget& target) {
            if (std::ranges::any_of(ignored_,
                                    [&](const ObjectFilter& one) { return one.has(piece); }))
                return;
            const bool hasBack = !asCamera_ || contents_.options.clayAlbedo ||
                                 contents_.materials->at(piece.material).material().doubleSided;
            target.forEachCrossing(ray, reach, [&](const Crossing& crossing) {
                if (crossing.isBack && !hasBack) return;
                reach = crossing.distance;
                const glm::dvec3 front = target.normalInScene(crossing);
                nearest = {reach,
                           scene::toVector3(origin + reach * direction),
                           scene::toVector3(crossing.isBack ? 0.0 - front : front),
                           ObjectId{piece.object},
                           piece.node,
                           MaterialId{piece.material},
                           crossing.isBack};
            });
        });
        return nearest;
    }

private:
    const Contents& contents_;
    glm::dmat4 sceneFromWorld_;
    bool asCamera_;
    std::vector<ObjectFilter> ignored_;
    std::shared_ptr<const RayScene> scene_;
};

void checkRay(const SceneRay& ray, size_t index) {
    if (std::isfinite(length(scene::fromVector3(ray.origin))) &&
        std::isnormal(length(scene::fromVector3(ray.direction))) && ray.maxDistance >= 0) {
        return;
    }
    throw Error(
        ErrorCode::InvalidArgument,
        fmt::format("ray {} needs a finite origin, a finite direction that is not zero, and "
                    "a greatest distance of 0 or more",
                    index));
}

}  // namespace
}  // namespace api

std::vector<std::optional<SceneHit>> castRays(const Scene& scene, std::span<const SceneRay> rays,
                                              const RayOptions& options) {
    for (size_t i = 0; i < rays.size(); ++i) api::checkRay(rays[i], i);
    const api::RayCaster caster(scene.data(), rays.size(), options);
    std::vector<std::optional<SceneHit>> hits(rays.size());
    constexpr size_t kRaysPerTask = 1024;
    const auto castTask = [&](size_t task) {
        for (size_t i = task * kRaysPerTask; i < std::min((task + 1) * kRaysPerTask, rays.size());
             ++i)
            hits[i] = caster.cast(rays[i]);
    };
    forEachInParallel((rays.size() + kRaysPerTask - 1) / kRaysPerTask, castTask);
    return hits;
}

}  // namespace raypool
