#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/scene/model.hpp"

// The value of a Scene: a few small tables that point at shared parts. An id of 0 is none.
namespace raypool::api {

struct NodeEdit {
    std::optional<glm::dmat4> fileFromNode;
    uint32_t material = 0;
    bool visible = true;
    bool removed = false;
};

// What one `add` put in, or the loaded file. Its nodes' ids come first, as in release 0.1, and then
// that of the whole.
struct Group {
    std::shared_ptr<const Model> model;
    uint32_t id = 0;             // a loaded file has none
    uint32_t firstNode = 0;      // none unless its nodes are objects
    uint32_t firstMaterial = 0;  // of the model's own; a mesh has none
    uint32_t material = 0;       // that covers them
    glm::dmat4 worldFromModel{1.0};
    bool visible = true;
    std::string name;
    std::string category;
    std::map<uint32_t, NodeEdit> edits;

    uint32_t lastId() const { return id != 0 ? id : model->source->nodeCount; }
    const NodeEdit& editOf(uint32_t node) const;

    // Of one of the model's instances.
    uint32_t materialOf(const scene::Instance& own) const;
    glm::dmat4 worldFromBody(const scene::Instance& own, const NodeEdit& edit) const;
    static glm::dmat4 bodyFromObject(const scene::Instance& own, const NodeEdit& edit);

    // These throw InvalidInput if anything would be out of reach.
    void validate() const;
    void validateNode(uint32_t node, const NodeEdit& edit) const;
};

// One of the materials of a world, which has its bitmaps.
struct MaterialSlot {
    scene::Shared<scene::World> from;
    uint32_t index = 0;
    uint32_t users = 0;      // the groups and nodes that it covers, and the asset that it is of
    bool isChanged = false;  // so no longer its file's

    const scene::Material& material() const { return from->materials[index]; }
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

struct Contents {
    uint64_t lineage = scene::nextSerial();
    std::deque<scene::Shared<Group>> groups;  // by rising ids, so a loaded file is the first
    scene::Shared<std::map<uint32_t, MaterialSlot>> materials;
    scene::Shared<std::map<const Source*, AssetUse>> assets;
    scene::Shared<std::map<uint32_t, LightInfo>> lights;

    // From LoadOptions. An id that an area light once had stays set aside for the next in its
    // place.
    std::vector<Sun> suns;
    std::vector<AreaLight> areaLights;
    std::vector<uint32_t> areaLightIds;

    uint32_t lastObject = 0;
    uint32_t lastMaterial = 0;
    uint32_t lastLight = 0;
    size_t instanceCount = 0;

    // The loaded one, or null.
    const Model* file() const;

    // These throw InvalidArgument for an id that was removed or never given.
    Address find(ObjectId id) const;
    const MaterialSlot& find(MaterialId id) const;
    const LightInfo& find(LightId id) const;

    // Throws InvalidArgument unless so many more ids can be given, and instances placed.
    void requireRoom(uint64_t objectIds, uint64_t materialIds, uint64_t instances = 0) const;

    // Gives the group its ids and its model's materials, and returns its last id.
    uint32_t add(Group group, bool isFile, bool nodesHaveIds);
    void removeGroup(size_t index);

    uint32_t addMaterial(const scene::Shared<scene::World>& from, uint32_t index = 0);
    // Makes `holder` a user of the material `id`. One that loses its last user is removed.
    void assignMaterial(uint32_t& holder, uint32_t id);
    // Takes off all that covers the group's own materials.
    void uncover(Group& group);
};

}  // namespace raypool::api
