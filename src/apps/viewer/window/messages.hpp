#pragma once

#include "apps/viewer/window/workspace.hpp"

// The small windows that come and go over the picture.
namespace raypool::viewer {

// At the bottom left, within `width`. Returns whether one of them is to fade.
bool showMessages(const Session& session, const std::optional<LoadProgress>& progress, float width);

void showHelp();
void showWelcome(Workspace& workspace);
void layOutRecentFiles(Workspace& workspace);
void askAboutUnsavedWork(Workspace& workspace);
void showFinalRender(Session& session, const Caption& caption);

}  // namespace raypool::viewer
