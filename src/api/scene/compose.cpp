#include "api/scene/compose.hpp"

#include <memory_resource>
#include <unordered_map>

#include "core/workers.hpp"
#include "import/tangents.hpp"
#include "scene/validate.hpp"

namespace raypool::api {
namespace {

// Each part enters the world's tables when it is first used.
class Composer {
public:
    Composer(const Contents& contents, Deforming deforming, Composition& made)
        : contents_(contents), deforming_(deforming), made_(made), world_(made.world) {
        const size_t lights = contents.areaLights.size() + contents.lights->size();
        world_.instances.reserve(contents.instanceCount + lights);
        world_.materials.reserve(contents.materials->size() + lights);
        world_.bodies.reserve(contents.groups.size() + lights);
        placeOfMaterial_.reserve(contents.materials->size());
        placeOfPart_.reserve(contents.groups.size());
    }

    void addGroup(const Group& group);

private:
    void addMaterialsOf(const Group& group);
    uint32_t placeMaterial(uint32_t id);
    uint32_t placeMesh(const Model& model, uint32_t own, const scene::Instance& placed);

    // `identity` stands for the part, and must outlive this.
    template <typename Part>
    std::pair<uint32_t, bool> place(const void* identity, const Part& part,
                                    std::vector<Part>& table) {
        const auto [entry, isNew] = placeOfPart_.try_emplace(identity, table.size());
        if (isNew) table.push_back(part);
        return {entry->second, isNew};
    }

    const Contents& contents_;
    Deforming deforming_;
    Composition& made_;
    scene::World& world_;
    std::pmr::monotonic_buffer_resource arena_;
    std::pmr::unordered_map<const void*, uint32_t> placeOfPart_{&arena_};
    std::pmr::unordered_map<uint32_t, uint32_t> placeOfMaterial_{&arena_};
};

uint32_t Composer::placeMaterial(uint32_t id) {
    const auto [entry, isNew] = placeOfMaterial_.try_emplace(id, world_.materials.size());
    if (!isNew) return entry->second;
    const MaterialSlot& slot = contents_.materials->at(id);
    made_.materialIds.resize(world_.materials.size());
    made_.materialIds.push_back(id);
    scene::Material& material = world_.materials.emplace_back(slot.material());
    if (slot.from->bitmaps.empty()) return entry->second;
    for (const auto member : scene::kTextureSlots) {
        std::optional<scene::Texture>& texture = material.*member;
        if (!texture) continue;
        const scene::Shared<scene::Bitmap>& bitmap = slot.from->bitmaps[texture->bitmap];
        texture->bitmap = place(bitmap.get(), bitmap, world_.bitmaps).first;
    }
    return entry->second;
}

// All of them, so that neither a pose nor hiding changes their labels.
void Composer::addMaterialsOf(const Group& group) {
    if (group.firstMaterial != 0 && placeOfPart_.try_emplace(group.model->source.get()).second) {
        for (uint32_t i = 0; i < group.model->world->materials.size(); ++i) {
            placeMaterial(group.firstMaterial + i);
        }
    }
    if (group.material != 0) placeMaterial(group.material);
    for (const auto& [node, edit] : group.edits) {
        if (edit.material != 0) placeMaterial(edit.material);
    }
}

uint32_t Composer::placeMesh(const Model& model, uint32_t own, const scene::Instance& placed) {
    const scene::Material& material = world_.materials[placed.material];
    const scene::Shared<scene::Mesh>& base = model.world->meshes[own];
    const bool needsTangents = model.source->makesTangents && !model.options.flatShading &&
                               importer::lacksTangentsFor(*base, material);
    const scene::Deformation* deformation = model.deformationOf(own);
    if (deformation == nullptr && !needsTangents)
        return place(base.get(), base, world_.meshes).first;

    // Lights and tangents are made from the posed vertices, on the host.
    if (deforming_ == Deforming::Deferred && !needsTangents && !material.emits() &&
        scene::isWithinReach(model.reachOf(*deformation), placed.worldFromObject)) {
        const auto [index, isNew] = place(deformation, base, world_.meshes);
        if (isNew) world_.deformations.emplace_back(*deformation).mesh = index;
        return index;
    }
    scene::Shared<scene::Mesh> mesh = deformation != nullptr ? model.baked(*deformation) : base;
    if (needsTangents) mesh = importer::withTangentsFor(mesh, material);
    return place(mesh.get(), mesh, world_.meshes).first;
}

void Composer::addGroup(const Group& group) {
    addMaterialsOf(group);
    if (!group.visible) return;
    const Model& model = *group.model;
    if (const auto& all = model.world->deformations; deforming_ == Deforming::OnHost) {
        forEachInParallel(all.size(), [&](size_t i) { model.baked(all[i]); });
    }
    uint32_t still = scene::kNoBody;
    std::vector<uint32_t> ofClip(model.world->bodies.size(), scene::kNoBody);
    std::map<uint32_t, uint32_t> ofMovedNode;
    for (const scene::Instance& own : model.world->instances) {
        const NodeEdit& edit = group.editOf(own.object);
        if (edit.removed || !edit.visible) continue;
        uint32_t& body = edit.fileFromNode
                             ? ofMovedNode.try_emplace(own.object, scene::kNoBody).first->second
                         : own.body == scene::kNoBody ? still
                                                      : ofClip[own.body];
        if (body == scene::kNoBody) {
            body = static_cast<uint32_t>(world_.bodies.size());
            world_.bodies.push_back(group.worldFromBody(own, edit));
        }
        scene::Instance& placed = world_.instances.emplace_back(own);
        placed.object = (group.firstNode != 0 ? group.firstNode + own.object : group.id) - 1;
        placed.material = placeMaterial(group.materialOf(own));
        placed.body = body;
        placed.bodyFromObject = Group::bodyFromObject(own, edit);
        placed.worldFromObject = world_.bodies[body] * placed.bodyFromObject;
        placed.mesh = placeMesh(model, own.mesh, placed);
    }
    for (const scene::PunctualLight& light : model.world->lights) {
        world_.lights.push_back(scene::movedLight(light, group.worldFromModel));
    }
}

}  // namespace

Composition compose(const Contents& contents, Deforming deforming) {
    Composition made;
    scene::World& world = made.world;
    Composer composer(contents, deforming, made);
    auto group = contents.groups.begin();
    const Model* file = contents.file();
    if (file != nullptr) {
        composer.addGroup(**group++);
        world.cameras = file->world->cameras;
    }
    for (const Sun& sun : contents.suns) scene::addSun(world, sun);
    for (size_t i = 0; i < contents.areaLights.size(); ++i) {
        scene::addAreaLight(world, contents.areaLights[i],
                            file != nullptr ? file->centre : glm::dvec3(0.0),
                            contents.areaLightIds[i] - 1);
    }
    for (; group != contents.groups.end(); ++group) composer.addGroup(**group);
    for (const auto& [id, added] : *contents.lights)
        scene::addLight(world, added.light, added.label - 1);

    made.materialIds.resize(world.materials.size());
    made.punctualLights = static_cast<uint32_t>(world.lights.size());
    std::erase_if(world.lights, [](const scene::PunctualLight& light) {
        return light.intensity == glm::vec3(0.0f);
    });
    scene::validateTriangleCount(world);
    return made;
}

}  // namespace raypool::api
