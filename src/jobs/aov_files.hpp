#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "image/aov_pngs.hpp"
#include "raypool/job.hpp"
#include "raypool/shots.hpp"

namespace raypool::jobs {

// The files beside a picture that hold its AOVs.
struct AovFiles {
    bool inExr = false;  // which has all of them, and may be the picture itself
    std::vector<image::AovPng> pngs;
    double depthScale = image::kMillimetre;
};

// With `asPngs`, an EXR is needed only for the AOVs that no PNG can hold.
AovFiles aovFilesOf(const std::vector<std::string_view>& aovs, bool asPngs);
AovFiles aovFilesOf(const Job& job);

// The job's, or else one that reaches all of the scene from each of the shots.
double depthScaleFor(const Job& job, const SceneInfo& scene, std::span<const Shot> shots);

std::filesystem::path pathOfAovPng(const std::filesystem::path& picture, const image::AovPng& png);

// All of them, but not the picture.
std::vector<std::filesystem::path> pathsOf(const AovFiles& files,
                                           const std::filesystem::path& picture);

// A warning for each thing that the picture's file and those cannot hold.
std::vector<std::string> lossesOf(const AovFiles& files, const std::filesystem::path& path,
                                  const Image& picture, const DisplaySettings& display);

}  // namespace raypool::jobs
