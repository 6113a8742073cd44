// From a Document to a scene's contents.
#include "api/scene_file/build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "api/scene_file/fields.hpp"
#include "import/messages.hpp"

namespace raypool::api {
namespace {

// All of `ids`, or only the one at `index`.
std::span<const uint32_t> pick(std::span<const uint32_t> ids, std::optional<uint32_t> index) {
    if (!index) return ids;
    return *index < ids.size() ? ids.subspan(*index, 1) : std::span<const uint32_t>();
}

class Builder {
public:
    Builder(Contents& contents, ModelCache& models, Provenance& provenance)
        : contents_(contents), models_(models), provenance_(provenance) {}

    void add(const Document& document) {
        const size_t first = contents_.groups.size();
        for (const ObjectEntry& object : document.objects) addObject(object);
        for (const auto& [id, slot] : *contents_.materials) {
            const std::string& own = slot.original().name;
            materials_[own.empty() ? slot.material().name : own].push_back(id);
        }
        for (const MaterialEntry& entry : document.edits.materials) {
            if (!changeMaterials(entry, entry.index ? firstGroupIfFile() : nullptr, !entry.index))
                definitions_[entry.name].entries.push_back(&entry);
        }
        for (const NodeEntry& entry : document.edits.nodes)
            changeNodes(entry, firstGroupIfFile(), provenance_.orphans);
        for (size_t i = 0; i < document.objects.size(); ++i)
            dress(contents_.groups[first + i].edit(), document.objects[i]);
        finishDefinitions();
        addLights(document.lights);
        if (!document.cameras.empty()) contents_.cameras = document.cameras;
        if (document.normalization) contents_.savedFit = fitOf(*document.normalization);
    }

private:
    // A table that names no material of a model. It is one of its own if something is covered by
    // it.
    struct Definition {
        std::vector<const MaterialEntry*> entries;
        uint32_t id = 0;
    };

    Group* firstGroupIfFile() {
        return contents_.file() != nullptr ? &contents_.groups.front().edit() : nullptr;
    }

    // Objects share their materials unless something sets them apart.
    std::shared_ptr<const void> materialSetOf(const ObjectEntry& object, const Model& model) {
        const LoadOptions& options = model.options;
        std::string key =
            fmt::format("{} {} {} {}", fmt::ptr(model.source.get()), options.sceneLights,
                        static_cast<int>(options.units), model.fit ? model.fit->scale : 1);
        for (const MaterialEntry& entry : object.edits.materials) {
            key += fmt::format("{:?}{}{}", entry.name, entry.index ? int64_t{*entry.index} : -1,
                               entry.patch.identity());
        }
        std::shared_ptr<const void>& set = materialSets_[key];
        if (!set) set = std::make_shared<char>();
        return set;
    }

    void addObject(const ObjectEntry& object) {
        Group group{.asAdded = object.mesh,
                    .worldFromModel = placed(object.placement, {}),
                    .visible = object.visible,
                    .name = object.name,
                    .category = object.category};
        if (!object.mesh) {
            LoadOptions options = object.options;
            options.spareUvs = true;
            options.confine |= contents_.options.confine;
            if (options.allowedFolders.empty())
                options.allowedFolders = contents_.options.allowedFolders;
            object.origin.blame([&] { models_.source(object.file, options); }, "file");
            group.asAdded =
                object.origin.blame([&] { return models_.model(object.file, options); });
            group.materialSet = materialSetOf(object, *group.asAdded);
        }
        group.model = group.asAdded;
        const Source& source = *group.asAdded->source;
        const uint32_t ids = 1 + (object.parts ? source.nodeCount : 0);
        if (object.id && *object.id >= ids)
            contents_.lastObject = std::max(contents_.lastObject, *object.id - ids);
        object.origin.blame([&] {
            group.validate();
            contents_.requireRoom(ids, 1 + source.atRest->materials.size(), source.instanceCount);
        });
        contents_.add(std::move(group), /*isFile=*/false, object.parts);
        if (object.id && *object.id != contents_.lastObject) {
            provenance_.warnings.push_back(
                fmt::format("{}ids must rise through the file, so this object's is {}",
                            object.origin.at("id"), contents_.lastObject));
        }
    }

    void warn(const Origin& origin, std::string_view fault, const std::string& name,
              std::optional<uint32_t> index, const auto& listNames) {
        // Each suggestion reads all of the names.
        constexpr size_t kMostSuggestions = 20;
        const bool suggests = !index && provenance_.warnings.size() < kMostSuggestions;
        provenance_.warnings.push_back(fmt::format("{}{} {}{}, so this edit does nothing{}",
                                                   origin.at(), fault, importer::inQuotes(name),
                                                   index ? fmt::format(" of index {}", *index) : "",
                                                   suggests ? suggestion(name, listNames()) : ""));
    }

    void warnOfMaterial(const Origin& origin, const std::string& name,
                        std::optional<uint32_t> index = {}) {
        warn(origin, "there is no material", name, index, [&] {
            std::vector<std::string_view> names;
            names.reserve(materials_.size() + definitions_.size());
            for (const auto& entry : materials_) names.emplace_back(entry.first);
            for (const auto& entry : definitions_) names.emplace_back(entry.first);
            std::erase(names, name);
            return names;
        });
    }

    void warnOfIdleAlpha(const MaterialEntry& entry, const MaterialSlot& slot) {
        if (entry.patch.values.alpha == 1 || slot.material().alphaMode != AlphaMode::Opaque) return;
        provenance_.warnings.push_back(
            entry.origin.at("alpha") +
            R"(this does nothing without alpha-mode = "blend" or "mask")");
    }

    // Those of that group's model, or of the whole scene. Says whether there are any.
    bool changeMaterials(const MaterialEntry& entry, const Group* group, bool ofAll = false) {
        const auto named = materials_.find(entry.name);
        if (named == materials_.end() ||
            (!ofAll && (group == nullptr || group->firstMaterial == 0)))
            return false;
        std::span<const uint32_t> ids = named->second;
        if (!ofAll) {
            const size_t end = group->firstMaterial + group->model->world->materials.size();
            ids = {std::ranges::lower_bound(ids, group->firstMaterial),
                   std::ranges::lower_bound(ids, end)};
        }
        ids = pick(ids, entry.index);
        for (const uint32_t id : ids) {
            MaterialSlot& slot = contents_.materials.edit().at(id);
            MaterialPatch patch = slot.patch ? *slot.patch : MaterialPatch{};
            patch.add(entry.patch);
            entry.origin.blame([&] { slot.setPatch(std::move(patch)); });
        }
        if (!ids.empty()) warnOfIdleAlpha(entry, contents_.materials->at(ids.front()));
        return !ids.empty();
    }

    // Says whether there is such a material.
    bool cover(uint32_t& holder, const std::string& name, const Origin& origin) {
        if (const auto named = materials_.find(name); named != materials_.end()) {
            contents_.assignMaterial(holder, named->second.front());
            return true;
        }
        const auto found = definitions_.find(name);
        if (found == definitions_.end()) {
            warnOfMaterial(origin, name);
            return false;
        }
        Definition& definition = found->second;
        if (definition.id == 0) {
            MaterialSlot slot = MaterialSlot::of({.name = name});
            MaterialPatch patch = slot.patch ? *slot.patch : MaterialPatch{};
            for (const MaterialEntry* entry : definition.entries) patch.add(entry->patch);
            slot.setPatch(std::move(patch));
            slot.key = name;
            for (const MaterialEntry* entry : definition.entries) warnOfIdleAlpha(*entry, slot);
            contents_.assignMaterial(definition.id, contents_.addMaterial(std::move(slot)));
        }
        contents_.assignMaterial(holder, definition.id);
        return true;
    }

    void finishDefinitions() {
        for (auto& entry : definitions_) {
            Definition& definition = entry.second;
            for (size_t i = 0; definition.id == 0 && i < definition.entries.size(); ++i) {
                const MaterialEntry& unused = *definition.entries[i];
                warnOfMaterial(unused.origin, unused.name, unused.index);
                provenance_.orphans.materials.push_back(unused);
            }
            contents_.assignMaterial(definition.id, 0);
        }
    }

    void changeNodes(const NodeEntry& entry, Group* group, NamedEdits& orphans) {
        const Source* source = group != nullptr ? group->model->source.get() : nullptr;
        const auto nodes = source != nullptr ? pick(source->nodesNamed(entry.name), entry.index)
                                             : std::span<const uint32_t>();
        if (nodes.empty()) {
            const std::string_view fault =
                group != nullptr ? "no node that has triangles is named"
                                 : "there is no input, and only [object.node.NAME] could change";
            warn(entry.origin, fault, entry.name, entry.index, [&] {
                std::vector<std::string_view> names;
                for (uint32_t i = 0; source != nullptr && i < source->nodeCount; ++i)
                    names.push_back(source->nameOf(i));
                return names;
            });
            orphans.nodes.push_back(entry);
        }
        bool covers = entry.material && !entry.removed;
        for (const uint32_t node : nodes) {
            NodeEdit& edit = group->edits[node];
            if (!entry.placement.empty()) {
                edit.fileFromNode = placed(entry.placement, seatOf(*group->model, node));
                entry.origin.blame([&] { group->validateNode(node, edit); });
            }
            edit.visible = entry.visible.value_or(edit.visible);
            edit.removed |= entry.removed;
            edit.isPicked |= entry.index.has_value();
            if (covers && !cover(edit.material, *entry.material, entry.origin)) {
                orphans.nodes.push_back(
                    {.name = entry.name, .index = entry.index, .material = entry.material});
                covers = false;
            }
        }
    }

    void dress(Group& group, const ObjectEntry& object) {
        Orphans orphans;
        for (const MaterialEntry& entry : object.edits.materials) {
            if (changeMaterials(entry, &group)) continue;
            warnOfMaterial(entry.origin, entry.name, entry.index);
            orphans.edits.materials.push_back(entry);
        }
        if (object.material && !cover(group.material, *object.material, object.origin))
            orphans.material = object.material;
        if (object.mesh && group.material == 0)
            contents_.assignMaterial(group.material, contents_.addMaterial(MaterialSlot::of({})));
        for (const NodeEntry& entry : object.edits.nodes) changeNodes(entry, &group, orphans.edits);
        if (orphans.material || !orphans.edits.nodes.empty() || !orphans.edits.materials.empty())
            group.orphans = std::make_shared<const Orphans>(std::move(orphans));
    }

    void warnOfIdleKeys(const LightEntry& entry) {
        const LightType type = entry.light.type;
        std::vector<std::string_view> own;
        forEachKey(entry.light, [&](const char* key, auto) {
            if (hasKey(type, key)) own.emplace_back(key);
        });
        for (const auto& given : entry.origin.keys) {
            if (hasKey(type, given.first)) continue;
            provenance_.warnings.push_back(
                fmt::format("{}this does nothing for a light of type {}, whose keys are {}",
                            entry.origin.at(given.first),
                            wordsOf(type).at(static_cast<size_t>(type)), fmt::join(own, ", ")));
        }
    }

    // An area light keeps its id if nothing else has that.
    void addLights(const std::vector<LightEntry>& lights) {
        std::set<uint32_t> taken(contents_.areaLightIds.begin(), contents_.areaLightIds.end());
        for (const auto& entry : *contents_.lights) taken.insert(entry.second.label);
        const auto isFree = [&](uint32_t id) {
            const auto& groups = contents_.groups;
            const auto next = std::ranges::lower_bound(
                groups, id, {}, [](const auto& group) { return group->lastId(); });
            return id != 0 && !taken.contains(id) &&
                   (next == groups.end() || id < (*next)->idOf(0));
        };
        for (const LightEntry& entry : lights) {
            warnOfIdleKeys(entry);
            LightInfo info{LightId{contents_.lastLight + 1}, entry.light};
            if (entry.light.type == LightType::Area) {
                info.label = entry.id && isFree(*entry.id) ? *entry.id : contents_.lastObject + 1;
                contents_.lastObject = std::max(contents_.lastObject, info.label);
                entry.origin.blame([&] { contents_.requireRoom(0, 0); });
                taken.insert(info.label);
            }
            contents_.putLight(std::move(info));
        }
    }

    Contents& contents_;
    ModelCache& models_;
    Provenance& provenance_;
    std::map<std::string, std::shared_ptr<const void>> materialSets_;
    std::map<std::string, std::vector<uint32_t>> materials_;  // by the names that their models give
    std::map<std::string, Definition> definitions_;
};

}  // namespace

void addDocument(Contents& contents, const Document& document, ModelCache& models,
                 Provenance& provenance) {
    Builder(contents, models, provenance).add(document);
    provenance.files.insert(provenance.files.end(), document.files.begin(), document.files.end());
}

}  // namespace raypool::api
