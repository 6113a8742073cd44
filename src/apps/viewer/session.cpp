#include "apps/viewer/session.hpp"

#include <algorithm>
#include <cctype>
#include <new>
#include <tuple>
#include <utility>

#include "apps/viewer/futures.hpp"
#include "raypool/error.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {
namespace {

bool isPicture(const std::filesystem::path& file) {
    std::string end = file.extension().string();
    for (char& c : end) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return end == ".exr" || end == ".hdr" || end == ".png" || end == ".jpg" || end == ".jpeg" ||
           end == ".webp";
}

auto poseOf(const LoadOptions& load) {
    return std::tie(load.variant, load.animation, load.atSeconds);
}

// What `ray` sees first along its axis.
std::optional<glm::dvec3> pick(const Camera& ray, Renderer& renderer, const Frame& frame) {
    RenderSettings settings = frame.job.settings;
    settings.width = settings.height = 1;
    settings.aovs = {};
    live::restart(renderer, ray, settings, Showing::Depth);
    renderer.addSamples(1);
    const float depth = renderer.image().channels.at(0).values.at(0);
    if (depth <= 0) return std::nullopt;
    return pointAtDepth(ray, depth);
}

}  // namespace

Session::Session(const gpu::Device& device, const Job& job, const Listener& listener,
                 double frameSeconds, std::function<void()> wake)
    : device_(device),
      listener_(listener),
      frame_{job},
      firstLoads_(!job.environmentFile.empty() + !job.input.empty()),
      canvas_(device),
      loader_(device, job),
      refiner_(canvas_, frameSeconds, std::move(wake)),
      finisher_(canvas_, refiner_) {
    frame_.job.budget = {frame_.samples()};
    resize(firstSizeOf(job));
    if (!job.environmentFile.empty())
        loader_.open(Loaded::Kind::NewEnvironment, job.environmentFile);
    if (!job.input.empty()) loader_.open(Loaded::Kind::NewScene, job.input);
}

void Session::tell(Tone tone, const std::string& text) {
    notice_ = {tone, text};
    listener_.onMessage(tone, text);
}

bool Session::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        if (firstLoads_ > 0) throw;
        tell(Tone::Failure, error.what());
    } catch (const std::bad_alloc&) {
        if (firstLoads_ > 0) throw;
        tell(Tone::Failure, "out of memory");
    }
    return false;
}

bool Session::update() {
    bool news = false;
    const bool sound = attempt([&] {
        news |= pollLoader();
        news |= pollRequests();
        refiner_.checkHealth();
    });
    if (!sound || canvas_.caption().serial == shown_) unseen_.reset();
    if (edited_ && loaded_) {
        unseen_.emplace();
        shown_ = refiner_.show(frame_);
        edited_ = false;
    }
    return news || !sound;
}

bool Session::pollLoader() {
    const std::optional<Loaded> loaded = loader_.poll(frame_.job);
    if (!loaded) return false;
    if (firstLoads_ > 0) --firstLoads_;
    edited_ = true;
    if (loaded->kind == Loaded::Kind::NewEnvironment) {
        tell(Tone::Note, "loaded " + job().environmentFile.string());
        return true;
    }
    const bool wasSaved = !hasUnsavedView();
    adoptScene(*loaded);
    if (loaded->kind == Loaded::Kind::NewScene || wasSaved) savedWork_ = currentWork();
    return true;
}

void Session::adoptScene(const Loaded& loaded) {
    loaded_ = frame_.scene = loaded.frame.scene;
    frame_.stage = loaded.frame.stage;
    const SceneInfo& info = loaded_->info();
    extent_ = extentOf(info);
    if (loaded.kind == Loaded::Kind::NewScene) {
        frame_.camera = loaded.frame.camera;
    } else if (!fileCamera()) {
        frame_.camera = inPerspective(frame_.camera);  // only a file's can be saved as orthographic
    }
    tell(Tone::Note, "loaded " + job().input.string());
    for (const std::string& part : info.ignored) tell(Tone::Warning, "ignored: " + part);
    for (const std::string& warning : info.warnings) tell(Tone::Warning, warning);
    if (!loaded.look.note.empty()) tell(Tone::Note, loaded.look.note);
    if (!loaded.look.warning.empty()) tell(Tone::Warning, loaded.look.warning);
    // The user may have changed it during a reload.
    if (poseOf(job().load) != poseOf(loaded.frame.job.load)) pose(job().load);
}

void Session::pose(const LoadOptions& load) {
    attempt([&] {
        const std::optional<size_t> followed = fileCamera();
        edit().scene = std::make_shared<const Scene>(loaded_->with(load));
        frame_.job.load = load;
        if (followed && *followed < frame_.scene->cameras().size()) {
            const double nearPlane = frame_.camera.nearPlane;
            useFileCamera(*followed);  // it may be animated
            frame_.camera.nearPlane = nearPlane;
        } else {
            frame_.camera = inPerspective(frame_.camera);
        }
    });
}

bool Session::pollRequests() {
    if (isReady(picked_)) {
        if (const auto point = picked_.get())
            moveCamera([&](Camera camera) { return aimedAt(std::move(camera), *point); });
    }
    bool news = false;
    while (const auto path = finisher_.collectSaved()) {
        tell(Tone::Note, "wrote " + path->string());
        news = true;
    }
    if (const Caption now = canvas_.caption(); loaded_ && isCurrent(now)) {
        news |= finisher_.meter(frame_, now);
        news |= finisher_.denoise(frame_, now);
    }
    return news;
}

Frame& Session::edit() {
    edited_ = true;
    return frame_;
}

void Session::resize(const glm::uvec2& size) {
    if (size == frame_.size()) return;
    edit().job.settings.width = size.x;
    frame_.job.settings.height = size.y;
}

void Session::setExposure(std::optional<float> stops) {
    frame_.job.autoExposure = !stops;
    if (!stops) return;
    const auto [lowest, highest] = findSetting("exposure").ranges.at(0);
    frame_.job.display.exposureStops =
        static_cast<float>(std::clamp<double>(*stops, lowest, highest));
}

void Session::moveCamera(const std::function<Camera(Camera)>& move) {
    if (!loaded_) return;
    const Camera held = fileCamera() ? pivotedWithin(frame_.camera, extent_) : frame_.camera;
    edit().camera = move(inPerspective(held));
}

void Session::frameScene() {
    const double aspectRatio = 1.0 * frame_.size().x / frame_.size().y;
    moveCamera([&](Camera c) { return framing(std::move(c), *frame_.scene, aspectRatio); });
}

void Session::aimAt(const glm::dvec2& place) {
    if (!loaded_) return;
    const Camera ray = rayThrough(edit().camera, place);
    picked_ = refiner_.ask(When::BeforeNextFrame, [ray](Renderer& renderer, const Frame& frame) {
        return pick(ray, renderer, frame);
    });
}

std::optional<size_t> Session::fileCamera() const {
    if (!loaded_) return std::nullopt;
    const std::vector<Camera>& cameras = frame_.scene->cameras();
    const auto found =
        std::ranges::find_if(cameras, [&](const Camera& c) { return sameView(c, frame_.camera); });
    return found == cameras.end() ? std::nullopt : std::optional<size_t>(found - cameras.begin());
}

void Session::useFileCamera(size_t index) {
    Camera camera = frame_.scene->cameras().at(index);
    if (!camera.orthographicHeight && frame_.camera.fStop) {
        camera.fStop = frame_.camera.fStop;
        camera.focusDistance =
            frame_.camera.focusDistance.value_or(pivotDistance(pivotedWithin(camera, extent_)));
    }
    edit().camera = camera;
}

void Session::open(const std::filesystem::path& file) {
    loader_.open(isPicture(file) ? Loaded::Kind::NewEnvironment : Loaded::Kind::NewScene, file);
}

void Session::useEnvironment(Environment environment) {
    frame_.job.environmentFile.clear();
    edit().job.settings.environment = std::move(environment);
}

}  // namespace raypool::viewer
