#include "apps/viewer/session.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "apps/viewer/futures.hpp"
#include "apps/viewer/selector.hpp"
#include "apps/viewer/unsaved.hpp"
#include "core/letters.hpp"
#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

bool isPicture(const std::filesystem::path& file) {
    const std::string end = lowerCase(file.extension().string());
    return end == ".exr" || end == ".hdr" || end == ".png" || end == ".jpg" || end == ".jpeg" ||
           end == ".webp";
}

double aspectRatioOf(const Shot& shot) {
    return 1.0 * shot.settings.width / shot.settings.height;
}

}  // namespace

Session::Session(const gpu::Device& device, const Setup& setup, double frameSeconds,
                 std::function<void()> wake)
    : device_(device),
      setup_(setup),
      shot_(setup.shot),
      finish_(setup.finish),
      firstLoads_(!setup.source.environment.empty() + !setup.source.scene.empty()),
      chooser_(setup),
      display_(device),
      loader_(device, setup.source.load,
              [this] { return chooser_.task(shot_, finish_, shown_ == 0); }),
      refiner_(display_, frameSeconds, std::move(wake)),
      finisher_(device, display_, refiner_) {
    if (!setup.source.environment.empty()) loader_.openEnvironment(setup.source.environment);
    if (!setup.source.scene.empty()) loader_.openScene(setup.source.scene);
}

void Session::tell(Tone tone, const std::string& text) {
    notice_ = {tone, text};
    setup_.report(tone, text);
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
    if (!sound || display_.caption().shot == shown_) unseen_.reset();
    if (edited_ && stage_) {
        unseen_.emplace();
        shown_ = refiner_.show(stage_, shot_);
        edited_ = false;
    }
    return news || !sound;
}

bool Session::pollLoader() {
    const std::optional<Loaded> loaded = loader_.poll();
    if (!loaded) return false;
    adopt(*loaded);
    if (firstLoads_ > 0) --firstLoads_;
    return true;
}

void Session::adopt(const Loaded& loaded) {
    if (loaded.kind == Loaded::Kind::NewEnvironment) {
        editShot().settings.environment = loaded.environment;
        return tell(Tone::News, "loaded " + loaded.source.environment.string());
    }
    const std::optional<size_t> earlierFileCamera = fileCamera();
    const bool wasSaved = !hasUnsavedView();
    stage_ = loaded.stage;
    const SceneInfo& info = scene()->info();
    extent_ = extentOf(info);
    adoptCamera(loaded.kind, earlierFileCamera);
    if (loaded.kind == Loaded::Kind::NewPose) return;

    tell(Tone::News, "loaded " + loaded.source.scene.string());
    for (const std::string& part : info.ignored) tell(Tone::Warning, "ignored: " + part);
    for (const std::string& warning : info.warnings) tell(Tone::Warning, warning);
    if (loaded.kind == Loaded::Kind::NewScene) adoptLook(loaded.look);
    if (loaded.kind == Loaded::Kind::NewScene || wasSaved) saved_ = currentView();
}

void Session::adoptLook(const raypool::Look& look) {
    const OpenChoices open = chooser_.apply(look, editShot(), finish_);
    const std::string line =
        setup_.describeLook ? setup_.describeLook(scene()->info(), look, open) : "";
    if (!line.empty()) tell(Tone::News, line);
    if (!look.warning.empty()) tell(Tone::Warning, look.warning);
}

void Session::adoptCamera(Loaded::Kind kind, const std::optional<size_t>& earlierFileCamera) {
    const std::vector<Camera>& cameras = scene()->info().cameras;
    Camera& camera = editShot().camera;
    if (kind == Loaded::Kind::NewPose && earlierFileCamera && *earlierFileCamera < cameras.size()) {
        const double nearPlane = camera.nearPlane;
        useFileCamera(*earlierFileCamera);  // it may be animated
        camera.nearPlane = nearPlane;
    } else if (kind != Loaded::Kind::NewScene) {
        // Only a file's own camera can be saved as an orthographic one.
        if (!fileCamera()) camera = inPerspective(camera);
    } else {
        camera = openingCamera(*scene(), setup_, shot_.settings, shown_ == 0);
        if (!camera.fStop || camera.focusDistance) return;
        aimAt({0, 0});  // as `render` does
        picksFirstFocus_ = true;
    }
}

bool Session::pollRequests() {
    if (isReady(picked_)) {
        if (const auto point = picked_.get()) {
            moveCamera([&](Camera camera) { return aimedAt(std::move(camera), *point); });
        }
        if (std::exchange(picksFirstFocus_, false) && saved_)
            saved_->shot.camera = currentView().shot.camera;
    }
    bool news = false;
    while (const auto path = finisher_.collectSaved()) {
        tell(Tone::News, "wrote " + path->string());
        news = true;
    }
    if (const Caption now = display_.caption(); stage_ && isCurrent(now)) {
        news |= finisher_.meter(shot_, now, finish_);
        news |= finisher_.denoise(shot_, now);
    }
    return news;
}

Shot& Session::editShot() {
    edited_ = true;
    return shot_;
}

void Session::resize(const glm::uvec2& size) {
    if (size == glm::uvec2(shot_.settings.width, shot_.settings.height)) return;
    editShot().settings.width = size.x;
    shot_.settings.height = size.y;
}

void Session::moveCamera(const std::function<Camera(Camera)>& move) {
    if (!stage_) return;
    const Camera held = fileCamera() ? pivotedWithin(shot_.camera, extent_) : shot_.camera;
    editShot().camera = move(inPerspective(held));
}

void Session::frameScene() {
    moveCamera([&](Camera c) { return framing(std::move(c), *scene(), aspectRatioOf(shot_)); });
}

void Session::aimAt(const glm::dvec2& place) {
    if (!stage_) return;
    picksFirstFocus_ = false;
    picked_ = refiner_.pick(rayThrough(shot_.camera, place));
    edited_ = true;  // the samples are lost, so what follows is another picture
}

std::optional<size_t> Session::fileCamera() const {
    if (!stage_) return std::nullopt;
    const std::vector<Camera>& cameras = scene()->info().cameras;
    const auto found =
        std::ranges::find_if(cameras, [&](const Camera& c) { return sameView(c, shot_.camera); });
    return found == cameras.end() ? std::nullopt : std::optional<size_t>(found - cameras.begin());
}

void Session::useFileCamera(size_t index) {
    Camera camera = scene()->info().cameras.at(index);
    if (!camera.orthographicHeight && shot_.camera.fStop) {
        camera.fStop = shot_.camera.fStop;
        camera.focusDistance =
            shot_.camera.focusDistance.value_or(pivotDistance(pivotedWithin(camera, extent_)));
    }
    editShot().camera = camera;
}

void Session::open(const std::filesystem::path& file) {
    isPicture(file) ? loader_.openEnvironment(file) : loader_.openScene(file);
}

void Session::useEnvironment(Environment environment) {
    loader_.forgetEnvironment();
    editShot().settings.environment = std::move(environment);
}

std::filesystem::path Session::nextName(std::string_view extension) {
    return names_.next(
        setup_.savePrefix.empty() ? loader_.source().scene.stem() : setup_.savePrefix, extension);
}

void Session::savePicture(std::string_view extension) {
    if (!stage_) return;
    update();  // the picture must be of this frame's changes too
    finisher_.save(nextName(extension), finish_);
}

SavedView Session::currentView() const {
    SavedView view{loader_.source(), shot_, finish_};
    view.source.load.lightScale = scene()->info().lightScale;
    if (const std::optional<size_t> index = fileCamera()) {
        view.fileCamera = selectorOf(scene()->info().cameras, *index);
    }
    Camera& camera = view.shot.camera;
    if (camera.fStop && !camera.focusDistance) camera.focusDistance = pivotDistance(camera);
    return view;
}

bool Session::hasUnsavedView() const {
    return saved_ && !isSameWork(*saved_, currentView());
}

bool Session::saveView() {
    return stage_ && attempt([&] {
               const std::filesystem::path path = nextName(".toml");
               const SavedView view = currentView();
               setup_.writeView(path, view);
               saved_ = view;
               tell(Tone::News, "wrote " + path.string());
           });
}

}  // namespace raypool::viewer
