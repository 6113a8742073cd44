#include "api/scene/shaping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "api/checks.hpp"
#include "api/scene/compose.hpp"
#include "api/scene/options.hpp"
#include "api/scene/parts.hpp"
#include "api/scene_data.hpp"
#include "import/messages.hpp"
#include "scene/validate.hpp"
#include "scene/vectors.hpp"

namespace raypool::api {
namespace {

void requireOfOptions(bool holds, const std::string& fault) {
    if (!holds) throw Error(ErrorCode::InvalidArgument, fault);
}

void requireSameReading(const Contents& contents, const LoadOptions& now) {
    const LoadOptions& was = contents.options;
    requireOfOptions(now.additions.empty() || now.additions == was.additions,
                     "the contents of a scene file can be added only as a scene is loaded");
    if (contents.file() == nullptr) {
        requireOfOptions(now.spinDegrees == 0 && now.sceneIndex == was.sceneIndex &&
                             now.modelUp == was.modelUp && now.units == was.units &&
                             now.pointSize == was.pointSize,
                         "these options change a loaded file, and the scene has none; give them to "
                         "Asset::load");
        return;
    }
    const Source& source = *contents.file()->source;
    requireOfOptions(now.sceneIndex.value_or(source.file.sceneIndex) == source.file.sceneIndex &&
                         (!source.clayAlbedo || now.clayAlbedo == source.clayAlbedo) &&
                         now.pointSize == source.pointSize && (!now.confine || source.confined),
                     "another scene index, clay, point size or confinement needs the file to be "
                     "loaded again");
}

void requireChoicesOfSomeModel(const Contents& contents) {
    const LoadOptions& options = contents.options;
    if (const auto& name = options.variant) {
        requireOfOptions(someModelHas(contents, hasVariant, *name),
                         "no model of the scene has the variant " + importer::inQuotes(*name));
    }
    if (const auto& name = options.animation; name && name != "all") {
        requireOfOptions(someModelHas(contents, hasAnimation, *name),
                         "no model of the scene has the animation " + importer::inQuotes(*name));
    }
}

void followModel(Contents& contents, const Group& group) {
    const scene::Shared<scene::World>& world = group.model->world;
    for (uint32_t i = 0; group.firstMaterial != 0 && i < world->materials.size(); ++i)
        contents.materials.edit().at(group.firstMaterial + i).rebase(world);
}

void placeFile(Contents& contents, std::shared_ptr<const Model> model) {
    if (contents.groups.empty())
        contents.add({model, model}, /*isFile=*/true, /*nodesHaveIds=*/true);
    Group& file = contents.groups.front().edit();
    file.worldFromModel = scene::spinAbout(model->centre, model->options.spinDegrees);
    file.asAdded = file.model = std::move(model);
    file.isPosedApart = false;
    file.validate();
    followModel(contents, file);
}

void takeAddedLights(Contents& contents) {
    const LoadOptions& options = contents.options;
    scene::World lit;
    for (const AreaLight& light : options.areaLights) {
        const Model* file = contents.file();
        scene::addAreaLight(lit, light, file != nullptr ? file->centre : glm::dvec3(0.0), 0);
    }
    for (const Light& light : options.lights) scene::addLight(lit, light, 0);
    scene::validate(lit);
    while (contents.areaLightIds.size() < countPanels(options)) {
        contents.requireRoom(1, 0);
        contents.areaLightIds.push_back(++contents.lastObject);
    }
}

void stageFile(Contents& contents, const std::shared_ptr<const Source>& source,
               const LoadOptions& options) try {
    placeFile(contents, stageModel(source, options));
} catch (const Error& error) {
    if (source->path.empty()) throw;
    throw Error(error.code(), fmt::format("{}: {}", source->path, error.what()));
}

// What was added stands where it does beside the file as that is normalized now.
LoadOptions optionsOfFile(const Contents& contents) {
    LoadOptions options = contents.options;
    const Model& file = *contents.file();
    if (contents.isComposed()) {
        options.normalize = file.options.normalize;
        options.normalization = file.options.normalization;
    }
    if (contents.groups.size() == 1) return options;
    if (options.variant && !hasVariant(file.source->file, *options.variant))
        options.variant.reset();
    if (options.animation && !hasAnimation(file.source->file, *options.animation)) {
        options.animation.reset();
        options.atSeconds.reset();
    }
    return options;
}

void shapeAddedModels(Contents& contents) {
    std::map<std::shared_ptr<const Model>, std::shared_ptr<const Model>> shaped;
    std::set<uint32_t> followed;
    for (scene::Shared<Group>& shared : contents.groups) {
        if (shared->id == 0) continue;
        std::shared_ptr<const Model>& model = shaped[shared->asAdded];
        if (!model) model = shapedBy(contents, shared->asAdded);
        if (model == shared->model) continue;
        Group& group = shared.edit();
        group.model = model;
        group.validate();
        if (followed.insert(group.firstMaterial).second) followModel(contents, group);
    }
}

// As a file's is, it is measured with no time given, so that all frames agree.
scene::Fit measureWhole(Contents contents, Normalize shape) {
    contents.fit.reset();
    contents.options.atSeconds.reset();
    contents.options.animation.reset();
    contents.options.areaLights.clear();
    if (const Model* file = contents.file())
        placeFile(contents, stageModel(file->source, optionsOfFile(contents)));
    shapeAddedModels(contents);
    const scene::World world = compose(contents, Deforming::OnHost).world;
    return scene::findFit(scene::Extremes(world), shape);
}

void fitWhole(Contents& contents) {
    const LoadOptions& options = contents.options;
    const LoadOptions ofFile =
        contents.file() != nullptr ? contents.file()->options : LoadOptions{};
    const Normalize shape =
        options.normalize != ofFile.normalize ? options.normalize : Normalize::None;
    if (shape != Normalize::None) {
        if (shape != contents.fitShape) contents.fit = measureWhole(contents, shape);
    } else if (const auto& given = options.normalization;
               given && !ofFile.normalization && options.normalize == Normalize::None) {
        contents.fit = fitOf(*given);
    } else {
        contents.fit = contents.savedFit;
    }
    contents.fitShape = shape;
}

}  // namespace

std::shared_ptr<const Source> readSource(const std::filesystem::path& path,
                                         const LoadOptions& options) {
    const importer::Options reading{.sceneIndex = options.sceneIndex,
                                    .textures = !options.clayAlbedo,
                                    .confine = options.confine,
                                    .allowedFolders = options.allowedFolders,
                                    .spareUvs = options.spareUvs,
                                    .pointSize = options.pointSize};
    Source source = sourceOf(importer::importScene(path, reading), options);
    source.path = path.string();
    source.wholePath = absolute(path);
    std::error_code unknown;
    source.writtenAt = last_write_time(path, unknown);
    return std::make_shared<const Source>(std::move(source));
}

Contents contentsOfFile(const std::shared_ptr<const Source>& source, const LoadOptions& options) {
    Contents contents;
    contents.options = options;
    if (source) stageFile(contents, source, options);
    takeAddedLights(contents);
    return contents;
}

void applyOptions(Contents& contents, const LoadOptions& options) {
    requireSameReading(contents, options);
    contents.options = options;
    if (contents.file() == nullptr || contents.groups.size() > 1)
        requireChoicesOfSomeModel(contents);
    if (const Model* file = contents.file())
        stageFile(contents, std::shared_ptr(file->source), optionsOfFile(contents));
    shapeAddedModels(contents);
    takeAddedLights(contents);
    fitWhole(contents);
}

std::shared_ptr<const Model> shapedBy(const Contents& contents,
                                      const std::shared_ptr<const Model>& own) {
    const LoadOptions& all = contents.options;
    const importer::Imported& file = own->source->file;
    LoadOptions options = own->options;
    bool isChanged = false;
    const auto change = [&](auto& option, const auto& value) {
        isChanged |= option != value;
        option = value;
    };
    if (!options.variant && all.variant && hasVariant(file, *all.variant))
        change(options.variant, all.variant);
    if (!file.rig.clips.empty()) {
        if (!options.animation && all.animation && hasAnimation(file, *all.animation))
            change(options.animation, all.animation);
        if (all.atSeconds && (options.animation || options.atSeconds || !all.animation))
            change(options.atSeconds, options.atSeconds.value_or(0) + *all.atSeconds);
    }
    change(options.flatShading, options.flatShading || all.flatShading);
    change(options.sceneLights, options.sceneLights && all.sceneLights);
    if (!own->world->lights.empty()) {
        // The scale that suits the loaded file's units leaves the others' lights as they are.
        const float usual = contents.file() != nullptr ? contents.file()->source->lightScale : 1;
        if (all.lightScale.value_or(usual) != usual)
            change(options.lightScale, own->lightScale * (*all.lightScale / usual));
        if (options.lightRadius == 0) change(options.lightRadius, all.lightRadius);
        if (options.sunAngleDegrees == 0) change(options.sunAngleDegrees, all.sunAngleDegrees);
    }
    return isChanged ? stageModel(own->source, options) : own;
}

void poseGroup(const Contents& contents, Group& group, const Pose& pose) {
    LoadOptions options = group.asAdded->options;
    options.animation = pose.animation;
    options.atSeconds = pose.atSeconds;
    checkLoadOptions(options);
    group.asAdded = stageModel(group.asAdded->source, options);
    group.model = group.id == 0 ? group.asAdded : shapedBy(contents, group.asAdded);
    group.isPosedApart = group.id == 0;
    checkAsArgument([&] { group.validate(); });
}

bool someModelHas(const Contents& contents,
                  bool (*has)(const importer::Imported&, const std::string&),
                  const std::string& name) {
    return std::ranges::any_of(contents.groups, [&](const scene::Shared<Group>& group) {
        return has(group->model->source->file, name);
    });
}

uint32_t countPanels(const LoadOptions& options) {
    return static_cast<uint32_t>(options.areaLights.size() +
                                 std::ranges::count_if(options.lights, scene::isPanel));
}

Vector3 beforeFit(const Scene& scene, const Vector3& point) {
    const scene::Fit fit = scene.data().contents->fit.value_or(scene::Fit{});
    return scene::toVector3(scene::fromVector3(point) / fit.scale + fit.centre);
}

Scene sceneOfContents(Contents contents) {
    const std::string path = contents.file() != nullptr ? contents.file()->source->path : "";
    Scene made(std::make_shared<Scene::Data>(Scene::Data{std::move(contents)}));
    try {
        made.data().world();  // a variant may have too many emitters
    } catch (const Error& error) {
        if (path.empty()) throw;
        throw Error(error.code(), fmt::format("{}: {}", path, error.what()));
    }
    return made;
}

}  // namespace raypool::api
