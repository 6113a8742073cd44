// What a scene tells of its objects, materials and lights.
#include <algorithm>
#include <set>

#include "api/scene/compose.hpp"
#include "api/scene/parts.hpp"
#include "api/scene_data.hpp"

namespace raypool {
namespace {

NodeInfo nodeInfoOf(const api::Contents& contents, const api::Group& group, uint32_t node) {
    const api::Model& model = *group.model;
    const std::span<const uint32_t> instances = model.instancesOf(node);
    std::set<MaterialId> materials;
    for (const uint32_t index : instances)
        materials.insert(MaterialId{group.materialOf(model.world->instances[index])});
    const glm::dmat4 fileFromNode = group.fileFromNode(node);
    return {
        .index = node,
        .name = std::string(model.source->nameOf(node)),
        .object = ObjectId{group.idOf(node)},
        .transform = api::publicTransform(fileFromNode),
        .worldTransform = api::publicTransform(contents.worldFromScene() * group.worldFromModel *
                                               model.modelFromFile() * fileFromNode),
        .visible = group.editOf(node).visible && !instances.empty(),
        .materials = {materials.begin(), materials.end()}};
}

// What a group and its nodes have in common.
ObjectInfo describeModel(const api::Group& group) {
    const api::Model& own = *group.asAdded;
    return {.category = group.category,
            .pose = Pose{own.options.animation, own.options.atSeconds},
            .file = own.source->path,
            .model = own.source->atRest.serial()};
}

ObjectInfo describeWhole(const api::Contents& contents, const api::Group& group) {
    std::set<MaterialId> materials;
    for (const scene::Instance& own : group.model->world->instances) {
        if (!group.editOf(own.object).removed) materials.insert(MaterialId{group.materialOf(own)});
    }
    ObjectInfo info = describeModel(group);
    info.id = ObjectId{group.id};
    info.name = group.name;
    info.worldTransform = api::publicTransform(contents.worldFromScene() * group.worldFromModel);
    info.transform = info.worldTransform;
    info.visible = group.visible;
    info.materials = {materials.begin(), materials.end()};
    return info;
}

ObjectInfo describeNode(const api::Contents& contents, const api::Group& group, uint32_t index) {
    NodeInfo node = nodeInfoOf(contents, group, index);
    ObjectInfo info = describeModel(group);
    info.id = node.object;
    info.name = std::move(node.name);
    info.transform = node.transform;
    info.worldTransform = node.worldTransform;
    info.visible = node.visible;
    info.materials = std::move(node.materials);
    if (group.id != 0) info.whole = ObjectId{group.id};
    info.node = index;
    return info;
}

// By rising ids.
void forEachObject(const api::Contents& contents, const auto& visitNode, const auto& visitWhole) {
    for (const scene::Shared<api::Group>& group : contents.groups) {
        const uint32_t nodes = group->firstNode != 0 ? group->model->source->nodeCount : 0;
        for (uint32_t node = 0; node < nodes; ++node) {
            if (!group->editOf(node).removed) visitNode(*group, node);
        }
        if (group->id != 0) visitWhole(*group);
    }
}

}  // namespace

ObjectInfo Scene::object(ObjectId object) const {
    const api::Address at = data_->contents->find(object);
    const api::Group& group = *data_->contents->groups[at.group];
    return at.node ? describeNode(*data_->contents, group, *at.node)
                   : describeWhole(*data_->contents, group);
}

std::vector<ObjectInfo> Scene::objects() const {
    std::vector<ObjectInfo> all;
    forEachObject(
        *data_->contents,
        [&](const api::Group& group, uint32_t node) {
            all.push_back(describeNode(*data_->contents, group, node));
        },
        [&](const api::Group& group) { all.push_back(describeWhole(*data_->contents, group)); });
    return all;
}

std::vector<ObjectId> Scene::findObjects(std::string_view name) const {
    std::vector<ObjectId> found;
    forEachObject(
        *data_->contents,
        [&](const api::Group& group, uint32_t node) {
            if (group.model->source->nameOf(node) == name)
                found.push_back(ObjectId{group.firstNode + node});
        },
        [&](const api::Group& group) {
            if (group.name == name) found.push_back(ObjectId{group.id});
        });
    return found;
}

std::vector<NodeInfo> Scene::nodes(ObjectId object) const {
    const api::Contents& contents = *data_->contents;
    const api::Group& group = *contents.groups[contents.find(object).group];
    std::vector<NodeInfo> all;
    for (uint32_t node = 0; node < group.model->source->nodeCount; ++node) {
        if (!group.editOf(node).removed) all.push_back(nodeInfoOf(contents, group, node));
    }
    return all;
}

NodeInfo Scene::node(ObjectId object, uint32_t index) const {
    const api::Contents& contents = *data_->contents;
    return nodeInfoOf(contents, *contents.groups[contents.find(object, index).group], index);
}

Material Scene::material(MaterialId id) const {
    return api::publicMaterial(data_->contents->find(id));
}

std::vector<MaterialInfo> Scene::materials() const {
    const api::Composition& composition = data_->composition();
    std::vector<MaterialInfo> all;
    for (uint32_t i = 0; i < composition.materialIds.size(); ++i) {
        const uint32_t id = composition.materialIds[i];
        if (id != 0) all.push_back({MaterialId{id}, composition.world.materials[i].name, i + 1});
    }
    return all;
}

std::vector<MaterialId> Scene::findMaterials(std::string_view name) const {
    std::vector<MaterialId> found;
    for (const auto& [id, slot] : *data_->contents->materials) {
        if (slot.material().name == name) found.push_back(MaterialId{id});
    }
    return found;
}

Light Scene::light(LightId id) const {
    return data_->contents->toWorld(data_->contents->find(id).light);
}

std::vector<LightInfo> Scene::lights() const {
    std::vector<LightInfo> all;
    for (const auto& [id, entry] : *data_->contents->lights)
        all.push_back({entry.id, data_->contents->toWorld(entry.light), entry.label});
    return all;
}

std::vector<LightId> Scene::findLights(std::string_view name) const {
    std::vector<LightId> found;
    for (const auto& [id, entry] : *data_->contents->lights) {
        if (entry.light.name == name) found.push_back(entry.id);
    }
    return found;
}

}  // namespace raypool
