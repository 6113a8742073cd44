#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "batch/job.hpp"

// Where everything lies in a batch's folder, and which shard makes it.
namespace raypool::batch {

constexpr const char* kTransformsName = "transforms.json";

std::filesystem::path manifestPath(const Job& job);
std::filesystem::path statusPath(const Job& job);
std::filesystem::path recordsFolder(const Job& job);
std::filesystem::path recordPath(const Job& job, const SceneEntry& scene);
std::filesystem::path ledgerPath(const Job& job, const SceneEntry& scene);

// Keeps damaged files whose places were needed.
std::filesystem::path replacedFolder(const Job& job);

// A process holds the first while it starts, and shares the second while it runs. It holds the
// third while it writes a scene's record and transforms.json.
std::filesystem::path claimLockPath(const Job& job);
std::filesystem::path runningLockPath(const Job& job);
std::filesystem::path sceneLockPath(const Job& job, const SceneEntry& scene);

// Files are written here and then moved, so a killed job leaves no scrap in a scene's folder.
std::filesystem::path draftsFolder(const Job& job);

// Whether those above may take this name in the batch's folder.
bool isBookkeeping(const std::filesystem::path& name);

// A short, safe name for a scene.
std::string idOf(const SceneEntry& scene);

std::string pictureName(const Job& job, uint32_t shot);
std::string npyName(uint32_t shot, std::string_view aov);

// All the files of a shot, with the picture last.
std::vector<std::string> filesOf(const Job& job, uint32_t shot);

// The names in a scene's folder that pictures and AOVs have.
std::set<std::string> listShotFiles(const std::filesystem::path& folder);

// Shards take turns at the scenes, or at their shots if there are fewer scenes than shards.
bool ownsScene(const Job& job, size_t scene);
bool ownsShot(const Job& job, size_t scene, uint32_t shot);

}  // namespace raypool::batch
