#include "api/scene/compose.hpp"

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

#include "core/workers.hpp"
#include "import/tangents.hpp"
#include "scene/overrides.hpp"
#include "scene/placed.hpp"
#include "scene/validate.hpp"

namespace raypool::api {
namespace {

// Each part enters the world's tables when it is first used.
class Composer {
public:
    Composer(const Contents& contents, Deforming deforming, Composition& made)
        : contents_(contents), deforming_(deforming), made_(made), world_(made.world) {
        const size_t lights = contents.areaLightIds.size() + contents.lights->size();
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
    if (const auto& clay = contents_.options.clayAlbedo) material = scene::clayOf(material, *clay);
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
    if (group.firstMaterial != 0 && placeOfPart_.try_emplace(group.materialSet.get()).second) {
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
    const auto dressed = [&](const scene::Shared<scene::Mesh>& mesh) {
        return contents_.options.clayAlbedo ? scene::withoutColors(mesh) : mesh;
    };
    const scene::Shared<scene::Mesh> base = dressed(model.world->meshes[own]);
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
    scene::Shared<scene::Mesh> mesh =
        deformation != nullptr ? dressed(model.baked(*deformation)) : base;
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
        made_.nodes.resize(world_.instances.size());
        made_.nodes.push_back(own.object);
        scene::Instance& placed = world_.instances.emplace_back(own);
        placed.object = group.idOf(own.object) - 1;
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

// What the options' area lights face. The scene's time does not move it.
glm::dvec3 centreOf(const Contents& contents) {
    if (contents.fit) return glm::dvec3(0.0);
    if (const Model* file = contents.file()) return file->centre;
    scene::Box box;
    for (const scene::Shared<Group>& group : contents.groups) {
        const scene::World& own = *group->asAdded->world;
        for (const scene::Instance& instance : own.instances) {
            const Bounds bounds = scene::boundsOf(own.meshes[instance.mesh]);
            if (bounds.empty()) continue;
            for (const glm::dvec3& corner : scene::placedBoxCorners(bounds, instance))
                box.grow(group->worldFromModel * glm::dvec4(corner, 1.0));
        }
    }
    return box.empty() ? glm::dvec3(0.0) : 0.5 * (box.lo + box.hi);
}

void addLightsOfOptions(scene::World& world, const Contents& contents) {
    const LoadOptions& options = contents.options;
    for (const Sun& sun : options.suns) scene::addSun(world, sun, options.sunAngleDegrees);
    const glm::dvec3 centre = options.areaLights.empty() ? glm::dvec3(0.0) : centreOf(contents);
    for (size_t i = 0; i < options.areaLights.size(); ++i)
        scene::addAreaLight(world, options.areaLights[i], centre, contents.areaLightIds[i] - 1);
    size_t panels = options.areaLights.size();
    for (const Light& light : options.lights)
        scene::addLight(world, light,
                        scene::isPanel(light) ? contents.areaLightIds[panels++] - 1 : 0);
}

// The options' lights are placed after normalizing, but keep their place in the order.
void normalizeWhole(scene::World& world, const Contents& contents, ptrdiff_t lightsOfFile) {
    scene::applyFit(world, *contents.fit);
    for (const scene::Instance& instance : world.instances) {
        const scene::Shared<scene::Mesh>& mesh = world.meshes[instance.mesh];
        const Bounds box = scene::boundsOf(mesh);
        scene::validatePlace(*mesh, {box.lo, box.hi}, instance.worldFromObject);
    }
    scene::validateCamerasAndLights(world);
    const ptrdiff_t others = std::ssize(world.lights);
    addLightsOfOptions(world, contents);
    const auto first = world.lights.begin();
    std::rotate(first + lightsOfFile, first + others, world.lights.end());
}

}  // namespace

Composition compose(const Contents& contents, Deforming deforming) {
    Composition made;
    scene::World& world = made.world;
    Composer composer(contents, deforming, made);
    auto group = contents.groups.begin();
    if (const Model* file = contents.file()) {
        composer.addGroup(**group++);
        world.cameras = file->world->cameras;
    }
    world.cameras.insert(world.cameras.begin(), contents.cameras.begin(), contents.cameras.end());
    const ptrdiff_t lightsOfFile = std::ssize(world.lights);
    if (!contents.fit) addLightsOfOptions(world, contents);
    for (; group != contents.groups.end(); ++group) composer.addGroup(**group);
    for (const auto& [id, added] : *contents.lights)
        scene::addLight(world, added.light, added.label - 1);
    if (contents.fit) normalizeWhole(world, contents, lightsOfFile);

    made.materialIds.resize(world.materials.size());
    made.nodes.resize(world.instances.size());
    made.punctualLights = static_cast<uint32_t>(
        std::ssize(world.lights) -
        std::ranges::count(world.lights, scene::LightKind::Area, &scene::PunctualLight::kind));
    std::erase_if(world.lights, [](const scene::PunctualLight& light) {
        return light.intensity == glm::vec3(0.0f);
    });
    scene::validateTriangleCount(world);
    return made;
}

}  // namespace raypool::api
