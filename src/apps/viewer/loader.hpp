#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "apps/viewer/stage.hpp"
#include "apps/viewer/watch.hpp"
#include "core/stopwatch.hpp"
#include "raypool/look.hpp"

namespace raypool::viewer {

// What one change to the Source has brought.
struct Loaded {
    enum class Kind { NewScene, SameScene, NewPose, NewEnvironment };

    Kind kind;
    Source source;
    std::shared_ptr<Stage> stage;  // for all but an environment
    Environment environment;
    raypool::Look look;  // for a new scene
};

struct LoadProgress {
    std::string step;
    float share = 0;  // of the steps, that are done
    double seconds = 0;
};

// Reads files and builds BVHs on another thread, one change at a time, and again when the files
// change. A change that fails leaves the Source as it was.
class Loader {
public:
    using LookTask = std::function<raypool::Look(const Scene&)>;

    // `load` serves until the first scene is opened. As each new scene starts to load,
    // `prepareLook` gives a task, which then runs on the loading thread.
    Loader(const gpu::Device& device, LoadOptions load, std::function<LookTask()> prepareLook);

    const Source& source() const { return source_; }

    void openScene(const std::filesystem::path& file);
    void openEnvironment(const std::filesystem::path& file);
    void forgetEnvironment();
    // Of poses that wait their turn, only the last is made.
    void pose(const LoadOptions& options);

    // Starts what is due and returns what has finished, or throws why it failed. It never waits.
    std::optional<Loaded> poll();

    bool isBusy() const { return running_.valid() || !queue_.empty(); }
    std::optional<LoadProgress> progress() const;

    static constexpr double kWatchSeconds = 0.25;

private:
    struct Change {
        Loaded::Kind kind;
        std::filesystem::path file;  // empty for the one that is open
        LoadOptions load;
    };

    void start(const Change& change);
    Loaded load(Loaded::Kind kind, const Source& source, const std::optional<Scene>& earlier,
                const LookTask& chooseLook);
    void watchFiles();

    const gpu::Device& device_;
    std::function<LookTask()> prepareLook_;
    std::optional<float> givenLightScale_;
    Source source_;
    std::optional<Scene> scene_;
    std::deque<Change> queue_;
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
