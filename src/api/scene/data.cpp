#include <algorithm>
#include <glm/geometric.hpp>
#include <set>

#include "api/scene/compose.hpp"
#include "api/scene_data.hpp"
#include "api/scene_file/document.hpp"
#include "scene/measure.hpp"
#include "scene/orbit.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace {

// Variants and animations of one name are listed once, but the loaded file's all keep their places.
void addSource(SceneInfo& info, const api::Source& source, bool isLoadedFile) {
    const importer::Imported& file = source.file;
    const auto addLines = [&](std::vector<std::string>& to, const std::vector<std::string>& from) {
        for (const std::string& line : from)
            to.push_back(isLoadedFile ? line : source.path + ": " + line);
    };
    addLines(info.ignored, file.ignored);
    addLines(info.warnings, file.warnings);
    info.sideFiles.insert(info.sideFiles.end(), file.sideFiles.begin(), file.sideFiles.end());
    for (const scene::Variant& variant : file.variants) {
        if (isLoadedFile || std::ranges::count(info.variants, variant.name) == 0)
            info.variants.push_back(variant.name);
    }
    for (const scene::Clip& clip : file.rig.clips) {
        const auto same = std::ranges::find(info.animations, clip.name, &AnimationInfo::name);
        if (isLoadedFile || same == info.animations.end()) {
            info.animations.push_back({clip.name, clip.seconds});
        } else {
            same->seconds = std::max(same->seconds, clip.seconds);
        }
    }
}

SceneInfo describeSources(const api::Contents& contents) {
    SceneInfo info{.lightScale = contents.options.lightScale.value_or(1)};
    std::optional<scene::Fit> fit = contents.fit;
    if (const api::Model* model = contents.file()) {
        const importer::Imported& file = model->source->file;
        info.format = file.format;
        info.sceneCount = file.sceneCount;
        info.sceneIndex = file.sceneIndex;
        info.lightScale = model->lightScale;
        if (!fit) fit = model->fit;
    }
    if (fit) {
        info.normalizeScale = fit->scale;
        info.normalizeOffset = scene::toVector3(0.0 - fit->centre);
    }
    if (const auto& provenance = contents.provenance) {
        if (!provenance->path.empty()) info.format = "scene file";
        info.warnings = provenance->warnings;
        info.sideFiles = provenance->files;
    }
    std::set<const api::Source*> seen;
    for (const scene::Shared<api::Group>& group : contents.groups) {
        const api::Source& source = *group->model->source;
        if (!seen.insert(&source).second) continue;
        if (group->id != 0 && !source.path.empty()) info.sideFiles.emplace_back(source.path);
        addSource(info, source, group->id == 0);
    }
    return info;
}

// Release 0.1 also counted corners that cannot be seen.
struct MovedSinceFirstRelease {
    bool framing = false;
    bool ground = false;
};

MovedSinceFirstRelease compareWithFirstRelease(const Scene::Data& data) {
    return data.contents.derived([&] {
        const scene::Extremes seen(data.posedWorld());
        const auto [lo, hi] = seen.box();
        // It kept the eye this share of its distance from the origin away from the model.
        constexpr double kFirstLeastDistance = 1e-6;
        MovedSinceFirstRelease moved{glm::distance(lo, hi) < kFirstLeastDistance * glm::length(lo)};
        if (!seen.isTrimmed()) return moved;
        const scene::Extremes all(data.posedWorld(), scene::Reach::OfAllCorners);
        moved.ground = -all.largest([](const glm::dvec3& p) { return -p.y; }) != lo.y;
        moved.framing |=
            scene::frameExtremes(all, {}, 1).eye != scene::frameExtremes(seen, {}, 1).eye;
        return moved;
    });
}

}  // namespace

const api::Composition& Scene::Data::composition() const {
    return *contents.derived(
        [&] { return scene::Shared(api::compose(*contents, api::Deforming::Deferred)); });
}

const scene::World& Scene::Data::world() const {
    return composition().world;
}

const scene::World& Scene::Data::posedWorld() const {
    if (world().deformations.empty()) return world();
    return *contents.derived(
        [&] { return scene::Shared(api::compose(*contents, api::Deforming::OnHost).world); });
}

const SceneInfo& Scene::Data::info() const {
    return *contents.derived([&] {
        SceneInfo info = describeSources(*contents);
        const scene::World& posed = posedWorld();
        info.triangles = scene::countTriangles(posed);
        info.emissiveTriangles = scene::countEmissiveTriangles(posed);
        info.meshes = static_cast<uint32_t>(posed.meshes.size());
        info.instances = static_cast<uint32_t>(posed.instances.size());
        info.materials = static_cast<uint32_t>(posed.materials.size());
        info.textures = static_cast<uint32_t>(posed.bitmaps.size());
        info.lamps = composition().punctualLights;
        info.cameras = posed.cameras;
        const auto [lo, hi] = scene::Extremes(posed).box();
        info.boundsMin = scene::toVector3(lo);
        info.boundsMax = scene::toVector3(hi);
        return scene::Shared(std::move(info));
    });
}

bool Scene::Data::hasLights() const {
    // No emitter has a deformation.
    return contents.derived([&] {
        return composition().punctualLights > 0 || !world().lights.empty() ||
               scene::countEmissiveTriangles(world()) > 0;
    });
}

bool Scene::Data::hasAddedLights() const {
    const LoadOptions& options = contents->options;
    return !options.suns.empty() || !options.areaLights.empty() || !options.lights.empty() ||
           !contents->lights->empty();
}

const std::vector<std::string>& Scene::Data::corrections() const {
    static const std::vector<std::string> none;
    return contents->file() != nullptr ? contents->file()->corrections : none;
}

bool Scene::Data::framingMoved() const {
    return compareWithFirstRelease(*this).framing;
}

bool Scene::Data::groundMoved() const {
    return compareWithFirstRelease(*this).ground;
}

uint64_t Scene::Data::lineage() const {
    return contents->lineage;
}

}  // namespace raypool
