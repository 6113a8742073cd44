// Loading a scene file, and loading a scene's models again.
#include "api/scene_file/load.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api/scene/parts.hpp"
#include "api/scene/shaping.hpp"
#include "api/scene_data.hpp"
#include "api/scene_file/build.hpp"
#include "raypool/scene_file.hpp"

namespace raypool {
namespace api {
namespace {

struct Recipe {
    std::filesystem::path input;
    LoadOptions inputOptions;         // under which the documents were placed beside it
    std::vector<Document> documents;  // in the order in which they are added
    LoadOptions options;
    std::optional<Pose> pose;
    Provenance provenance;
};

// These may be meant for a model that is still to be added.
LoadOptions withoutChoices(LoadOptions options) {
    options.variant.reset();
    options.animation.reset();
    options.atSeconds.reset();
    return options;
}

Scene follow(Recipe recipe, ModelCache& models, const Origin& ofInput = {}) {
    const LoadOptions first = withoutChoices(recipe.inputOptions);
    const auto readInput = [&] { return models.source(recipe.input, first); };
    Contents contents =
        contentsOfFile(recipe.input.empty() ? nullptr : ofInput.blame(readInput, "input"), first);
    for (const Document& document : recipe.documents)
        addDocument(contents, document, models, recipe.provenance);
    contents.provenance = std::make_shared<const Provenance>(std::move(recipe.provenance));
    applyOptions(contents, recipe.options);
    const bool isPosed = recipe.pose && contents.file() != nullptr;
    if (isPosed) poseGroup(contents, contents.groups.front().edit(), *recipe.pose);
    return sceneOfContents(std::move(contents));
}

void forEachMap(Document& document, const auto& visit) {
    const auto visitAll = [&](NamedEdits& edits) {
        for (MaterialEntry& entry : edits.materials) {
            entry.patch.forEachInput([&]<typename Value>(const char*, Value Material::*member) {
                if constexpr (std::is_same_v<Value, std::optional<TextureMap>>) {
                    if (auto& map = entry.patch.values.*member) visit(*map);
                }
            });
        }
    };
    visitAll(document.edits);
    for (ObjectEntry& object : document.objects) visitAll(object.edits);
}

// With no input, the options that say how a model is meant are for the objects that do not say.
void lendConventions(Document& document, const LoadOptions& all) {
    for (ObjectEntry& object : document.objects) {
        LoadOptions& own = object.options;
        if (!object.origin.has("model-up")) own.modelUp = all.modelUp;
        if (!object.origin.has("units")) own.units = all.units;
        if (!own.pointSize) own.pointSize = all.pointSize;
        if (!own.sceneIndex) own.sceneIndex = all.sceneIndex;
    }
}

Origin originOfInput(const FileSettings& file) {
    return {file.path.string(), file.inputLine, {{"input", file.inputLine}}};
}

// Reads the files from the outermost inwards. `own` gets their settings.
Recipe readRecipe(const std::filesystem::path& path, const LoadOptions& options, Job& own) try {
    Recipe recipe{.input = path};
    Provenance& provenance = recipe.provenance;
    Job merged{.load = options};
    while (isSceneFile(recipe.input)) {
        checkNesting(recipe.documents.size(), path);
        const Document& document =
            *recipe.documents.insert(recipe.documents.begin(), readDocument(recipe.input));
        applySceneFileSettings(own, document.settings, JobKind::Render, isInput);
        if (options.takesFileOptions)
            applySceneFileSettings(merged, document.settings, JobKind::Render, isInput);
        provenance.settings.push_back(document.settings);
        provenance.settings.back().path = absolute(recipe.input);
        if (!recipe.pose) recipe.pose = document.pose;
        recipe.input = document.settings.input;
        if (recipe.input.empty()) break;
        requireRegularFile(originOfInput(document.settings), "input", recipe.input);
        provenance.files.push_back(recipe.input);
    }
    if (!options.additions.empty()) {
        recipe.documents.push_back(readDocument(options.additions));
        provenance.files.push_back(options.additions);
    }
    recipe.options = std::move(merged.load);
    recipe.options.takesFileOptions = false;
    return recipe;
} catch (const Error& error) {
    throw Error(ErrorCode::InvalidInput, printable(error.what()));
}

}  // namespace

Scene loadSceneFile(const std::filesystem::path& path, const LoadOptions& options) {
    Job own;
    Recipe recipe = readRecipe(path, options, own);
    LoadOptions& all = recipe.options;
    bool hasObjects = false;
    for (Document& document : recipe.documents) {
        forEachMap(document, [&](const TextureMap&) { all.spareUvs = true; });
        hasObjects |= !document.objects.empty();
        if (recipe.input.empty()) lendConventions(document, all);
    }
    recipe.inputOptions = all;
    Origin ofInput;
    if (isSceneFile(path)) {
        if (recipe.input.empty() &&
            !std::ranges::any_of(recipe.provenance.settings, &FileSettings::hasContents)) {
            throw Error(ErrorCode::InvalidInput,
                        fmt::format("{}: it names no input and has no [[object]]; give a file of "
                                    "settings alone as ‹config›",
                                    path.string()));
        }
        if (hasObjects && all.spinDegrees != 0)
            throw Error(ErrorCode::InvalidArgument,
                        "spinDegrees turns one model, not a scene file's objects");
        recipe.provenance.path = absolute(path);
        recipe.inputOptions.normalize = own.load.normalize;
        recipe.inputOptions.normalization.reset();
        ofInput = originOfInput(recipe.documents.front().settings);
    }
    if (all.animation != own.load.animation || all.atSeconds != own.load.atSeconds)
        recipe.pose.reset();
    ModelCache models;
    return follow(std::move(recipe), models, ofInput);
}

}  // namespace api

std::vector<Scene> reloadScenes(std::span<const Scene> scenes) {
    api::ModelCache models;
    std::map<std::filesystem::path, Texture> textures;
    std::vector<Scene> fresh;
    for (const Scene& scene : scenes) {
        const api::Contents& contents = *scene.data().contents;
        api::Recipe recipe{.inputOptions = contents.options,
                           .documents = {api::documentOf(contents)},
                           .options = contents.options};
        api::Document& document = recipe.documents.front();
        recipe.pose = document.pose;
        if (const api::Model* file = contents.file()) {
            recipe.input = file->source->wholePath;
            recipe.inputOptions.normalize = file->options.normalize;
            recipe.inputOptions.normalization = file->options.normalization;
        }
        // The options would give that again, and may later take it away.
        if (contents.fit != contents.savedFit) document.normalization.reset();
        if (const auto& kept = contents.provenance)
            recipe.provenance = {kept->path, kept->settings, kept->files};
        api::forEachMap(document, [&](TextureMap& map) {
            const std::filesystem::path file = map.texture.data().file;
            if (file.empty()) return;
            if (!textures.contains(file)) textures.emplace(file, Texture::load(file));
            map.texture = textures.at(file);
        });
        fresh.push_back(api::follow(std::move(recipe), models));
    }
    return fresh;
}

}  // namespace raypool
