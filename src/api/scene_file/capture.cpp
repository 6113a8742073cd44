// From a scene's contents to a Document.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "api/scene/parts.hpp"
#include "api/scene/shaping.hpp"
#include "api/scene_file/document.hpp"
#include "scene/vectors.hpp"

namespace raypool::api {
namespace {

// Their lines are of a file that may have changed since.
void appendOrphans(NamedEdits& to, const NamedEdits& orphans) {
    for (const NodeEntry& entry : orphans.nodes) to.nodes.emplace_back(entry).origin = {};
    for (const MaterialEntry& entry : orphans.materials)
        to.materials.emplace_back(entry).origin = {};
}

class Capture {
public:
    Capture(const Contents& contents, Document& made) : contents_(contents), made_(made) {}

    void run() {
        if (contents_.provenance) appendOrphans(made_.edits, contents_.provenance->orphans);
        findNamesakes();
        reserveKeys();
        for (const scene::Shared<Group>& group : contents_.groups)
            group->id == 0 ? addFile(*group) : addObject(*group);
        for (const auto& entry : *contents_.lights) {
            const LightInfo& light = entry.second;
            made_.lights.push_back(
                {.light = light.light,
                 .id = light.label != 0 ? idToWrite(light.label, 1) : std::nullopt});
        }
        std::ranges::stable_sort(made_.edits.materials, {}, &MaterialEntry::name);
        made_.cameras = contents_.cameras;
        if (const auto& fit = contents_.fit)
            made_.normalization = {fit->scale, scene::toVector3(0.0 - fit->centre)};
    }

private:
    // The materials of all models that have one name.
    struct Namesakes {
        uint32_t first = 0;
        std::string change;  // the first one's
        bool areAlike = true;
    };

    const MaterialSlot& slotOf(uint32_t id) const { return contents_.materials->at(id); }

    // One table at the top serves those that were all changed alike.
    void findNamesakes() {
        for (const scene::Shared<Group>& group : contents_.groups) {
            if (group->firstMaterial == 0 || ofModels_.contains(group->firstMaterial)) continue;
            for (uint32_t i = 0; i < group->model->world->materials.size(); ++i) {
                const uint32_t id = group->firstMaterial + i;
                const MaterialSlot& slot = slotOf(id);
                const std::string change = slot.patch ? slot.patch->identity() : "";
                Namesakes& same =
                    namesakes_.try_emplace(slot.original().name, Namesakes{id, change})
                        .first->second;
                same.areAlike &= same.change == change;
                ofModels_.insert(id);
            }
        }
        for (const auto& [name, same] : namesakes_) {
            if (same.areAlike) keyOfMaterial_[same.first] = name;
            if (same.areAlike && !same.change.empty())
                made_.edits.materials.push_back({.name = name, .patch = *slotOf(same.first).patch});
        }
    }

    // A material keeps the key that it was loaded by, which an orphan may name.
    void reserveKeys() {
        for (const auto& entry : namesakes_) keys_.insert(entry.first);
        for (const MaterialEntry& entry : made_.edits.materials) keys_.insert(entry.name);
        for (const auto& [id, slot] : *contents_.materials) {
            if (!slot.key.empty() && keys_.insert(slot.key).second) define(id, slot.key);
        }
    }

    void define(uint32_t id, const std::string& key) {
        MaterialEntry& entry = made_.edits.materials.emplace_back(MaterialEntry{.name = key});
        entry.patch.update({.name = key}, {.name = key}, publicMaterial(slotOf(id)));
        keyOfMaterial_[id] = key;
    }

    std::string keyOfCover(uint32_t id) {
        if (!keyOfMaterial_.contains(id)) {
            const std::string& name = slotOf(id).material().name;
            const std::string stem = name.empty() ? "material" : name;
            std::string key = stem;
            while (!keys_.insert(key).second)
                key = fmt::format("{}-{}", stem, 1 + ++repeats_[stem]);
            define(id, key);
        }
        return keyOfMaterial_.at(id);
    }

    void addOwnMaterials(const Group& group, NamedEdits& edits) const {
        const size_t count = group.firstMaterial != 0 ? group.model->world->materials.size() : 0;
        std::map<std::string_view, std::vector<const MaterialSlot*>> byName;
        for (uint32_t i = 0; i < count; ++i) {
            const MaterialSlot& slot = slotOf(group.firstMaterial + i);
            const std::string& name = slot.original().name;
            if (!namesakes_.at(name).areAlike) byName[name].push_back(&slot);
        }
        for (const auto& [name, slots] : byName) {
            for (uint32_t i = 0; i < slots.size(); ++i) {
                if (!slots[i]->patch) continue;
                // At the top of a file, the index is what keeps it to the input.
                const bool needsIndex = slots.size() > 1 || group.id == 0;
                edits.materials.push_back({.name = std::string(name),
                                           .index = needsIndex ? std::optional(i) : std::nullopt,
                                           .patch = *slots[i]->patch});
            }
        }
    }

    NodeEntry entryOf(const Group& group, uint32_t node, const NodeEdit& edit) {
        const Source& source = *group.model->source;
        NodeEntry entry{.name = std::string(source.nameOf(node)), .removed = edit.removed};
        const std::span<const uint32_t> same = source.nodesNamed(entry.name);
        entry.index = static_cast<uint32_t>(std::ranges::lower_bound(same, node) - same.begin());
        if (edit.fileFromNode) {
            entry.placement = placementOf(*edit.fileFromNode, seatOf(*group.model, node));
            // That it was moved at all takes it out of the model's animation.
            if (entry.placement.empty()) entry.placement.position = Vector3{};
        }
        if (!edit.visible) entry.visible = false;
        if (edit.material != 0) entry.material = keyOfCover(edit.material);
        return entry;
    }

    void addNodes(const Group& group, NamedEdits& edits) {
        std::map<std::string_view, std::vector<NodeEntry>> byName;
        std::set<std::string_view> picked;
        for (const auto& [node, edit] : group.edits) {
            if (edit == NodeEdit{.isPicked = edit.isPicked}) continue;
            const std::string_view name = group.model->source->nameOf(node);
            byName[name].push_back(entryOf(group, node, edit));
            if (edit.isPicked) picked.insert(name);
        }
        for (auto& named : byName) {
            std::vector<NodeEntry>& entries = named.second;
            const auto isAsFirst = [&first = entries.front()](const NodeEntry& entry) {
                return entry.placement == first.placement && entry.visible == first.visible &&
                       entry.removed == first.removed && entry.material == first.material;
            };
            if (!picked.contains(named.first) &&
                entries.size() == group.model->source->nodesNamed(named.first).size() &&
                std::ranges::all_of(entries, isAsFirst)) {
                entries.resize(1);
                entries.front().index.reset();
            }
            edits.nodes.insert(edits.nodes.end(), entries.begin(), entries.end());
        }
    }

    // Nothing if counting on from the last would give it.
    std::optional<uint32_t> idToWrite(uint32_t id, uint32_t count) {
        const bool follows = id == lastId_ + count;
        lastId_ = std::max(lastId_, id);
        return follows ? std::nullopt : std::optional(id);
    }

    void addFile(const Group& group) {
        if (group.model->source->path.empty())
            throw Error(ErrorCode::InvalidArgument, "the scene's model is in no file");
        lastId_ += group.lastId();
        addOwnMaterials(group, made_.edits);
        addNodes(group, made_.edits);
        const LoadOptions& options = group.model->options;
        if (group.isPosedApart) made_.pose = {options.animation, options.atSeconds};
    }

    void addObject(const Group& group) {
        const Source& source = *group.asAdded->source;
        const bool parts = group.firstNode != 0;
        ObjectEntry object{.file = source.wholePath,
                           .mesh = source.path.empty() ? group.asAdded : nullptr,
                           .options = group.asAdded->options,
                           .name = group.name,
                           .category = group.category,
                           .placement = placementOf(group.worldFromModel, {}),
                           .parts = parts,
                           .visible = group.visible,
                           .id = idToWrite(group.id, 1 + (parts ? source.nodeCount : 0))};
        if (group.orphans) {
            appendOrphans(object.edits, group.orphans->edits);
            object.material = group.orphans->material;
        }
        if (group.material != 0) {
            const MaterialSlot& slot = slotOf(group.material);
            const bool isPlain =
                object.mesh && !slot.patch && slot.users == 1 && slot.original().name.empty();
            if (!isPlain) object.material = keyOfCover(group.material);
        }
        // A table has one `material` key, and a cover hides all of the object's own.
        if (group.material != 0) object.edits.materials.clear();
        if (group.material == 0) addOwnMaterials(group, object.edits);
        if (!object.edits.materials.empty()) object.material.reset();
        addNodes(group, object.edits);
        made_.objects.push_back(std::move(object));
    }

    const Contents& contents_;
    Document& made_;
    std::set<uint32_t> ofModels_;
    std::map<std::string, Namesakes> namesakes_;
    std::map<uint32_t, std::string> keyOfMaterial_;
    std::set<std::string> keys_;
    std::map<std::string, uint32_t> repeats_;
    uint32_t lastId_ = countPanels(contents_.options);
};

}  // namespace

Document documentOf(const Contents& contents) {
    Document made;
    Capture(contents, made).run();
    return made;
}

}  // namespace raypool::api
