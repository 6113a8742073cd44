#include "apps/viewer/window/listing.hpp"

#include <fmt/core.h>

#include <utility>

namespace raypool::viewer {
namespace {

std::string rowName(const std::string& name, const char* kind, uint32_t number, bool isVisible) {
    return (name.empty() ? fmt::format("{} {}", kind, number) : name) +
           (isVisible ? "" : "  (hidden)");
}

}  // namespace

void Listing::follow(const std::shared_ptr<const Scene>& latest) {
    if (std::exchange(scene, latest) == latest) return;
    parts.clear();
    hasLoadedFile = false;
    size_t firstNode = 0;  // a whole comes after its nodes, and is listed before them
    for (const ObjectInfo& object : scene->objects()) {
        const std::string name =
            rowName(object.name, "Object", uint32_t(object.id), object.visible);
        hasLoadedFile |= object.node && !object.whole;
        if (object.whole) {
            parts.push_back({{object.id}, "      " + name});
            continue;
        }
        const bool hasParts = firstNode < parts.size();
        parts.insert(parts.begin() + static_cast<ptrdiff_t>(firstNode), {{object.id}, name});
        const auto nodes =
            object.node || hasParts ? std::vector<NodeInfo>() : scene->nodes(object.id);
        for (size_t i = 0; i < nodes.size() && nodes.size() > 1; ++i) {
            const NodeInfo& node = nodes[i];
            parts.push_back({{object.id, node.index},
                             "      " + rowName(node.name, "Node", node.index + 1, node.visible)});
        }
        firstNode = parts.size();
    }

    materials.clear();
    materialNames.clear();
    for (const MaterialInfo& material : scene->materials()) {
        materials.push_back(material.id);
        materialNames.push_back(rowName(material.name, "Material", material.label, true));
    }
}

}  // namespace raypool::viewer
