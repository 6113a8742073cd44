#pragma once

#include <functional>
#include <future>
#include <optional>
#include <string>

#include "apps/viewer/finisher.hpp"
#include "apps/viewer/loader.hpp"
#include "apps/viewer/navigation.hpp"
#include "apps/viewer/opening.hpp"
#include "apps/viewer/refiner.hpp"
#include "apps/viewer/save_names.hpp"
#include "apps/viewer/viewer.hpp"

namespace raypool::viewer {

// The latest thing that the user should know.
struct Notice {
    Tone tone = Tone::News;
    std::string text;
    Stopwatch age;
};

// The viewer without its window: what is shown, and all that the user can do to it. It belongs to
// one thread, and none of its calls waits for a file or for the tracing.
class Session {
public:
    // A moving view's frames should take `frameSeconds`. Other threads call `wake` with their news.
    Session(const gpu::Device& device, const Setup& setup, double frameSeconds,
            std::function<void()> wake);

    // Passes on this frame's changes and takes in the other threads' results. Returns whether any
    // came. Throws only if the Setup's own files cannot be read; other failures become notices.
    bool update();

    // Null until a scene has loaded.
    const Scene* scene() const { return stage_ ? &stage_->scene() : nullptr; }
    const Extent& extent() const { return extent_; }
    const gpu::Device& device() const { return device_; }
    const Notice& notice() const { return notice_; }
    Loader& loader() { return loader_; }
    Display& display() { return display_; }
    Finish& finish() { return finish_; }

    const Shot& shot() const { return shot_; }
    // For changes, which start the samples again.
    Shot& editShot();
    void resize(const glm::uvec2& size);

    // Whether `caption` is of the latest shot.
    bool isCurrent(const Caption& caption) const { return !edited_ && caption.shot == shown_; }
    // How long the latest shot has waited for its first picture; 0 once it has one, or has failed.
    double secondsUnseen() const { return unseen_ ? unseen_->seconds() : 0; }
    bool isSaving() const { return finisher_.isSaving(); }
    bool isDenoising() const { return finisher_.isDenoising(); }

    // Takes the camera in hand: `move` gets it in perspective, and with a pivot.
    void moveCamera(const std::function<Camera(Camera)>& move);
    void frameScene();
    // Sets the pivot and the focus on what is seen at `place`, as in navigation.hpp.
    void aimAt(const glm::dvec2& place);
    std::optional<size_t> fileCamera() const;
    void useFileCamera(size_t index);

    // A scene or an environment, by the file's extension.
    void open(const std::filesystem::path& file);
    void useEnvironment(Environment environment);

    // `extension` is ".png" or ".exr".
    void savePicture(std::string_view extension);
    // Returns whether the file was written.
    bool saveView();
    // Whether the user has changed the view since the scene was opened, or the view last saved.
    bool hasUnsavedView() const;

private:
    void adopt(const Loaded& loaded);
    void adoptLook(const raypool::Look& look);
    void adoptCamera(Loaded::Kind kind, const std::optional<size_t>& earlierFileCamera);
    SavedView currentView() const;
    bool pollLoader();
    bool pollRequests();
    std::filesystem::path nextName(std::string_view extension);
    void tell(Tone tone, const std::string& text);
    // Turns what `action` throws into a notice, and returns whether there was none.
    bool attempt(const std::function<void()>& action);

    const gpu::Device& device_;
    const Setup& setup_;
    Shot shot_;
    Finish finish_;
    std::shared_ptr<Stage> stage_;
    Extent extent_;
    bool edited_ = false;
    uint64_t shown_ = 0;
    std::optional<Stopwatch> unseen_;
    Notice notice_;
    size_t firstLoads_ = 0;  // of the Setup's files, still to come
    SaveNames names_;
    Chooser chooser_;
    std::optional<SavedView> saved_;
    bool picksFirstFocus_ = false;  // which is no change of the user's

    std::future<std::optional<glm::dvec3>> picked_;

    Display display_;
    Loader loader_;
    Refiner refiner_;
    Finisher finisher_;
};

}  // namespace raypool::viewer
