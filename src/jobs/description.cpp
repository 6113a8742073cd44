#include "jobs/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <sstream>

#include "api/scene_file/settings.hpp"
#include "api/settings/table.hpp"
#include "core/printable.hpp"

namespace raypool::jobs {
namespace {

constexpr std::string_view kKeyPrefix = "--";

// As a message names it.
std::string mentionOf(const std::string& key) {
    if (!key.starts_with(kKeyPrefix)) return excerpt(key);
    std::string name = excerpt(key.substr(kKeyPrefix.size()));
    if (const size_t gap = name.find(' '); gap != std::string::npos) name[gap] = '=';
    return "‹" + name + "›";
}

}  // namespace

std::string keyOf(std::string_view setting) {
    return fmt::format("{}{}", kKeyPrefix, setting);
}

Description describeSettings(const Job& job, JobKind kind) {
    const Shapes last = kind == JobKind::Batch ? Shapes::Files : Shapes::Samples;
    Description all;
    for (const Setting* row : settingsFor(kind)) {
        if (row->shapes > last) continue;
        std::string text = row->stored(job);
        if (row->isAlwaysStored || text != row->stored(api::defaultJob()))
            all[keyOf(row->storedName)] = std::move(text);
    }
    return all;
}

Description describeRender(Job job, const Camera& camera, const SceneInfo& scene) {
    job.settings = settingsOf(job);
    // The denoiser needs the film of these AOVs, so one checkpoint serves with it and without.
    if (job.settings.denoise) job.settings.aovs.baseColor = job.settings.aovs.normal = true;
    Description all = describeSettings(job, JobKind::Render);
    if (camera.nearPlane > 0) all[keyOf("near")] = fmt::to_string(camera.nearPlane);
    all["the camera"] = cameraSummary(camera);
    std::vector files{job.input};
    files.insert(files.end(), scene.sideFiles.begin(), scene.sideFiles.end());
    all["the scene's content"] = api::digestOfScene(files);
    return all;
}

std::string cameraSummary(const Camera& camera) {
    std::string lens = fmt::format("{} degrees", camera.fovDegrees);
    if (const auto& k = camera.intrinsics) {
        lens = fmt::format("{}x{} with intrinsics {}", k->width, k->height,
                           std::array{k->fx, k->fy, k->cx, k->cy, k->skew});
    }
    if (const Distortion& d = camera.distortion; d != Distortion{}) {
        lens += fmt::format(", {} {}", d.fisheye ? "fisheye" : "distortion",
                            std::array{d.k1, d.k2, d.p1, d.p2, d.k3, d.k4, d.k5, d.k6});
    }
    if (camera.orthographicHeight) lens = fmt::format("{} high", *camera.orthographicHeight);
    return fmt::format("from {} to {}, up {}, {}", camera.eye, camera.target, camera.up, lens);
}

std::string toText(const Description& description) {
    std::string text;
    for (const auto& [name, value] : description) text += fmt::format("{}={}\n", name, value);
    return text;
}

Description parseDescription(std::string_view text) {
    Description description;
    std::istringstream lines{std::string(text)};
    for (std::string name, value; std::getline(lines, name, '=') && std::getline(lines, value);) {
        description[name] = value;
    }
    return description;
}

std::optional<std::string> findChange(const Description& earlier, const Description& now) {
    const auto valueIn = [](const Description& description, const std::string& name) {
        return description.contains(name) ? description.at(name) : "not set";
    };
    Description all = earlier;
    all.insert(now.begin(), now.end());
    for (const auto& entry : all) {
        const std::string was = valueIn(earlier, entry.first);
        const std::string is = valueIn(now, entry.first);
        if (was == is) continue;
        return fmt::format("{} is {}, but was {}", mentionOf(entry.first), excerpt(is),
                           excerpt(was));
    }
    return std::nullopt;
}

}  // namespace raypool::jobs
