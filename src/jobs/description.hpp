#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "raypool/options.hpp"

namespace raypool::jobs {

// All that decides a picture, as text by name, such as keyOf("bounces") and "12". Stored work
// carries one, so that unlike work is never mixed. Neither part holds a line break, nor a name "=".
using Description = std::map<std::string, std::string>;

// A setting's name in stored work. Release 0.1 put two dashes before it.
std::string keyOf(std::string_view setting);

// What the table of settings stores of a job, for a render or for a batch.
Description describeSettings(const Job& job, JobKind kind);

// All that decides each sample of a render, once its look is chosen. It reads the scene's files.
Description describeRender(Job job, const Camera& camera, const SceneInfo& scene);

std::string cameraSummary(const Camera& camera);

// A line "name=value" for each entry.
std::string toText(const Description& description);
Description parseDescription(std::string_view text);

// The first difference, as "‹bounces› is 12, but was 4".
std::optional<std::string> findChange(const Description& earlier, const Description& now);

}  // namespace raypool::jobs
