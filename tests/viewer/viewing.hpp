#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <limits>
#include <thread>

#include "apps/viewer/editor.hpp"
#include "core/scratch.hpp"
#include "viewer/shared_device.hpp"

namespace raypool::viewer {

// A grey square of side 2 that faces +Z.
inline std::string wallAt(double z) {
    return fmt::format("v -1 -1 {0}\nv 1 -1 {0}\nv 1 1 {0}\nv -1 1 {0}\nf 1 2 3 4\n", z);
}

class Viewing : public testing::Test {
protected:
    void begin(double frameSeconds = std::numeric_limits<double>::infinity()) {
        editor_.reset();
        session_.emplace(test::sharedDevice(), test::sharedDevice(), job, listener, frameSeconds,
                         [] {});
        editor_.emplace(session());
        awaitRest();
    }

    // For tests that are not about the light.
    void useQuickestKernel() { job.settings.sampling = Sampling::Bsdf; }

    Editor& editor() { return editor_.value(); }
    Session& session() { return session_.value(); }

    void await(const std::function<bool()>& holds) {
        const Stopwatch waiting;
        const auto update = [&] {
            session().update();
            editor().update();
        };
        for (update(); !holds(); update()) {
            if (waiting.seconds() > 300)
                throw std::runtime_error("stuck: " + session().notice().text);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }

    void awaitRest() {
        await([&] {
            const Caption caption = session().canvas().caption();
            return !session().isBusy() && !editor().isBusy() && !session().isSaving() &&
                   session().isCurrent(caption) && caption.samples == session().frame().samples();
        });
    }

    Image saved(const std::string& extension = ".exr") {
        session().savePicture(extension);
        awaitRest();
        return readImage(session().notice().text.substr(std::string("wrote ").size()));
    }

    test::Scratch folder;
    Job job{.input = folder.write("wall.obj", wallAt(0)),
            .output = folder / "shot",
            .view = {.eye = Vector3{0, 0, 4}, .target = Vector3{0, 0, 0}},
            .settings = {.width = 24, .height = 16, .environment = uniformEnvironment(1, 1, 1)},
            .budget = {5}};
    Listener listener;

private:
    std::optional<Session> session_;
    std::optional<Editor> editor_;
};

}  // namespace raypool::viewer
