#pragma once

#include <imgui.h>

#include "apps/viewer/window/listing.hpp"
#include "apps/viewer/window/workspace.hpp"

// The panel's tabs, which need a scene. Each declares its widgets and applies what the user did to
// them. The objects' tab has a header of its own.
namespace raypool::viewer {

void layOutLights(Workspace& workspace);
void layOutMaterials(Workspace& workspace, const Listing& listing, bool reveals);
void layOutMaterial(Session& session, MaterialId id);
void layOutWorld(Workspace& workspace, const Listing& listing);
void layOutCamera(Session& session);
void layOutRender(Workspace& workspace, const Caption& caption);

inline float listHeight() {
    return 0.2f * ImGui::GetIO().DisplaySize.y;
}

}  // namespace raypool::viewer
