#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "jobs/batch/plan.hpp"

namespace raypool::jobs {

// The light and the display of all of a scene's pictures, as given or as chosen.
struct SceneLook {
    enum class Surroundings { Given, Studio, None };
    Surroundings environment = Surroundings::Given;
    float environmentStrength = 1;
    float lightScale = 1;
    float exposureStops = 0;
    ToneCurve toneCurve = ToneCurve::Neutral;
};

// Fills in what the job leaves open, but for an automatic exposure. The views that it looks at do
// not depend on the shard, or on what is done already.
SceneLook chooseSceneLook(const Batch& job, const Scene& scene, const std::vector<Shot>& shots,
                          std::vector<std::string>& warnings);

Look lookOf(const Batch& job, const SceneLook& look);
RenderSettings settingsFor(const Batch& job, const Shot& shot, const SceneLook& look);

nlohmann::ordered_json toJson(const SceneLook& look);
SceneLook lookFromJson(const nlohmann::ordered_json& json);  // throws the JSON library's errors

}  // namespace raypool::jobs
