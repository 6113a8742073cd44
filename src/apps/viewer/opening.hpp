#pragma once

#include "apps/viewer/viewer.hpp"
#include "raypool/look.hpp"

// How a scene is first seen: its camera and its look.
namespace raypool::viewer {

// The Setup's camera serves the first scene alone.
Camera openingCamera(const Scene& scene, const Setup& setup, const RenderSettings& settings,
                     bool isFirstScene);

// Keeps track of the settings that are the viewer's to choose: those that the user has neither
// given nor changed. They are chosen for each new scene, and at no other time.
class Chooser {
public:
    explicit Chooser(const Setup& setup);

    // The work of choosing, for any thread. It holds a copy of all that it needs but the Setup.
    std::function<raypool::Look(const Scene&)> task(const Shot& shot, const Finish& finish,
                                                    bool isFirstScene);

    // Applies what that task gave, but not over a change that was made meanwhile. Returns
    // which choices it took.
    OpenChoices apply(const raypool::Look& look, Shot& shot, Finish& finish);

private:
    void noteChanges(const Shot& shot, const Finish& finish);

    const Setup& setup_;
    OpenChoices open_;
    raypool::Look last_;
};

}  // namespace raypool::viewer
