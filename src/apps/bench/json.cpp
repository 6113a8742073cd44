#include <map>
#include <nlohmann/json.hpp>

#include "apps/bench/measures.hpp"

namespace raypool::bench {
namespace {

using Json = nlohmann::ordered_json;

// A file's name may hold anything, and ASCII is safe on a terminal too.
std::string asAscii(const Json& json) {
    return json.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

Json byPhase(std::span<const double> values) {
    constexpr std::array kPhases{"nodes", "triangles", "shading"};
    Json json;
    for (size_t i = 0; i < values.size(); ++i) json[kPhases.at(i)] = values[i];
    return json;
}

Json describe(const Row& row, const tuning::Profile& profile) {
    return {
        {"rays_per_path", profile.raysPerPath},
        {"nodes_per_ray", profile.perRay[0]},
        {"triangles_per_ray", profile.perRay[1]},
        {"lanes_busy", byPhase(profile.lanesBusy)},
        {"time_shares", profile.timeShares ? byPhase(*profile.timeShares) : Json()},
        {"turns_per_second", byPhase(profile.turnsPerSecond)},
        {"fetched_bytes_per_second", profile.fetchedBytesPerSecond},
        {"build_ms", row.buildMs},
        {"compile_ms", row.compileMs},
        {"film_share", profile.filmShare},
        {"kernel", std::map<std::string, uint64_t>(profile.kernel.begin(), profile.kernel.end())}};
}

Json describe(const Row& row) {
    Json json{{"workload", row.workload},
              {"traversal", row.byDriver ? "driver" : "compute"},
              {"scheduler", pool::nameOf(row.shape.scheduler)},
              {"batch", row.shape.batchSize},
              {"chunk", row.shape.chunkBatches},
              {"items", row.items},
              {"ms", row.bestMs},
              {"submits", row.submits},
              {"lanes_busy", row.lanesBusy},
              {"correct", row.correct},
              {"wavefront", row.wavefront}};
    if (row.profile) json["profile"] = describe(row, *row.profile);
    if (row.byDriver) {
        for (const char* key : {"scheduler", "batch", "chunk", "lanes_busy"}) json[key] = nullptr;
        json["launch"] = row.launch ? Json(*row.launch) : Json();
    }
    return json;
}

Json describe(const EditRow& row) {
    Json json{{"workload", row.workload},
              {"objects", row.objects},
              {"side", row.side},
              {"frames", row.frames}};
    for (size_t i = 0; i < EditRow::kEdits.size(); ++i) {
        json[std::string(EditRow::kEdits[i])] = {{"ms", row.medianMs[i]},
                                                 {"kernels_compiled", row.compiledKernels[i]}};
    }
    return json;
}

}  // namespace

std::string toJson(const DeviceInfo& device, const Results& results) {
    Json json{{"device", device.name}, {"results", Json::array()}, {"edits", Json::array()}};
    for (const Row& row : results.rows) json["results"].push_back(describe(row));
    for (const EditRow& row : results.edits) json["edits"].push_back(describe(row));
    return asAscii(json);
}

std::string toJson(const DeviceInfo& device, const pool::CheckReport& report) {
    Json cases = Json::array();
    for (const pool::CheckedCase& c : report.cases) {
        cases.push_back({{"name", c.name},
                         {"scheduler", pool::nameOf(c.scheduler)},
                         {"items", c.items},
                         {"submits", c.submits},
                         {"lost", c.lost},
                         {"repeated", c.repeated}});
    }
    const auto& [lanes, loopLimit] = report.findings;
    return asAscii({
        {"device", device.name},
        {"passed", report.passed()},
        {"lanes", lanes},
        {"loop_limit", loopLimit ? Json(*loopLimit) : Json()},
        {"fallback", report.usesFallback},
        {"items", report.total.items},
        {"lost", report.total.lost},
        {"repeated", report.total.repeated},
        {"cases", cases},
    });
}

}  // namespace raypool::bench
