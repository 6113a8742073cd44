#pragma once

#include "apps/viewer/editor.hpp"

// What is drawn into the picture, under the panel. None of it is saved.
namespace raypool::viewer {

// The selection's outline, the lights and the handles.
void drawOverlay(const Editor& editor, const Session& session);

// Dims the sides that a picture of this size leaves out. It always has the window's height.
void drawCrop(const glm::uvec2& size);

}  // namespace raypool::viewer
