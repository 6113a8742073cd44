#include <glm/geometric.hpp>
#include <set>

#include "api/scene/compose.hpp"
#include "api/scene_data.hpp"
#include "scene/measure.hpp"
#include "scene/orbit.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace {

SceneInfo describeLoadedFile(const api::Model& model) {
    const importer::Imported& file = model.source->file;
    SceneInfo info{
        .format = file.format, .sceneCount = file.sceneCount, .sceneIndex = file.sceneIndex};
    for (const scene::Variant& variant : file.variants) info.variants.push_back(variant.name);
    for (const scene::Clip& clip : file.rig.clips)
        info.animations.push_back({clip.name, clip.seconds});
    if (model.fit) {
        info.normalizeScale = model.fit->scale;
        info.normalizeOffset = scene::toVector3(0.0 - model.fit->centre);
    }
    info.lightScale = model.lightScale;
    return info;
}

SceneInfo describeSources(const api::Contents& contents) {
    SceneInfo info =
        contents.file() != nullptr ? describeLoadedFile(*contents.file()) : SceneInfo{};
    const auto append = [](auto& to, const auto& from) {
        to.insert(to.end(), from.begin(), from.end());
    };
    std::set<const api::Source*> seen;
    for (const scene::Shared<api::Group>& group : contents.groups) {
        const api::Source& source = *group->model->source;
        if (!seen.insert(&source).second) continue;
        append(info.ignored, source.file.ignored);
        append(info.warnings, source.file.warnings);
        append(info.sideFiles, source.file.sideFiles);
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
        return composition().punctualLights > 0 || scene::countEmissiveTriangles(world()) > 0;
    });
}

bool Scene::Data::hasAddedLights() const {
    return !contents->suns.empty() || !contents->areaLights.empty() || !contents->lights->empty();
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
