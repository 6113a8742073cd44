#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "apps/viewer/finisher.hpp"
#include "apps/viewer/futures.hpp"
#include "apps/viewer/history.hpp"
#include "apps/viewer/loader.hpp"
#include "apps/viewer/navigation.hpp"
#include "apps/viewer/refiner.hpp"
#include "raypool/placing.hpp"

namespace raypool::viewer {

// Something that the user should know.
struct Notice {
    Tone tone = Tone::Note;
    std::string text;
    Stopwatch age;
};

// The job's final picture, which takes the window's place while it is rendered.
struct FinalRender {
    std::filesystem::path path;  // once it has all its samples
    bool isWritten = false;
};

// The viewer without its window: what is shown, and all that the user can do to it. It belongs to
// one thread, and none of its calls waits for a file or for the tracing.
class Session {
public:
    // It traces on `device`, and has its canvas on `screen`, which may be the same. A moving view's
    // frames should take `frameSeconds`. The tracing thread calls `wake` with its news.
    Session(const gpu::Device& device, const gpu::Device& screen, const Job& job,
            const Listener& listener, double frameSeconds, std::function<void()> wake);

    // Passes on this frame's changes and takes in the other threads' results. Returns whether any
    // came. Throws only if the job's own files cannot be read; other failures become notices.
    bool update();

    // Whether a thread that does not call `wake` is at work.
    bool isBusy() const { return loader_.isBusy() || errands_.isBusy() || measuring_.isBusy(); }

    // Of the scene when it was last measured, which is too slow for each frame. Null with no scene.
    const SceneInfo* info() const { return measured_ ? &measured_->info() : nullptr; }
    const Extent& extent() const { return extent_; }
    const gpu::Device& device() const { return device_; }
    const Loader& loader() const { return loader_; }
    live::Canvas& canvas() { return canvas_; }
    Errands& errands() { return errands_; }

    const Frame& frame() const { return frame_; }
    // The same, but at the size and samples of a final render while there is one.
    Frame frameToShow() const;
    const Job& job() const { return frame_.job; }
    const Scene& scene() const { return *frame_.scene; }
    // Whether `caption` is of the latest frame.
    bool isCurrent(const Caption& caption) const { return !edited_ && caption.serial == shown_; }
    // How long the canvas has not followed the changes; 0 once it has, or the tracing has failed.
    double secondsUnseen() const { return unseen_ ? unseen_->seconds() : 0; }

    // The latest few, oldest first.
    const std::deque<Notice>& notices() const { return notices_; }
    const Notice& notice() const { return notices_.back(); }
    void tell(Tone tone, const std::string& text);
    // What `render` would say of a picture that is nearly all black or white. Usually empty.
    const std::string& hint() const { return hint_; }

    // Changes (changes.cpp). All that come before a call of finishChange are one step of undo.

    // For changes that start the samples again.
    Frame& edit();
    // If `change` throws, the scene stays as it was. These two need a scene.
    bool changeScene(const std::function<void(Scene&)>& change);
    void pose(const LoadOptions& load);
    void useEnvironment(Environment environment);
    // These keep the samples. No stops means automatic exposure.
    void setExposure(std::optional<float> stops);
    void setToneCurve(ToneCurve curve);
    void setFinalPicture(const FinalPicture& picture);
    void finishChange();
    void cancelChange();
    void undo();
    void redo();
    const History& history() const { return history_; }
    void setPlaying(bool plays);
    bool isPlaying() const { return playing_.has_value(); }

    // The view (view.cpp), which undo leaves alone. Places are as in projection.hpp.

    void resize(const glm::uvec2& size);
    // Takes the camera in hand: `move` gets it with a pivot.
    void moveCamera(const std::function<Camera(Camera)>& move);
    void frameScene();
    // Calls `then`, in a later update, with what is seen at `place`.
    void pick(const glm::dvec2& place,
              const std::function<void(const std::optional<SceneHit>&)>& then);
    // Sets the pivot and the focus on that.
    void aimAt(const glm::dvec2& place);
    std::optional<size_t> fileCamera() const;
    void useFileCamera(size_t index);

    // Files (opening.cpp and saving.cpp).

    // An environment, or a scene in place of this one, by the file's extension.
    void open(const std::filesystem::path& file);
    // With no `foot` the model keeps its own coordinates.
    void add(const std::filesystem::path& model, const std::optional<Vector3>& foot = {});
    // The object that `add` last made, once.
    std::optional<ObjectId> takeAdded() { return std::exchange(added_, {}); }
    // It grows whenever the scene's ids may have come to mean other things.
    uint64_t loads() const { return loads_; }

    // The scene file that was opened or last saved to; empty for a model.
    const std::filesystem::path& document() const { return document_; }
    const std::filesystem::path& file() const {
        return document_.empty() ? job().input : document_;
    }
    // These write the whole state, and return whether they did. A copy gets a numbered name.
    bool save(const std::filesystem::path& path);
    bool saveCopy();
    // Whether the user has changed anything since the scene was opened or last saved.
    bool hasUnsavedWork() const;

    void savePicture(std::string_view extension);
    bool isSaving() const { return finisher_.isSaving(); }
    void startRender();
    // Cancels it, or puts it away if it is done.
    void endRender();
    const std::optional<FinalRender>& finalRender() const { return final_; }

private:
    bool pollRequests();
    void measure();
    // Turns what `action` throws into a notice, and returns whether there was none.
    bool attempt(const std::function<void()>& action);

    void restore(const Version& version);
    void advancePlayback();

    bool pollLoader();
    void adoptEnvironment(const Loaded& loaded);
    void adoptScene(const Loaded& loaded);
    void adoptReload(const Loaded& loaded);
    void adoptModel(const Loaded& loaded);
    void report(const std::string& news, const SceneInfo& info);
    void watchDocument();

    Camera focusedCamera() const;
    Job currentView() const;
    std::vector<std::string> currentWork() const;
    void markSaved();
    void writeScene(const std::filesystem::path& path, bool replace);
    std::filesystem::path nextName(std::string_view extension);
    void advanceRender(const Caption& now);

    const gpu::Device& device_;
    const Listener& listener_;
    Frame frame_;
    std::shared_ptr<const Scene> measured_;
    Extent extent_;
    bool edited_ = false;
    uint64_t shown_ = 0;  // the serials of the latest frame, and of the latest that has a picture
    uint64_t seen_ = 0;
    std::optional<Stopwatch> unseen_;
    std::deque<Notice> notices_{1};
    std::string hint_;

    History history_;
    bool isChanging_ = false;           // the frame may differ from the history's version
    std::optional<Stopwatch> playing_;  // since the last pose

    size_t firstLoads_ = 0;  // of the job's files, still to come
    uint64_t loads_ = 0;
    std::optional<ObjectId> added_;
    std::shared_ptr<const Scene> abandoned_;  // by opening another
    std::filesystem::path document_;
    Watch documentFile_;
    Stopwatch sinceWatching_;
    std::shared_ptr<const Scene> savedScene_;
    std::vector<std::string> savedWork_;
    int lastNumber_ = 0;  // of a saved file, which may not be on disk yet
    std::optional<FinalRender> final_;

    live::Canvas canvas_;
    Loader loader_;
    Refiner refiner_;
    Finisher finisher_;
    Errands errands_;
    Errands measuring_;
};

// The settings that a scene file would hold, as text to compare.
std::vector<std::string> workOf(const Job& job);

}  // namespace raypool::viewer
