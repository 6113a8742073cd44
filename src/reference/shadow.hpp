#pragma once

#include "reference/interior.hpp"
#include "reference/lights.hpp"

namespace raypool::reference {

// What a shadow ray passes, besides cut-outs.
enum class Passes { Panes, PanesAndClearGlass };

// The share of the light that reaches `origin`, which lies in `interior`.
Rgb traceShadow(Stage& stage, const glm::dvec3& origin, const Interior& interior,
                const LightSample& light, Passes passes);

// E and E₀ of "Ground" in docs/light.md, each summed over the channels.
struct GroundLight {
    double received = 0;
    double unshadowed = 0;
};

GroundLight estimateGroundLight(Stage& stage, const glm::dvec3& position);

}  // namespace raypool::reference
