#include "jobs/aov_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "api/settings/table.hpp"
#include "image/image_files.hpp"
#include "raypool/outputs.hpp"
#include "scene/vectors.hpp"

namespace raypool::jobs {

AovFiles aovFilesOf(const std::vector<std::string_view>& aovs, bool asPngs) {
    if (!asPngs) return {!aovs.empty()};
    return {!std::ranges::all_of(aovs, image::fitsInPngs), image::aovPngsOf(aovs)};
}

AovFiles aovFilesOf(const Job& job) {
    return aovFilesOf(api::namesOf(job.settings.aovs), job.batch.aovFormat == AovFormat::Png);
}

double depthScaleFor(const Job& job, const SceneInfo& scene, std::span<const Shot> shots) {
    if (job.depthScale) return *job.depthScale;
    const glm::dvec3 lo = scene::fromVector3(scene.boundsMin);
    const glm::dvec3 hi = scene::fromVector3(scene.boundsMax);
    double farthest = 0;
    for (const Shot& shot : shots) {
        const glm::dvec3 eye = scene::fromVector3(shot.camera.eye);
        const double toFarCorner = glm::length(glm::max(eye - lo, hi - eye));
        // The bounds are of one moment, and an animation may leave them.
        farthest = std::max(farthest, shot.seconds ? 2 * toFarCorner : toFarCorner);
    }
    return image::chooseDepthScale(farthest);
}

std::filesystem::path pathOfAovPng(const std::filesystem::path& picture, const image::AovPng& png) {
    return std::filesystem::path(picture).replace_extension(fmt::format(".{}.png", png.name));
}

std::vector<std::filesystem::path> pathsOf(const AovFiles& files,
                                           const std::filesystem::path& picture) {
    std::vector<std::filesystem::path> paths;
    if (files.inExr && !siblingExr(picture).empty()) paths.push_back(siblingExr(picture));
    for (const image::AovPng& png : files.pngs) paths.push_back(pathOfAovPng(picture, png));
    return paths;
}

std::vector<std::string> lossesOf(const AovFiles& files, const std::filesystem::path& path,
                                  const Image& picture, const DisplaySettings& display) {
    std::vector losses{image::lossOfAlpha(image::outputFormatOf(path), picture, display)};
    for (const image::AovPng& png : files.pngs)
        losses.push_back(image::lossInAovPng(picture, png, files.depthScale));
    std::erase(losses, "");
    return losses;
}

}  // namespace raypool::jobs
