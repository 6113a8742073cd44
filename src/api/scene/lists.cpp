// What a scene tells of its objects, materials and lights.
#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>
#include <set>

#include "api/scene/compose.hpp"
#include "api/scene/parts.hpp"
#include "api/scene_data.hpp"

namespace raypool {
namespace {

std::string_view nameOfNode(const api::Group& group, uint32_t node) {
    const std::vector<importer::NamedObjects>& runs = group.model->source->file.objects;
    const auto after = std::ranges::upper_bound(runs, node, {}, &importer::NamedObjects::first);
    return after == runs.begin() ? std::string_view() : std::prev(after)->name;
}

ObjectInfo describeWhole(const api::Group& group) {
    const api::Model& model = *group.model;
    std::set<MaterialId> materials;
    for (const scene::Instance& own : model.world->instances) {
        if (!group.editOf(own.object).removed) materials.insert(MaterialId{group.materialOf(own)});
    }
    const Transform transform = api::publicTransform(group.worldFromModel);
    return {.id = ObjectId{group.id},
            .name = group.name,
            .category = group.category,
            .transform = transform,
            .worldTransform = transform,
            .visible = group.visible,
            .materials = {materials.begin(), materials.end()},
            .pose = {model.options.animation, model.options.atSeconds}};
}

ObjectInfo describeNode(const api::Group& group, uint32_t node) {
    const api::Model& model = *group.model;
    const api::NodeEdit& edit = group.editOf(node);
    const std::span<const uint32_t> instances = model.instancesOf(node);
    std::set<MaterialId> materials;
    glm::dmat4 fileFromNode(1.0);
    for (const uint32_t index : instances) {
        const scene::Instance& own = model.world->instances[index];
        materials.insert(MaterialId{group.materialOf(own)});
        fileFromNode = glm::affineInverse(model.modelFromFile()) * own.worldFromObject;
    }
    fileFromNode = edit.fileFromNode.value_or(fileFromNode);
    return {.id = ObjectId{group.firstNode + node},
            .name = std::string(nameOfNode(group, node)),
            .category = group.category,
            .transform = api::publicTransform(fileFromNode),
            .worldTransform =
                api::publicTransform(group.worldFromModel * model.modelFromFile() * fileFromNode),
            .visible = edit.visible && !instances.empty(),
            .materials = {materials.begin(), materials.end()},
            .whole = group.id != 0 ? std::optional(ObjectId{group.id}) : std::nullopt,
            .pose = {model.options.animation, model.options.atSeconds}};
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
    return at.node ? describeNode(group, *at.node) : describeWhole(group);
}

std::vector<ObjectInfo> Scene::objects() const {
    std::vector<ObjectInfo> all;
    forEachObject(
        *data_->contents,
        [&](const api::Group& group, uint32_t node) { all.push_back(describeNode(group, node)); },
        [&](const api::Group& group) { all.push_back(describeWhole(group)); });
    return all;
}

std::vector<ObjectId> Scene::findObjects(std::string_view name) const {
    std::vector<ObjectId> found;
    forEachObject(
        *data_->contents,
        [&](const api::Group& group, uint32_t node) {
            if (nameOfNode(group, node) == name) found.push_back(ObjectId{group.firstNode + node});
        },
        [&](const api::Group& group) {
            if (group.name == name) found.push_back(ObjectId{group.id});
        });
    return found;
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
    return data_->contents->find(id).light;
}

std::vector<LightInfo> Scene::lights() const {
    std::vector<LightInfo> all;
    for (const auto& [id, entry] : *data_->contents->lights) all.push_back(entry);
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
