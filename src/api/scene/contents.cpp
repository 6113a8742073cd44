#include "api/scene/contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>

#include "api/scene/parts.hpp"
#include "core/limits.hpp"
#include "raypool/error.hpp"
#include "scene/validate.hpp"

namespace raypool::api {
namespace {

template <typename Id>
[[noreturn]] void refuseId(std::string_view kind, Id id, uint32_t last) {
    const auto number = static_cast<uint32_t>(id);
    throw Error(ErrorCode::InvalidArgument,
                number == 0 || number > last
                    ? fmt::format("the scene has no {} {}", kind, number)
                    : fmt::format("{} {} was removed from the scene", kind, number));
}

void validateInstanceOf(const Group& group, const scene::Instance& own, const NodeEdit& edit) {
    const Model& model = *group.model;
    const glm::dmat4 worldFromObject =
        group.worldFromBody(own, edit) * Group::bodyFromObject(own, edit);
    scene::Shared<scene::Mesh> mesh = model.world->meshes[own.mesh];
    if (const scene::Deformation* deformation = model.deformationOf(own.mesh)) {
        const scene::Box reach = model.reachOf(*deformation);
        if (scene::isWithinReach(reach, worldFromObject)) {
            return scene::validatePlace(*mesh, reach, worldFromObject);
        }
        mesh = model.baked(*deformation);
        scene::validateMesh(*mesh);
    }
    const Bounds box = scene::boundsOf(mesh);
    scene::validatePlace(*mesh, {box.lo, box.hi}, worldFromObject);
}

}  // namespace

const NodeEdit& Group::editOf(uint32_t node) const {
    static constexpr NodeEdit kUnedited;
    const auto found = edits.find(node);
    return found != edits.end() ? found->second : kUnedited;
}

uint32_t Group::materialOf(const scene::Instance& own) const {
    if (const uint32_t ofNode = editOf(own.object).material) return ofNode;
    return material != 0 ? material : firstMaterial + own.material;
}

glm::dmat4 Group::worldFromBody(const scene::Instance& own, const NodeEdit& edit) const {
    if (edit.fileFromNode) return worldFromModel * model->modelFromFile() * *edit.fileFromNode;
    if (own.body == scene::kNoBody) return worldFromModel;
    return worldFromModel * model->world->bodies[own.body];
}

glm::dmat4 Group::bodyFromObject(const scene::Instance& own, const NodeEdit& edit) {
    if (edit.fileFromNode) return glm::dmat4(1.0);
    return own.body == scene::kNoBody ? own.worldFromObject : own.bodyFromObject;
}

glm::dmat4 Group::fileFromNode(uint32_t node) const {
    if (const auto& moved = editOf(node).fileFromNode) return *moved;
    const std::span<const uint32_t> instances = model->instancesOf(node);
    if (instances.empty()) return glm::dmat4(1.0);
    return glm::affineInverse(model->modelFromFile()) *
           model->world->instances[instances.back()].worldFromObject;
}

void Group::validate() const {
    for (const scene::Instance& own : model->world->instances) {
        if (const NodeEdit& edit = editOf(own.object); !edit.removed)
            validateInstanceOf(*this, own, edit);
    }
    scene::World lit;
    for (const scene::PunctualLight& light : model->world->lights) {
        lit.lights.push_back(scene::movedLight(light, worldFromModel));
    }
    scene::validateCamerasAndLights(lit);
}

void Group::validateNode(uint32_t node, const NodeEdit& edit) const {
    for (const uint32_t index : model->instancesOf(node)) {
        validateInstanceOf(*this, model->world->instances[index], edit);
    }
}

MaterialSlot MaterialSlot::of(const Material& material) {
    static const scene::Shared<scene::World> plain = worldOfMaterial({});
    MaterialSlot slot{plain};
    slot.change(material);
    return slot;
}

void MaterialSlot::change(const Material& wanted) {
    MaterialPatch changes = patch ? *patch : MaterialPatch{};
    changes.update(publicMaterial({base, index}), publicMaterial(*this), wanted);
    setPatch(std::move(changes));
}

void MaterialSlot::setPatch(MaterialPatch changes) {
    if (changes.inputs == 0) {
        patch.reset();
        from = base;
        return;
    }
    from = worldOfMaterial(changes.appliedTo(publicMaterial({base, index})));
    patch = std::make_shared<const MaterialPatch>(std::move(changes));
}

void MaterialSlot::rebase(const scene::Shared<scene::World>& world) {
    from = base = world;
    if (patch) setPatch(*patch);
}

bool Contents::isComposed() const {
    return file() == nullptr || groups.size() > 1 || !lights->empty() || !cameras.empty() ||
           savedFit;
}

const Model* Contents::file() const {
    return !groups.empty() && groups.front()->id == 0 ? groups.front()->model.get() : nullptr;
}

Address Contents::find(ObjectId id) const {
    const auto number = static_cast<uint32_t>(id);
    const auto found = std::ranges::lower_bound(groups, number, {},
                                                [](const auto& group) { return group->lastId(); });
    if (number != 0 && found != groups.end()) {
        const Group& group = **found;
        const auto index = static_cast<size_t>(found - groups.begin());
        if (number == group.id) return {index};
        const uint32_t node = number - group.firstNode;
        if (group.firstNode != 0 && number >= group.firstNode && !group.editOf(node).removed) {
            return {index, node};
        }
    }
    const auto labels = [&](const auto& entry) { return entry.second.label == number; };
    if (number != 0 &&
        (std::ranges::count(areaLightIds, number) > 0 || std::ranges::any_of(*lights, labels))) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("{} is the label of an area light, not an object", number));
    }
    refuseId("object", id, lastObject);
}

Address Contents::find(ObjectId id, uint32_t node) const {
    const size_t index = find(id).group;
    if (node >= groups[index]->model->source->nodeCount || groups[index]->editOf(node).removed) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("object {} has no node {}", static_cast<uint32_t>(id), node));
    }
    return {index, node};
}

const MaterialSlot& Contents::find(MaterialId id) const {
    const auto found = materials->find(static_cast<uint32_t>(id));
    if (found == materials->end()) refuseId("material", id, lastMaterial);
    return found->second;
}

const LightInfo& Contents::find(LightId id) const {
    const auto found = lights->find(static_cast<uint32_t>(id));
    if (found == lights->end()) refuseId("light", id, lastLight);
    return found->second;
}

void Contents::requireRoom(uint64_t objectIds, uint64_t materialIds, uint64_t instances) const {
    const auto require = [](uint64_t wanted, uint64_t limit, std::string_view what) {
        if (wanted <= limit) return;
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("that takes the scene past the limit of {} {}", limit, what));
    };
    constexpr uint32_t kExactInAFloat = 1 << 24;  // which is what the `id` AOV holds
    require(lastObject + objectIds, kExactInAFloat, "object ids, with the removed ones");
    require(lastMaterial + materialIds, UINT32_MAX, "material ids, with the removed ones");
    require(instanceCount + instances, limits::kInstances, "instances");
}

uint32_t Contents::add(Group group, bool isFile, bool nodesHaveIds) {
    const Model& model = *group.model;
    if (nodesHaveIds) {
        group.firstNode = lastObject + 1;
        lastObject += model.source->nodeCount;
    }
    if (!isFile) group.id = ++lastObject;
    instanceCount += model.source->instanceCount;
    if (!model.world->materials.empty()) {
        if (!group.materialSet) group.materialSet = model.source;
        AssetUse& use = assets.edit()[group.materialSet.get()];
        if (use.groups++ == 0) {
            use.firstMaterial = lastMaterial + 1;
            for (uint32_t i = 0; i < model.world->materials.size(); ++i) {
                uint32_t holder = 0;
                assignMaterial(holder, addMaterial({model.world, i}));
            }
        }
        group.firstMaterial = use.firstMaterial;
    }
    groups.emplace_back(std::move(group));
    return lastObject;
}

void Contents::removeGroup(size_t index) {
    Group& group = groups[index].edit();
    uncover(group);
    if (group.firstMaterial != 0 && --assets.edit()[group.materialSet.get()].groups == 0) {
        assets.edit().erase(group.materialSet.get());
        for (uint32_t i = 0; i < group.model->world->materials.size(); ++i) {
            uint32_t holder = group.firstMaterial + i;
            assignMaterial(holder, 0);
        }
    }
    instanceCount -= group.model->source->instanceCount;
    groups.erase(groups.begin() + static_cast<ptrdiff_t>(index));
}

void Contents::putLight(LightInfo entry) {
    const bool isArea = entry.light.type == LightType::Area;
    if (!isArea) entry.label = 0;
    if (isArea && entry.label == 0) entry.label = ++lastObject;
    const auto id = static_cast<uint32_t>(entry.id);
    lastLight = std::max(lastLight, id);
    lights.edit()[id] = std::move(entry);
}

uint32_t Contents::addMaterial(MaterialSlot slot) {
    materials.edit().emplace(lastMaterial + 1, std::move(slot));
    return ++lastMaterial;
}

void Contents::assignMaterial(uint32_t& holder, uint32_t id) {
    if (holder == id) return;
    std::map<uint32_t, MaterialSlot>& slots = materials.edit();
    if (id != 0) ++slots.at(id).users;
    if (holder != 0 && --slots.at(holder).users == 0) slots.erase(holder);
    holder = id;
}

void Contents::uncover(Group& group) {
    assignMaterial(group.material, 0);
    for (auto& [node, edit] : group.edits) assignMaterial(edit.material, 0);
}

}  // namespace raypool::api
