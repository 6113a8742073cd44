#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <optional>
#include <string>

#include "apps/viewer/frame.hpp"
#include "apps/viewer/watch.hpp"
#include "raypool/shots.hpp"

namespace raypool::viewer {

struct Loaded {
    enum class Kind { NewScene, SameScene, NewEnvironment };

    Kind kind;
    Frame frame;      // its job; for a scene, that and its stage; for a new one, a camera too
    LookReport look;  // of a new scene
};

struct LoadProgress {
    std::string step;
    float share = 0;  // of the steps, that are done
    double seconds = 0;
};

// Reads files and builds BVHs on another thread, one file at a time, and again when they change.
// Each new scene gets its own light and exposure, but for what the user has given or changed.
class Loader {
public:
    Loader(const gpu::Device& device, const Job& job)
        : device_(device), asked_(job), settled_(job) {}

    void open(Loaded::Kind kind, const std::filesystem::path& file) {
        queue_.emplace_back(kind, file);
    }

    // Starts what is due. If a file has been read, it puts that into `job` and returns it, or
    // throws why it failed and leaves `job` as it was. It never waits.
    std::optional<Loaded> poll(Job& job);

    bool isBusy() const { return running_.valid() || !queue_.empty(); }
    std::optional<LoadProgress> progress() const;

    static constexpr double kWatchSeconds = 0.25;

private:
    void start(Loaded::Kind kind, const std::filesystem::path& file, Job job);
    Loaded load(Loaded::Kind kind, Job job);
    void adoptScene(const Loaded& loaded, Job& job);
    void watchFiles(const Job& job);

    const gpu::Device& device_;
    Job asked_;  // the open scene's job, before and after its look was chosen
    Job settled_;
    Job atStart_;  // the viewer's job when the running load began, and what that load was given
    Job loading_;
    bool hasScene_ = false;
    bool hasPunctualLights_ = false;  // of the file's own
    std::deque<std::pair<Loaded::Kind, std::filesystem::path>> queue_;
    Watch sceneFiles_;
    Watch nextFile_;
    Watch environmentFile_;
    Stopwatch sinceWatching_;

    Stopwatch sinceStart_;
    std::string fileName_;
    std::atomic<bool> building_ = false;
    std::future<Loaded> running_;  // last, since its destructor waits for the thread
};

}  // namespace raypool::viewer
