#pragma once

#include "apps/viewer/session.hpp"

// The parts of the panel. Each declares its widgets and applies what the user did to them.
namespace raypool::viewer {

// These need a scene.
void layOutCamera(Session& session);
void layOutPose(Session& session);

void layOutLight(Session& session);
void layOutFilm(Session& session);
void layOutPool(Session& session);

}  // namespace raypool::viewer
