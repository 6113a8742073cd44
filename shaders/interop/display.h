#ifndef RAYPOOL_INTEROP_DISPLAY_H
#define RAYPOOL_INTEROP_DISPLAY_H

#include "interop/tone_mapping.h"

INTEROP_BEGIN

// How a pixel's four values become a colour. They are the values of specialization constant 0.
const uint kPaintLight = 0;    // premultiplied RGBA, exposed and tone-mapped
const uint kPaintColor = 1;    // linear RGB
const uint kPaintNormal = 2;   // XYZ in [-1, 1]
const uint kPaintDepth = 3;    // the first value: white when near, half as bright at `scale`
const uint kPaintId = 4;       // a colour for each pair of the second and third values
const uint kPaintHeat = 5;     // the first value, on a ramp from 0 to `scale`
const uint kPaintLogHeat = 6;  // the same, on a ramp over the eight doublings up to `scale`

INTEROP_ARRAY(LinearPixelArray, vec4, 16)
INTEROP_WRITABLE_ARRAY(ScreenPixelArray, uint, 4)

const uint kDisplayWorkgroup = 128;

// The arrays are in rows from the top.
struct DisplayArguments {
    LinearPixelArray picture;
    LinearPixelArray transmittance;  // readable even if there is none
    ScreenPixelArray canvas;         // 8-bit sRGB
    uvec2 pictureSize;
    uvec2 canvasSize;     // of the part that the picture fills
    uint canvasStride;    // in pixels
    uint canvasFirst;     // that part's top left pixel
    ToneMapping mapping;  // with no background, a chequerboard shows
    uint firstPixel;      // of the picture, for this dispatch
    float scale;
    uint hasTransmittance;
    uint blueFirst;
};
INTEROP_SIZE(DisplayArguments, 88)

INTEROP_END

#endif
