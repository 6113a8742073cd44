#ifndef RAYPOOL_INTEROP_PANEL_H
#define RAYPOOL_INTEROP_PANEL_H

#include "interop/types.h"

INTEROP_BEGIN

// As Dear ImGui's ImDrawVert.
struct PanelVertex {
    vec2 position;
    vec2 uv;
    uint color;
};
INTEROP_SIZE(PanelVertex, 20)

INTEROP_ARRAY(PanelVertexArray, PanelVertex, 4)
INTEROP_ARRAY(AtlasTexelArray, uint, 4)

struct PanelArguments {
    PanelVertexArray vertices;  // three for each triangle
    AtlasTexelArray atlas;
    uvec2 atlasSize;
    vec2 windowSize;  // in the unit of the vertices
};
INTEROP_SIZE(PanelArguments, 32)

INTEROP_END

#endif
