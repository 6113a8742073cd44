#include "batch/publish.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api/aovs.hpp"
#include "api/picture_files.hpp"
#include "batch/layout.hpp"
#include "core/files.hpp"
#include "image/brightness.hpp"
#include "image/npy.hpp"

namespace raypool::batch {
namespace {

std::filesystem::path draftPath(const Job& job, const SceneEntry& scene, const std::string& name) {
    return draftsFolder(job) / fmt::format("{}-{}", idOf(scene), name);
}

void moveIntoPlace(const Job& job, const SceneEntry& scene, const std::string& name) {
    const std::filesystem::path target = job.output / scene.folder / name;
    std::error_code failure;
    rename(draftPath(job, scene, name), target, failure);
    if (failure) {
        throw Error(ErrorCode::CannotWrite,
                    fmt::format("cannot write '{}': {}", target.string(), failure.message()));
    }
}

std::string whyBlank(const Image& picture, float exposureStops) {
    using enum image::Brightness::Verdict;
    switch (image::judgeBrightness(picture, exposureStops).verdict) {
        case Empty: return "all transparent";
        case Black: return "nearly all black";
        case White: return "burnt out to white";
        case Fine: break;
    }
    const bool flat =
        std::equal(picture.rgba.begin() + 4, picture.rgba.end(), picture.rgba.begin());
    return flat && picture.rgba.size() > 4 ? "all one colour" : "";
}

}  // namespace

void resetDrafts(const Job& job) {
    removeDrafts(job);
    makeFolder(draftsFolder(job));
}

void removeDrafts(const Job& job) {
    std::error_code harmless;
    remove_all(draftsFolder(job), harmless);
}

void publishTransforms(const Job& job, const SceneEntry& scene, const std::string& text) {
    makeFolder(job.output / scene.folder);
    writeFileAtomically(draftPath(job, scene, kTransformsName), text);
    moveIntoPlace(job, scene, kTransformsName);
}

std::string publishShot(const Job& job, const SceneEntry& scene, uint32_t shot, Image picture,
                        const DisplaySettings& display) {
    const bool onlyForAovs = job.settings.bounces == 0 && !picture.channels.empty();
    std::string blank = onlyForAovs ? "" : whyBlank(picture, display.exposureStops);
    if (job.denoise) picture = api::denoiseKeeping(std::move(picture), job.settings.aovs);
    if (job.npyAovs) {
        for (const std::string_view aov : api::namesOf(job.settings.aovs)) {
            writeFileAtomically(draftPath(job, scene, npyName(shot, aov)),
                                image::encodeNpy(picture, aov));
        }
        picture.channels.clear();
    }
    api::writePicture(draftPath(job, scene, pictureName(job, shot)), picture, display);
    for (const std::string& name : filesOf(job, shot)) moveIntoPlace(job, scene, name);
    return blank;
}

}  // namespace raypool::batch
