#version 460
#extension GL_GOOGLE_include_directive : require
// Paints a picture onto a canvas of any size. A lane takes one pixel of the picture and fills the
// block that it covers, so a coarse picture pays for few tone curves.

#include "film/paint.glsl"

layout(local_size_x = kDisplayWorkgroup) in;
layout(constant_id = 0) const uint kPaint = kPaintLight;
// clang-format off
layout(push_constant, scalar) uniform Arguments { DisplayArguments display; };
// clang-format on

void main() {
    uint index = display.firstPixel + gl_GlobalInvocationID.x;
    uvec2 pixel = uvec2(index % display.pictureSize.x, index / display.pictureSize.x);
    if (pixel.y >= display.pictureSize.y) return;
    uvec2 first = pixel * display.canvasSize / display.pictureSize;
    uvec2 end = (pixel + 1u) * display.canvasSize / display.pictureSize;

    vec3 color = paintPixel(kPaint, display, index, first);
    uint bytes = packUnorm4x8(vec4(display.blueFirst != 0u ? color.bgr : color, 1.0));
    for (uint y = first.y; y < end.y; ++y) {
        for (uint x = first.x; x < end.x; ++x)
            display.canvas.at[display.canvasFirst + y * display.canvasStride + x] = bytes;
    }
}
