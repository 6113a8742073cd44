// Each edit checks all that it can refuse before it takes the contents for writing.
#include <fmt/core.h>

#include <glm/gtc/matrix_inverse.hpp>

#include "api/scene/options.hpp"
#include "api/scene/parts.hpp"
#include "api/scene/shaping.hpp"
#include "api/scene_data.hpp"
#include "import/messages.hpp"

namespace raypool {
namespace {

// Copies the tables if another scene shares them, and forgets all that was derived from them.
api::Contents& writableContents(std::shared_ptr<Scene::Data>& data) {
    if (!scene::isSoleOwner(data)) data = std::make_shared<Scene::Data>(*data);
    return data->contents.edit();
}

api::Group checkedGroup(const std::shared_ptr<const api::Model>& model,
                        const ObjectOptions& options, const api::Contents& contents) {
    api::Group group{.model = api::shapedBy(contents, model),
                     .asAdded = model,
                     .worldFromModel = contents.toScene(api::matrixOf(options.transform)),
                     .name = options.name,
                     .category = options.category};
    api::checkAsArgument([&] { group.validate(); });
    contents.requireRoom(1 + (options.parts ? model->source->nodeCount : 0),
                         1 + model->world->materials.size(), model->source->instanceCount);
    return group;
}

void replaceGroup(std::shared_ptr<Scene::Data>& data, size_t index, api::Group group) {
    api::checkAsArgument([&] { group.validate(); });
    writableContents(data).groups[index] = std::move(group);
}

void changeEachNode(std::shared_ptr<Scene::Data>& data, size_t index,
                    std::span<const uint32_t> nodes, const NodeChange& change) {
    api::NodeEdit moved;
    if (change.transform) moved.fileFromNode = api::matrixOf(*change.transform);
    if (change.worldTransform) {
        const api::Group& group = *data->contents->groups[index];
        const glm::dmat4 worldFromFile =
            data->contents->worldFromScene() * group.worldFromModel * group.model->modelFromFile();
        if (glm::determinant(worldFromFile) == 0)
            throw Error(ErrorCode::InvalidArgument, "the node's object is scaled to nothing");
        moved.fileFromNode =
            glm::affineInverse(worldFromFile) * api::matrixOf(*change.worldTransform);
    }
    if (moved.fileFromNode) {
        api::checkAsArgument([&] {
            for (const uint32_t node : nodes)
                data->contents->groups[index]->validateNode(node, moved);
        });
    }
    api::Group& group = writableContents(data).groups[index].edit();
    for (const uint32_t node : nodes) {
        api::NodeEdit& edit = group.edits[node];
        if (moved.fileFromNode) edit.fileFromNode = moved.fileFromNode;
        edit.visible = change.visible.value_or(edit.visible);
    }
}

void coverObject(api::Contents& contents, const api::Address& at, uint32_t material) {
    api::Group& group = contents.groups[at.group].edit();
    if (at.node) return contents.assignMaterial(group.edits[*at.node].material, material);
    uint32_t kept = 0;  // it may be one of those that are taken off
    contents.assignMaterial(kept, material);
    contents.uncover(group);
    group.material = kept;
}

void putLight(std::shared_ptr<Scene::Data>& data, LightInfo entry) {
    api::checkLight(entry.light);
    entry.light = data->contents->toScene(entry.light);
    if (entry.light.type == LightType::Area && entry.label == 0) data->contents->requireRoom(1, 0);
    writableContents(data).putLight(std::move(entry));
}

MaterialId coverWithNew(std::shared_ptr<Scene::Data>& data, const api::Address& at,
                        const Material& material) {
    api::MaterialSlot slot = api::MaterialSlot::of(material);
    data->contents->requireRoom(0, 1);
    api::Contents& contents = writableContents(data);
    const uint32_t id = contents.addMaterial(std::move(slot));
    coverObject(contents, at, id);
    return MaterialId{id};
}

}  // namespace

ObjectId Scene::add(const Asset& asset, const ObjectOptions& options) {
    const api::Group& file = *asset.data().alone.data().contents->groups.front();
    api::Group group = checkedGroup(file.model, options, *data_->contents);
    return ObjectId{writableContents(data_).add(std::move(group), /*isFile=*/false, options.parts)};
}

ObjectId Scene::add(const Mesh& mesh, const Material& material, const ObjectOptions& options) {
    api::MaterialSlot own = api::MaterialSlot::of(material);
    api::Group group = checkedGroup(mesh.data().model, options, *data_->contents);
    api::Contents& contents = writableContents(data_);
    contents.assignMaterial(group.material, contents.addMaterial(std::move(own)));
    return ObjectId{contents.add(std::move(group), /*isFile=*/false, /*nodesHaveIds=*/false)};
}

ObjectId Scene::add(const Mesh& mesh, MaterialId material, const ObjectOptions& options) {
    data_->contents->find(material);
    api::Group group = checkedGroup(mesh.data().model, options, *data_->contents);
    api::Contents& contents = writableContents(data_);
    contents.assignMaterial(group.material, static_cast<uint32_t>(material));
    return ObjectId{contents.add(std::move(group), /*isFile=*/false, /*nodesHaveIds=*/false)};
}

void Scene::setTransform(ObjectId object, const Transform& transform) {
    const api::Address at = data_->contents->find(object);
    if (at.node) return changeEachNode(data_, at.group, {&*at.node, 1}, {.transform = transform});
    api::Group group = *data_->contents->groups[at.group];
    group.worldFromModel = data_->contents->toScene(api::matrixOf(transform));
    replaceGroup(data_, at.group, std::move(group));
}

void Scene::setWorldTransform(ObjectId object, const Transform& transform) {
    const api::Address at = data_->contents->find(object);
    if (at.node) return changeNode(object, *at.node, {.worldTransform = transform});
    setTransform(object, transform);
}

void Scene::rename(ObjectId object, const std::string& name, const std::string& category) {
    const api::Address at = data_->contents->find(object);
    if (at.node) throw Error(ErrorCode::InvalidArgument, "a node has the name that its file gives");
    api::Group& group = writableContents(data_).groups[at.group].edit();
    group.name = name;
    group.category = category;
}

void Scene::setVisible(ObjectId object, bool visible) {
    const api::Address at = data_->contents->find(object);
    if (at.node) return changeEachNode(data_, at.group, {&*at.node, 1}, {.visible = visible});
    writableContents(data_).groups[at.group].edit().visible = visible;
}

void Scene::setPose(ObjectId object, const Pose& pose) {
    const size_t index = data_->contents->find(object).group;
    api::Group group = *data_->contents->groups[index];
    api::poseGroup(*data_->contents, group, pose);
    writableContents(data_).groups[index] = std::move(group);
}

void Scene::changeNodes(ObjectId object, std::string_view name, const NodeChange& change) {
    const size_t index = data_->contents->find(object).group;
    const std::shared_ptr<const api::Source> source = data_->contents->groups[index]->model->source;
    const std::span<const uint32_t> nodes = source->nodesNamed(name);
    if (nodes.empty()) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("object {} has no node {} with triangles",
                                static_cast<uint32_t>(object), importer::inQuotes(name)));
    }
    changeEachNode(data_, index, nodes, change);
}

void Scene::changeNode(ObjectId object, uint32_t index, const NodeChange& change) {
    changeEachNode(data_, data_->contents->find(object, index).group, {&index, 1}, change);
}

MaterialId Scene::setMaterial(ObjectId object, const Material& material) {
    return coverWithNew(data_, data_->contents->find(object), material);
}

MaterialId Scene::setMaterial(ObjectId object, uint32_t node, const Material& material) {
    return coverWithNew(data_, data_->contents->find(object, node), material);
}

void Scene::setMaterial(ObjectId object, uint32_t node, MaterialId material) {
    const api::Address at = data_->contents->find(object, node);
    data_->contents->find(material);
    coverObject(writableContents(data_), at, static_cast<uint32_t>(material));
}

void Scene::setMaterial(ObjectId object, MaterialId material) {
    const api::Address at = data_->contents->find(object);
    data_->contents->find(material);
    coverObject(writableContents(data_), at, static_cast<uint32_t>(material));
}

void Scene::remove(ObjectId object) {
    const api::Address at = data_->contents->find(object);
    api::Contents& contents = writableContents(data_);
    if (!at.node) return contents.removeGroup(at.group);
    api::NodeEdit& edit = contents.groups[at.group].edit().edits[*at.node];
    contents.assignMaterial(edit.material, 0);
    edit.removed = true;
}

void Scene::changeMaterial(MaterialId id, const Material& material) {
    api::MaterialSlot changed = data_->contents->find(id);
    changed.change(material);
    writableContents(data_).materials.edit().at(static_cast<uint32_t>(id)) = changed;
}

LightId Scene::add(const Light& light) {
    const LightId id{data_->contents->lastLight + 1};
    if (id == LightId{})
        throw Error(ErrorCode::InvalidArgument, "the scene has used all its light ids");
    putLight(data_, {id, light});
    return id;
}

void Scene::changeLight(LightId id, const Light& light) {
    putLight(data_, {id, light, data_->contents->find(id).label});
}

void Scene::remove(LightId id) {
    data_->contents->find(id);
    writableContents(data_).lights.edit().erase(static_cast<uint32_t>(id));
}

}  // namespace raypool
