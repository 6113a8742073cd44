#include "api/placing/solids.hpp"

#include <glm/geometric.hpp>

#include "core/workers.hpp"
#include "scene/placed.hpp"

namespace raypool::api {
namespace {

void addPieces(Solid& solid, const Group& group, uint32_t node) {
    const Model& model = *group.model;
    const NodeEdit& edit = group.editOf(node);
    for (const uint32_t index : model.instancesOf(node)) {
        const scene::Instance& own = model.world->instances[index];
        const scene::Deformation* deformation = model.deformationOf(own.mesh);
        Piece piece{
            .mesh =
                deformation != nullptr ? model.baked(*deformation) : model.world->meshes[own.mesh],
            .sceneFromMesh = group.worldFromBody(own, edit) * Group::bodyFromObject(own, edit),
            .object = group.idOf(node),
            .node = node,
            .material = group.materialOf(own)};
        const Bounds bounds = scene::boundsOf(piece.mesh);
        if (bounds.empty()) continue;
        for (const glm::dvec3& corner : scene::placedBoxCorners(bounds, {0, piece.sceneFromMesh}))
            piece.box.grow(corner);
        solid.box.grow(piece.box.lo);
        solid.box.grow(piece.box.hi);
        solid.pieces.push_back(std::move(piece));
    }
}

std::shared_ptr<const Solid> solidOfGroup(const scene::Shared<Group>& group) {
    return group.derived([&] {
        Solid solid;
        for (uint32_t node = 0; node < group->model->source->nodeCount; ++node) {
            const NodeEdit& edit = group->editOf(node);
            if (edit.visible && !edit.removed) addPieces(solid, *group, node);
        }
        return std::make_shared<const Solid>(std::move(solid));
    });
}

}  // namespace

std::shared_ptr<const bvh::BinaryBvh> bvhOf(const scene::Shared<scene::Mesh>& mesh) {
    return mesh.derived([&] {
        std::vector<bvh::Item> items;
        items.reserve(mesh->triangles.size());
        for (uint32_t i = 0; i < mesh->triangles.size(); ++i) {
            bvh::Item item{.index = i};
            scene::Corners corners;
            for (int c = 0; c < 3; ++c) {
                corners[c] = mesh->positions[mesh->triangles[i][c]];
                item.bounds.grow(glm::vec3(corners[c]));
            }
            if (cross(corners[1] - corners[0], corners[2] - corners[0]) != glm::dvec3(0.0))
                items.push_back(item);
        }
        if (items.size() >= bvh::kItemsPerTask) startWorkers();
        return std::make_shared<const bvh::BinaryBvh>(
            items.empty() ? bvh::BinaryBvh{}
                          : bvh::buildBinaryBvh(std::move(items), kDeepestPlacingLeaf));
    });
}

Solid solidOf(const Contents& contents, const Address& object) {
    const scene::Shared<Group>& group = contents.groups[object.group];
    if (!object.node) return *solidOfGroup(group);
    Solid solid;
    addPieces(solid, *group, *object.node);
    return solid;
}

std::vector<std::shared_ptr<const Solid>> solidsNear(const Contents& contents,
                                                     const scene::Box& box) {
    SolidCache& cache = *contents.solids;
    std::vector<std::shared_ptr<const Solid>> near;
    const std::scoped_lock lock(cache.mutex);
    cache.entries.resize(contents.groups.size());
    auto entry = cache.entries.begin();
    for (const scene::Shared<Group>& group : contents.groups) {
        if (entry->serial != group.serial()) {
            const auto solid = group->visible ? solidOfGroup(group) : nullptr;
            *entry = {group.serial(), solid ? solid->box : scene::Box{}, solid};
        }
        if (boxesMeet(entry->box, box) && entry->solid) near.push_back(entry->solid);
        ++entry;
    }
    return near;
}

ObjectFilter::ObjectFilter(const Contents& contents, ObjectId id)
    : first_(static_cast<uint32_t>(id)), last_(first_) {
    const Address at = contents.find(id);
    if (!at.node) first_ = contents.groups[at.group]->idOf(0);
}

}  // namespace raypool::api
