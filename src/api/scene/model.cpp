#include "api/scene/model.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "api/checks.hpp"
#include "api/scene/options.hpp"
#include "scene/light_units.hpp"
#include "scene/overrides.hpp"
#include "scene/validate.hpp"
#include "scene/vectors.hpp"

namespace raypool::api {
namespace {

// It is measured at rest, so that all poses agree.
scene::Fit fitAtRest(Model& model) {
    const LoadOptions& options = model.options;
    if (options.normalize == Normalize::None) {
        if (options.normalization) return fitOf(*options.normalization);
        if (options.spinDegrees == 0 && options.areaLights.empty()) return {};
    }
    const scene::Shared<scene::World>& world = model.source->atRest;
    const auto [fit, isCorrected] = world.derived(options.normalize, [&] {
        const scene::Extremes seen(*world);
        const scene::Fit ofSeen = scene::findFit(seen, options.normalize);
        // Release 0.1 also counted corners that cannot be seen.
        const auto ofAll = [&] {
            return scene::findFit(scene::Extremes(*world, scene::Reach::OfAllCorners),
                                  options.normalize);
        };
        return std::pair(ofSeen, seen.isTrimmed() && ofSeen != ofAll());
    });
    if (isCorrected) {
        model.corrections.emplace_back(
            "the centre and size of a model with stray or invisible parts");
    }
    // A quarter turn keeps the sides of the bounds, so the file can be measured as it is stored.
    const glm::dmat3 meant(scene::meantFromStored(options.modelUp, options.units));
    const bool isScaled = options.normalize != Normalize::None;
    return {meant * fit.centre, isScaled ? fit.scale / scene::metresIn(options.units) : 1};
}

void dressModel(Model& model) {
    const LoadOptions& options = model.options;
    scene::Shared<scene::World>& world = model.world;
    if (const scene::Variant* variant = chooseVariant(model.source->file.variants, options)) {
        scene::applyVariant(world.edit(), *variant);
    }
    if (options.flatShading) scene::makeFlatShaded(world.edit());
    if (!options.sceneLights) scene::turnLightsOff(world.edit());
    model.lightScale =
        options.lightScale.value_or(world->lights.empty() ? 1 : model.source->lightScale);
    if (model.lightScale == 1) return;
    for (scene::PunctualLight& light : world.edit().lights) light.intensity *= model.lightScale;
}

}  // namespace

Source sourceOf(importer::Imported file, const LoadOptions& options) {
    Source source{.clayAlbedo = options.clayAlbedo,
                  .pointSize = options.pointSize,
                  .confined = options.confine,
                  .lightScale = scene::chooseLightScale(file.world, file.generator)};
    if (options.clayAlbedo) scene::makeClay(file.world, file.rig, *options.clayAlbedo);
    for (const scene::Instance& instance : file.world.instances) {
        source.nodeCount = std::max(source.nodeCount, instance.object + 1);
    }
    if (!file.objects.empty())
        source.nodeCount = file.objects.back().first + file.objects.back().count;
    source.instanceCount = std::max(file.world.instances.size(), file.rig.instances.size());
    source.atRest = std::exchange(file.world, {});
    source.file = std::move(file);
    return source;
}

scene::Fit fitOf(const Normalization& given) {
    checkRange("the normalization's scale", given.scale, 1e-30, 1e30);
    return {0.0 - scene::fromVector3(given.offset), given.scale};
}

std::string_view Source::nameOf(uint32_t node) const {
    const std::vector<importer::NamedObjects>& runs = file.objects;
    const auto after = std::ranges::upper_bound(runs, node, {}, &importer::NamedObjects::first);
    return after == runs.begin() ? std::string_view() : std::prev(after)->name;
}

std::span<const uint32_t> Source::nodesNamed(std::string_view name) const {
    const auto nameOfNode = [&](uint32_t node) { return nameOf(node); };
    const std::vector<uint32_t>& byName = *atRest.derived([&] {
        std::vector<uint32_t> order(nodeCount);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, nameOfNode);
        return scene::Shared(std::move(order));
    });
    return {std::ranges::lower_bound(byName, name, {}, nameOfNode),
            std::ranges::upper_bound(byName, name, {}, nameOfNode)};
}

std::span<const uint32_t> Model::instancesOf(uint32_t node) const {
    const auto nodeOf = [&](uint32_t instance) { return world->instances[instance].object; };
    const std::vector<uint32_t>& byNode = *world.derived([&] {
        std::vector<uint32_t> order(world->instances.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, nodeOf);
        return scene::Shared(std::move(order));
    });
    return {std::ranges::lower_bound(byNode, node, {}, nodeOf),
            std::ranges::upper_bound(byNode, node, {}, nodeOf)};
}

const scene::Deformation* Model::deformationOf(uint32_t mesh) const {
    const auto& all = world->deformations;  // in the order of their meshes
    const auto found = std::ranges::lower_bound(all, mesh, {}, &scene::Deformation::mesh);
    return found != all.end() && found->mesh == mesh ? &*found : nullptr;
}

scene::Box Model::reachOf(const scene::Deformation& deformation) const {
    return world.derived(deformation.mesh, [&] {
        return scene::reachOf(world->meshes[deformation.mesh], deformation);
    });
}

scene::Shared<scene::Mesh> Model::baked(const scene::Deformation& deformation) const {
    return world.derived(deformation.mesh, [&] {
        return scene::Shared(scene::deformed(*world->meshes[deformation.mesh], deformation));
    });
}

std::shared_ptr<const Model> stageModel(std::shared_ptr<const Source> source,
                                        const LoadOptions& options) {
    Model model{
        .options = options, .world = source->atRest, .corrections = source->file.corrections};
    model.source = std::move(source);
    const scene::Fit fit = fitAtRest(model);
    animate(model.world, model.source->file.rig, options, model.corrections);
    dressModel(model);
    if (options.modelUp != UpAxis::Y || options.units != Units::Metres)
        scene::applyConventions(model.world.edit(), options.modelUp, options.units);
    if (options.normalize != Normalize::None || options.normalization) {
        scene::applyFit(model.world.edit(), fit);
        model.fit = fit;
    } else {
        model.centre = fit.centre;
    }
    if (options.lightRadius > 0 || options.sunAngleDegrees > 0)
        scene::sizeLights(model.world.edit(), options.lightRadius, options.sunAngleDegrees);
    scene::validateCamerasAndLights(*model.world);
    return std::make_shared<const Model>(std::move(model));
}

}  // namespace raypool::api
