#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "raypool/options.hpp"

namespace raypool::api {

// Of saved views. Release 0.1 wrote format 1, and did not say so.
constexpr uint32_t kViewVersion = 2;

// Throws InvalidArgument, naming the first setting that is out of its range.
void checkRanges(const Job& job);

// Null if that command has no such setting. `_` may stand for `-`.
const Setting* settingOf(JobKind kind, std::string name);

// A job with every setting at its default.
const Job& defaultJob();

// As the setting `aov` spells them.
std::vector<std::string_view> namesOf(const Aovs& aovs);

}  // namespace raypool::api
