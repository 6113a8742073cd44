#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "jobs/batch/plan.hpp"
#include "platform/files.hpp"

namespace raypool::jobs {

// Throws CannotWrite if a file of another kind has a status file's name.
void checkIsStatusFile(const std::filesystem::path& path);

// A shard's status file, with a line of JSON for each event. A scene that was started and never
// ended was there when a process died. Any thread may call it.
class StatusLog {
public:
    // Reads the earlier runs' lines, and keeps other processes out. Throws CannotWrite.
    explicit StatusLog(std::filesystem::path path);
    StatusLog(const StatusLog&) = delete;
    StatusLog& operator=(const StatusLog&) = delete;
    ~StatusLog();  // ends the scenes that are still open as "stopped"

    // Whether an earlier run died with this scene open, and none has finished it since.
    bool isSuspect(const SceneEntry& scene) const;

    // How many runs in a row died so. One that added to the scene's `pictures` starts the count
    // anew, since schedulers kill healthy jobs too.
    uint32_t deaths(const SceneEntry& scene, uint32_t pictures) const;

    void started(const SceneEntry& scene, uint32_t pictures);
    void done(const SceneEntry& scene);
    void failed(const SceneEntry& scene, const std::string& reason);
    void skipped(const SceneEntry& scene, const std::string& reason);
    void blank(const SceneEntry& scene, const std::string& picture, const std::string& reason);

private:
    struct History {
        uint32_t deaths = 0;
        bool open = false;
        uint32_t pictures = 0;  // when it was last started

        uint32_t deathsGiven(uint32_t picturesNow) const;
    };
    struct Event {
        const char* name;
        std::string reason;
        std::string picture;
        std::optional<uint32_t> pictures;
    };

    void replay(const std::string& text);
    void append(const SceneEntry& scene, const Event& event);
    void write(const std::string& line);

    std::filesystem::path path_;
    platform::File file_;
    std::map<std::string, History> earlier_;  // by id; constant once read
    std::mutex mutex_;
    std::map<std::string, SceneEntry> open_;
    bool cutShort_ = false;  // the last line, by a crash or a full disk
};

}  // namespace raypool::jobs
