#version 460
#extension GL_GOOGLE_include_directive : require
// Colours Dear ImGui's triangles. Its glyphs lie on whole pixels, so the atlas needs no filter.

#include "interop/panel.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { PanelArguments panel; };
// clang-format on
layout(location = 0) in vec4 color;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 shown;

void main() {
    uvec2 texel = min(uvec2(max(uv, 0.0) * vec2(panel.atlasSize)), panel.atlasSize - 1u);
    shown = color * unpackUnorm4x8(panel.atlas.at[texel.y * panel.atlasSize.x + texel.x]);
}
