#pragma once

#include <ImfForward.h>

#include <array>
#include <string>

namespace raypool::image {

// Where an EXR keeps one picture.
struct ExrLayer {
    int part = 0;
    std::array<std::string, 4> rgba{"R", "G", "B", "A"};  // some may be absent
    bool grey = false;                                    // rgba[0] then stands for all three
};

// These throw InvalidInput, and list the channels, if there is no such layer.

// The channels of the first part whose names have no layer, or its only channel.
ExrLayer plainLayerOf(const Imf::MultiPartInputFile& file);

// The finished picture among a renderer's passes: plain RGB, else a layer with a usual name for
// it such as Blender's "Combined", else the first that has colour, else the plain layer.
ExrLayer mainLayerOf(const Imf::MultiPartInputFile& file);

}  // namespace raypool::image
