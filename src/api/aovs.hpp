#pragma once

#include <string_view>
#include <vector>

#include "raypool/settings.hpp"

namespace raypool::api {

// As --aov spells them.
std::vector<std::string_view> namesOf(const Aovs& aovs);

// With the two that guide the denoiser.
Aovs withAovs(Aovs aovs);

// Denoises a picture that was rendered `withAovs(wanted)`, and keeps only the wanted AOVs.
Image denoiseKeeping(Image picture, const Aovs& wanted);

}  // namespace raypool::api
