#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/batch/plan.hpp"

// Where everything lies in a batch's folder, and which shard makes it.
namespace raypool::jobs {

constexpr const char* kTransformsName = "transforms.json";

std::filesystem::path manifestPath(const Batch& job);
std::filesystem::path statusPath(const Batch& job);
std::filesystem::path recordsFolder(const Batch& job);
std::filesystem::path recordPath(const Batch& job, const SceneEntry& scene);
std::filesystem::path ledgerPath(const Batch& job, const SceneEntry& scene);
std::filesystem::path labelRecordsFolder(const Batch& job, const SceneEntry& scene);

// Keeps damaged files whose places were needed.
std::filesystem::path replacedFolder(const Batch& job);

// A process holds the first while it starts, and shares the second while it runs. It holds the
// third while it writes a scene's record and transforms.json.
std::filesystem::path claimLockPath(const Batch& job);
std::filesystem::path runningLockPath(const Batch& job);
std::filesystem::path sceneLockPath(const Batch& job, const SceneEntry& scene);

// Files are written here and then moved, so a killed job leaves no scrap in a scene's folder.
std::filesystem::path draftsFolder(const Batch& job);

// Whether those above may take this name in the batch's folder.
bool isBookkeeping(const std::filesystem::path& name);

// A short, safe name for a scene.
std::string idOf(const SceneEntry& scene);

std::string_view extensionOf(PictureFormat format);  // with no dot
std::string pictureName(const Batch& job, uint32_t shot);
std::string npyName(uint32_t shot, std::string_view aov);

// All the files of a shot, with the picture last.
std::vector<std::string> filesOf(const Batch& job, uint32_t shot);

// The names in a scene's folder that pictures and AOVs have.
std::set<std::string> listShotFiles(const std::filesystem::path& folder);

// Shards take turns at the scenes, or at their shots if there are fewer scenes than shards.
bool ownsScene(const Batch& job, size_t scene);
bool ownsShot(const Batch& job, size_t scene, uint32_t shot);

}  // namespace raypool::jobs
