#pragma once

#include <cstdint>
#include <string>

#include "raypool/job.hpp"

// What the command line sees of the viewer. A job may name no input. Its output is the prefix of
// the files that are saved, and of its budget only the samples count.
namespace raypool::viewer {

// Returns when the window is closed, or the listener says to stop. Throws if the window cannot be
// opened, or the job's own files cannot be read.
void runWindow(const Job& job, const Listener& listener);

struct FrameTimings {
    uint32_t frames = 0;
    double seconds = 0;
    double longestFrameMs = 0;
    double longestSubmitMs = 0;
};

struct ViewerTimings {
    std::string device;
    uint32_t width = 0;
    uint32_t height = 0;
    FrameTimings orbit;
    std::string dragged;  // the object's name
    FrameTimings drag;    // it has no frames if the scene has no object
};

// Runs the window's frame loop with no window, at the full size and one sample a frame. For
// `seconds` each, it orbits a degree a frame, and drags the scene's last object to and fro.
ViewerTimings timeViewer(const Job& job, const Listener& listener, double seconds);

}  // namespace raypool::viewer
