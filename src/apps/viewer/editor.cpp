#include "apps/viewer/editor.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <limits>
#include <utility>

#include "apps/viewer/lights.hpp"

namespace raypool::viewer {
namespace {

constexpr double kMarkerRadius = 0.16;  // of a handle's length

// Scaling along any others would shear it.
glm::dmat3 ownAxes(const Transform& transform) {
    glm::dmat3 axes(toGlm(transform));
    for (int i = 0; i < 3; ++i) {
        if (glm::length(axes[i]) == 0) return glm::dmat3(1.0);
        axes[i] = glm::normalize(axes[i]);
    }
    return axes;
}

}  // namespace

void Editor::followScene() {
    if (std::exchange(loads_, session_.loads()) != session_.loads()) {
        selection_ = {};
        drag_.reset();
    }
    if (followed_ == session_.frame().scene) return;
    followed_ = session_.frame().scene;
    selection_ = withinScene(selection_, *followed_);
    surfaces_ = surfacesOf(*followed_, selection_);
    outlinedFrom_.reset();
    lo_ = glm::dvec3(std::numeric_limits<double>::infinity());
    hi_ = -lo_;
    for (const live::Surface& surface : surfaces_) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::bvec3 isHigh(corner & 1, corner & 2, corner & 4);
            const glm::dvec3 point =
                surface.worldFromMesh *
                glm::dvec4(glm::mix(surface.box.lo, surface.box.hi, isHigh), 1);
            lo_ = glm::min(lo_, point);
            hi_ = glm::max(hi_, point);
        }
    }
}

bool Editor::update() {
    followScene();
    if (const auto added = session_.takeAdded()) select({*added}, /*extends=*/false);
    bool news = outlining_.poll();
    const Frame& frame = session_.frame();
    if (surfaces_.empty()) return !std::exchange(outline_, {}).empty();
    const bool isStale =
        !outlinedFrom_ || !sameView(*outlinedFrom_, frame.camera) || outlinedSize_ != frame.size();
    if (isStale && !outlining_.isBusy()) {
        outlinedFrom_ = frame.camera;
        outlinedSize_ = frame.size();
        outlining_.start([surfaces = surfaces_, camera = frame.camera,
                          size = frame.size()] { return outlineOf(surfaces, camera, size); },
                         [this](const std::vector<PixelRun>& runs) { outline_ = runs; });
    }
    return news;
}

void Editor::select(Selection selection) {
    followScene();
    drag_.reset();
    selection_ = std::move(selection);
    followed_.reset();
    followScene();
}

void Editor::select(const Part& part, bool extends) {
    std::vector<Part> parts = extends ? selection_.parts : std::vector<Part>();
    if (std::erase(parts, part) == 0) parts.push_back(part);
    select({.parts = parts});
}

std::optional<Selection> Editor::markerAt(const glm::dvec2& place) const {
    if (!hasMarkers()) return std::nullopt;
    const Projection view(session_.frame().camera);
    const auto isUnder = [&](const Vector3& point) {
        const auto at = view.placeOf(toGlm(point));
        return at && glm::distance(*at, place) < kMarkerRadius * handleLength;
    };
    for (const LightInfo& each : session_.scene().lights()) {
        if (isUnder(each.light.position)) return Selection{.light = each.id};
        if (each.id == selection_.light && each.light.type != LightType::Point &&
            isUnder(each.light.target)) {
            return Selection{.light = each.id, .isAtTarget = true};
        }
    }
    return std::nullopt;
}

void Editor::selectHit(const SceneHit& hit, bool extends) {
    const ObjectInfo object = session_.scene().object(hit.object);
    const bool isDivisible = !object.node && session_.scene().nodes(object.id).size() > 1;
    const Part node{object.id, isDivisible ? std::optional(hit.node) : std::nullopt};
    const Part whole{object.whole.value_or(object.id)};
    const bool isInside = std::ranges::any_of(selection_.parts, [&](const Part& part) {
        return session_.scene().object(part.object).whole.value_or(part.object) == whole.object;
    });
    select(isInside && !(extends && selection_.has(whole)) ? node : whole, extends);
    Selection withMaterial = selection_;
    withMaterial.material = hit.material;
    select(withMaterial);
}

void Editor::click(const glm::dvec2& place, bool extends) {
    if (!session_.info()) return;
    if (const auto marker = markerAt(place)) return select(*marker);
    session_.pick(place, [this, extends](const std::optional<SceneHit>& hit) {
        followScene();
        if (hit) return selectHit(*hit, extends);
        if (!extends) select(Selection{});
    });
}

void Editor::aimLightAt(const glm::dvec2& place) {
    session_.pick(place, [this](const std::optional<SceneHit>& hit) {
        followScene();
        if (!hit || !selection_.light) return;
        Light light = session_.scene().light(*selection_.light);
        light.target = hit->position;
        session_.changeScene([&](Scene& scene) { scene.changeLight(*selection_.light, light); });
        session_.finishChange();
    });
}

void Editor::addModel(const std::filesystem::path& file, const glm::dvec2& place) {
    session_.pick(place, [this, file](const std::optional<SceneHit>& hit) {
        session_.add(file, hit ? std::optional(hit->position) : std::nullopt);
    });
}

void Editor::addLight(LightType type) {
    if (!session_.info()) return;
    const Frame& frame = session_.frame();
    const Camera camera =
        session_.fileCamera() ? pivotedWithin(frame.camera, session_.extent()) : frame.camera;
    const auto design = [type, camera, scene = frame.scene,
                         stops = frame.job.display.exposureStops] {
        return keyLight(type, *scene, camera, stops);
    };
    session_.errands().start(design, [this](Light light) {
        const RenderSettings& settings = session_.job().settings;
        if (light.type == LightType::Sun && environmentName(settings.environment) == "sky")
            light.intensity = live::kDefaultSunLux;
        int number = 0;
        do {
            light.name = fmt::format("{} {}", kLightNames.at(size_t(light.type)), ++number);
        } while (!session_.scene().findLights(light.name).empty());
        LightId id{};
        if (!session_.changeScene([&](Scene& scene) { id = scene.add(light); })) return;
        session_.finishChange();
        select({.light = id});
        session_.tell(Tone::Note, "added the light " + light.name);
    });
}

void Editor::move(const glm::dmat4& motion) {
    session_.changeScene([&](Scene& scene) { transform(scene, selection_, motion); });
}

void Editor::restOnWhatIsBelow() {
    followScene();
    if (selection_.parts.empty()) return;
    const auto work =
        [parts = selection_.parts, before = followed_,
         floor = session_.job().settings.floorHeight.value_or(session_.info()->boundsMin[1])] {
            Scene scene = *before;
            for (const Part& part : parts) rest(scene, part.object, floor);
            return scene;
        };
    session_.errands().start(work, [this, before = followed_](const Scene& rested) {
        if (session_.frame().scene != before) return;
        session_.changeScene([&](Scene& scene) { scene = rested; });
        session_.finishChange();
    });
}

void Editor::remove() {
    followScene();
    if (selection_.isEmpty()) return;
    session_.changeScene([&](Scene& scene) {
        if (selection_.light) scene.remove(*selection_.light);
        for (const Part& part : selection_.parts) {
            if (withinScene({{part}}, scene).isEmpty()) continue;  // it went with its whole
            part.node ? setVisible(scene, part, false) : scene.remove(part.object);
        }
    });
    select(Selection{});
}

void Editor::frameSelection() {
    followScene();
    Extent extent{(lo_ + hi_) / 2.0, glm::distance(lo_, hi_) / 2};
    if (selection_.light) {
        const Light light = session_.scene().light(*selection_.light);
        extent = {toGlm(light.target),
                  1.2 * glm::distance(toGlm(light.position), toGlm(light.target))};
    } else if (surfaces_.empty()) {
        extent.radius = 0;
    }
    if (extent.radius == 0) return session_.frameScene();
    const glm::dvec2 size = session_.frame().size();
    session_.moveCamera([&](Camera c) { return framing(std::move(c), extent, size.x / size.y); });
}

std::optional<Gizmo> Editor::gizmo() const {
    if (drag_ && drag_->gizmo.tool != Tool::Move) return drag_->gizmo;
    if (!selection_.light && surfaces_.empty()) return std::nullopt;
    Gizmo gizmo{tool, Projection(session_.frame().camera), (lo_ + hi_) / 2.0, glm::dmat3(1.0),
                handleLength};
    if (selection_.light) {
        const Light light = followed_->light(*selection_.light);
        gizmo.pivot = toGlm(selection_.isAtTarget ? light.target : light.position);
        if (tool == Tool::Scale) gizmo.axes = axesOf(light);
    } else if (tool == Tool::Scale) {
        gizmo.pivot.y = lo_.y;  // so that it stays on its floor
        gizmo.axes = ownAxes(describe(*followed_, selection_.parts.back()).worldTransform);
    }
    return gizmo;
}

bool Editor::grab(const glm::dvec2& place) {
    followScene();
    const std::optional<Gizmo> shown = gizmo();
    const std::optional<size_t> index = shown ? shown->handleAt(place) : std::nullopt;
    if (!index) return false;
    session_.setPlaying(false);
    drag_ = Drag{*shown, shown->handles()[*index], place, session_.frame().scene};
    return true;
}

void Editor::dragTo(const glm::dvec2& place, bool snaps) {
    followScene();
    if (!drag_) return;
    const auto motion = drag_->gizmo.motion(drag_->handle, drag_->from, place, snaps);
    if (!motion) return;
    session_.changeScene([&](Scene& scene) {
        scene = *drag_->before;
        transform(scene, selection_, *motion);
    });
}

void Editor::release() {
    drag_.reset();
    session_.finishChange();
}

void Editor::cancelDrag() {
    if (drag_) session_.cancelChange();
    release();
}

}  // namespace raypool::viewer
