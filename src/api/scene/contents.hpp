#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "api/scene/material_patch.hpp"
#include "api/scene/model.hpp"

// The value of a Scene: a few small tables that point at shared parts. An id of 0 is none.
namespace raypool::api {

struct Orphans;     // edits from a scene file whose names have gone
struct Provenance;  // what else a scene keeps of its scene file
struct Solid;       // a group's triangles, for placing

struct NodeEdit {
    std::optional<glm::dmat4> fileFromNode;
    uint32_t material = 0;
    bool visible = true;
    bool removed = false;
    bool isPicked = false;  // among its namesakes, even if an export has none of them for now

    bool operator==(const NodeEdit&) const = default;
};

// What one `add` put in, or the loaded file. Its nodes' ids come first, as in release 0.1, and then
// that of the whole.
struct Group {
    std::shared_ptr<const Model> model;    // as the scene's options shape it
    std::shared_ptr<const Model> asAdded;  // and as setPose left it
    uint32_t id = 0;                       // a loaded file has none
    uint32_t firstNode = 0;                // none unless its nodes are objects
    uint32_t firstMaterial = 0;            // of the model's own; a mesh has none
    uint32_t material = 0;                 // that covers them
    glm::dmat4 worldFromModel{1.0};
    bool visible = true;
    std::string name;
    std::string category;
    std::map<uint32_t, NodeEdit> edits;
    bool isPosedApart = false;  // a loaded file, by setPose and not by the scene's options
    // Groups that have the same one share their model's materials. By default it is the source.
    std::shared_ptr<const void> materialSet;
    std::shared_ptr<const Orphans> orphans;

    uint32_t lastId() const { return id != 0 ? id : model->source->nodeCount; }
    uint32_t idOf(uint32_t node) const { return firstNode != 0 ? firstNode + node : id; }
    const NodeEdit& editOf(uint32_t node) const;

    // Of one of the model's instances.
    uint32_t materialOf(const scene::Instance& own) const;
    glm::dmat4 worldFromBody(const scene::Instance& own, const NodeEdit& edit) const;
    static glm::dmat4 bodyFromObject(const scene::Instance& own, const NodeEdit& edit);

    // As edited, or else as posed.
    glm::dmat4 fileFromNode(uint32_t node) const;

    // These throw InvalidInput if anything would be out of reach.
    void validate() const;
    void validateNode(uint32_t node, const NodeEdit& edit) const;
};

// One of the materials of a world, which has its bitmaps, and the changes to it.
struct MaterialSlot {
    scene::Shared<scene::World> base;  // its model's, or one of the default material
    uint32_t index = 0;
    uint32_t users = 0;  // the groups and nodes that it covers, and the asset that it is of
    std::shared_ptr<const MaterialPatch> patch;
    scene::Shared<scene::World> from = base;  // with the patch applied
    std::string key;                          // of the scene file's table that defined it

    const scene::Material& original() const { return base->materials[index]; }
    const scene::Material& material() const { return from->materials[patch ? 0 : index]; }

    // These throw InvalidArgument for an input that is out of range.
    static MaterialSlot of(const Material& material);
    void change(const Material& wanted);
    void setPatch(MaterialPatch changes);

    void rebase(const scene::Shared<scene::World>& world);
};

struct AssetUse {
    uint32_t firstMaterial = 0;
    uint32_t groups = 0;
};

// An object: a group, or one of its nodes.
struct Address {
    size_t group = 0;
    std::optional<uint32_t> node;
};

// The groups as they were at the last question of placing, in their order. It is no part of the
// value, and copies share it.
struct SolidCache {
    struct Entry {
        uint64_t serial = 0;
        scene::Box box;  // empty while it is hidden
        std::shared_ptr<const Solid> solid;
    };
    std::mutex mutex;
    std::vector<Entry> entries;
};

struct Contents {
    uint64_t lineage = scene::nextSerial();
    std::deque<scene::Shared<Group>> groups;  // by rising ids, so a loaded file is the first
    scene::Shared<std::map<uint32_t, MaterialSlot>> materials;
    scene::Shared<std::map<const void*, AssetUse>> assets;  // by Group::materialSet
    scene::Shared<std::map<uint32_t, LightInfo>> lights;

    std::vector<Camera> cameras;  // a scene file's, which come before the loaded file's

    LoadOptions options;
    // Of the options' lights. An id that one once had stays set aside for the next in its place.
    std::vector<uint32_t> areaLightIds;

    // Normalizing a composed scene moves all of it at the end, and changes none of its tables.
    std::optional<scene::Fit> fit;
    Normalize fitShape = Normalize::None;  // if it was measured for the options
    std::optional<scene::Fit> savedFit;    // a scene file's, for options that ask for none

    std::shared_ptr<const Provenance> provenance;
    std::shared_ptr<SolidCache> solids = std::make_shared<SolidCache>();

    uint32_t lastObject = 0;
    uint32_t lastMaterial = 0;
    uint32_t lastLight = 0;
    size_t instanceCount = 0;

    // The loaded one, or null.
    const Model* file() const;

    // Whether it has anything besides a loaded file.
    bool isComposed() const;

    glm::dmat4 worldFromScene() const {
        return fit ? scene::fittedFromOriginal(*fit) : glm::dmat4(1.0);
    }

    // The tables are in the scene's coordinates, and the public calls in the world's.
    glm::dmat4 toScene(const glm::dmat4& inWorld) const {
        return fit ? scene::fittedFromOriginal(fit->inverse()) * inWorld : inWorld;
    }
    Light toScene(const Light& light) const {
        return fit ? scene::fitted(light, fit->inverse()) : light;
    }
    Light toWorld(const Light& light) const { return fit ? scene::fitted(light, *fit) : light; }

    // These throw InvalidArgument for an id that was removed or never given.
    Address find(ObjectId id) const;
    Address find(ObjectId id, uint32_t node) const;  // any node of that object's model
    const MaterialSlot& find(MaterialId id) const;
    const LightInfo& find(LightId id) const;

    // Throws InvalidArgument unless so many more ids can be given, and instances placed.
    void requireRoom(uint64_t objectIds, uint64_t materialIds, uint64_t instances = 0) const;

    // Gives the group its ids and its model's materials, and returns its last id.
    uint32_t add(Group group, bool isFile, bool nodesHaveIds);
    void removeGroup(size_t index);

    // Adds or replaces a checked light. An area light with no label gets the next.
    void putLight(LightInfo entry);

    uint32_t addMaterial(MaterialSlot slot);
    // Makes `holder` a user of the material `id`. One that loses its last user is removed.
    void assignMaterial(uint32_t& holder, uint32_t id);
    // Takes off all that covers the group's own materials.
    void uncover(Group& group);
};

}  // namespace raypool::api
