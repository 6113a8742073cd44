#version 460
#extension GL_GOOGLE_include_directive : require
// Places the corners of Dear ImGui's triangles.

#include "interop/panel.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { PanelArguments panel; };
// clang-format on
layout(location = 0) out vec4 color;
layout(location = 1) out vec2 uv;

void main() {
    PanelVertex vertex = panel.vertices.at[gl_VertexIndex];
    color = unpackUnorm4x8(vertex.color);
    uv = vertex.uv;
    gl_Position = vec4(2.0 * vertex.position / panel.windowSize - 1.0, 0.0, 1.0);
}
