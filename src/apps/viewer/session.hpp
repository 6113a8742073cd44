#pragma once

#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "apps/viewer/finisher.hpp"
#include "apps/viewer/loader.hpp"
#include "apps/viewer/navigation.hpp"
#include "apps/viewer/refiner.hpp"

namespace raypool::viewer {

// The latest thing that the user should know.
struct Notice {
    Tone tone = Tone::Note;
    std::string text;
    Stopwatch age;
};

// The viewer without its window: what is shown, and all that the user can do to it. It belongs to
// one thread, and none of its calls waits for a file or for the tracing.
class Session {
public:
    // A moving view's frames should take `frameSeconds`. Other threads call `wake` with their news.
    Session(const gpu::Device& device, const Job& job, const Listener& listener,
            double frameSeconds, std::function<void()> wake);

    // Passes on this frame's changes and takes in the other threads' results. Returns whether any
    // came. Throws only if the job's own files cannot be read; other failures become notices.
    bool update();

    // Of the scene as it was loaded, since measuring each pose would be slow. Null until then.
    const SceneInfo* info() const { return loaded_ ? &loaded_->info() : nullptr; }
    const Extent& extent() const { return extent_; }
    const gpu::Device& device() const { return device_; }
    const Notice& notice() const { return notice_; }
    const Loader& loader() const { return loader_; }
    live::Canvas& canvas() { return canvas_; }

    const Frame& frame() const { return frame_; }
    const Job& job() const { return frame_.job; }
    // For changes that start the samples again.
    Frame& edit();
    void resize(const glm::uvec2& size);
    // Takes the variant, the animation and the time. It needs a scene.
    void pose(const LoadOptions& load);
    // These keep the samples. No stops means automatic exposure.
    void setExposure(std::optional<float> stops);
    void setToneCurve(ToneCurve curve) { frame_.job.display.toneCurve = curve; }

    // Whether `caption` is of the latest frame.
    bool isCurrent(const Caption& caption) const { return !edited_ && caption.serial == shown_; }
    // How long the latest frame has waited for its first picture; 0 once it has one, or has failed.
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
    bool pollLoader();
    void adoptScene(const Loaded& loaded);
    bool pollRequests();
    Job currentView() const;
    std::vector<std::string> currentWork() const;
    std::filesystem::path nextName(std::string_view extension);
    void tell(Tone tone, const std::string& text);
    // Turns what `action` throws into a notice, and returns whether there was none.
    bool attempt(const std::function<void()>& action);

    const gpu::Device& device_;
    const Listener& listener_;
    Frame frame_;
    std::shared_ptr<const Scene> loaded_;
    Extent extent_;
    bool edited_ = false;
    uint64_t shown_ = 0;
    std::optional<Stopwatch> unseen_;
    Notice notice_;
    size_t firstLoads_ = 0;  // of the job's files, still to come
    int lastNumber_ = 0;     // of a saved file, which may not be on disk yet
    std::vector<std::string> savedWork_;
    std::future<std::optional<glm::dvec3>> picked_;

    live::Canvas canvas_;
    Loader loader_;
    Refiner refiner_;
    Finisher finisher_;
};

}  // namespace raypool::viewer
