#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "apps/viewer/frame.hpp"
#include "apps/viewer/history.hpp"
#include "apps/viewer/watch.hpp"
#include "raypool/shots.hpp"

namespace raypool::viewer {

struct LoadRequest {
    enum class Kind { NewScene, SameScene, NewEnvironment, AddedModel };

    Kind kind;
    std::filesystem::path file;
    std::optional<Vector3> foot;  // where an added model is to stand
};

struct Loaded {
    LoadRequest request;
    Frame frame;      // its job; for a scene, that and its stage; for a new one, a camera too
    LookReport look;  // of a new scene
    std::optional<Asset> model;  // to be added
    // For the same scene, what has become of each version.
    std::map<std::shared_ptr<const Scene>, std::shared_ptr<const Scene>> reloaded;
};

struct LoadProgress {
    std::string step;
    float share = 0;  // of the steps, that are done
    double seconds = 0;
};

// Reads files and builds BVHs on another thread, one file at a time, and again when they change.
// A scene file brings its own settings. A model gets its own light and exposure, but for what the
// user has given or changed.
class Loader {
public:
    Loader(const gpu::Device& device, const Job& job)
        : device_(device), typed_(job), asked_(job), settled_(job) {}

    void open(LoadRequest request) { queue_.push_back(std::move(request)); }

    // Starts what is due; a reload is of `now` and of all the versions in `history`. Returns what
    // has been read, or throws why that failed. It never waits.
    std::optional<Loaded> poll(const Frame& now, const History& history);

    // Gives `job` the settings of a new scene that poll has returned.
    void adopt(const Loaded& loaded, Job& job);

    bool isBusy() const { return running_.valid() || !queue_.empty(); }
    std::optional<LoadProgress> progress() const;

    static constexpr double kWatchSeconds = 0.25;

private:
    void start(LoadRequest request, const Frame& now, const History& history);
    Job jobForNewScene(const std::filesystem::path& file, Job job);
    Loaded load(Loaded task);
    void loadScene(Loaded& task);
    void reloadScene(Loaded& task);
    void build(Frame& frame);
    void watchFiles(const Job& job);
    void follow(const Loaded& loaded);

    const gpu::Device& device_;
    const Job typed_;  // as the command line gave it
    Job asked_;        // the open scene's job, before and after its look was chosen
    Job settled_;
    Job atStart_;  // the viewer's job when the running load began, and what that load was given
    Job loading_;
    bool hasScene_ = false;
    bool startsAfresh_ = false;  // the running load keeps none of the viewer's settings
    std::deque<LoadRequest> queue_;
    std::set<std::filesystem::path> watched_;  // of every version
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
