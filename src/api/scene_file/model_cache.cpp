#include "api/scene_file/model_cache.hpp"

#include "api/scene/shaping.hpp"
#include "api/scene_file/values.hpp"

namespace raypool::api {

std::shared_ptr<const Source> ModelCache::source(const std::filesystem::path& path,
                                                 const LoadOptions& options) {
    // Only the folders' links are followed: a model's side files lie beside its own name.
    std::error_code unknown;
    const std::filesystem::path folder = canonical(absolute(path).parent_path(), unknown);
    std::string key = fmt::format(
        "{:?} {} {} {} {} {}", (unknown ? path : folder / path.filename()).string(),
        options.sceneIndex ? int64_t{*options.sceneIndex} : -1, options.clayAlbedo.value_or(-1),
        options.pointSize.value_or(-1), options.confine, options.spareUvs);
    for (const std::filesystem::path& allowed : options.allowedFolders)
        key += fmt::format("{:?}", allowed.string());
    std::shared_ptr<const Source>& source = sources_[key];
    if (!source) source = readSource(path, options);
    return source;
}

std::shared_ptr<const Model> ModelCache::model(const std::filesystem::path& path,
                                               const LoadOptions& options) {
    const std::shared_ptr<const Source> read = source(path, options);
    std::string key = linesOfOptions(options);
    if (const auto& given = options.normalization)
        key += fmt::format("{} {}", given->scale, given->offset);
    std::shared_ptr<const Model>& model = models_[{read.get(), key}];
    if (!model) model = stageModel(read, options);
    return model;
}

}  // namespace raypool::api
