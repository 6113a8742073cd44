#include "jobs/first_release.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <sstream>

#include "api/scene_data.hpp"
#include "core/letters.hpp"
#include "jobs/camera.hpp"

namespace raypool::jobs {
namespace {

// From the target to the eye, in a cameraSummary.
glm::dvec3 offsetOfEye(const std::string& summary) {
    std::istringstream text(summary);
    const auto point = [&] {
        glm::dvec3 p(0);
        char comma = 0;
        text.ignore(std::ssize(summary), '[') >> p.x >> comma >> p.y >> comma >> p.z;
        return p;
    };
    const glm::dvec3 eye = point();
    return eye - point();
}

// Whether two cameras are one orbit, about bounds that were measured differently.
bool isSameOrbit(const std::string& was, const std::string& is, const ViewOptions& view) {
    const auto lens = [](const std::string& text) { return text.substr(text.rfind(']') + 1); };
    const glm::dvec3 a = offsetOfEye(was);
    const glm::dvec3 b = offsetOfEye(is);
    constexpr double kRounding = 1e-6;
    const double apart = view.distance ? glm::distance(a, b) / *view.distance
                                       : glm::distance(glm::normalize(a), glm::normalize(b));
    return lens(was) == lens(is) && apart < kRounding;
}

// Whether the same options may have given the camera `was` then and `is` now.
bool mayHaveMoved(const std::string& was, const std::string& is, const Job& job,
                  const Scene& scene) {
    if (isOrbit(job.view, scene)) return isSameOrbit(was, is, job.view);
    // A file's own camera moves with the scene's pose and fit.
    const LoadOptions& load = job.load;
    return !job.view.eye && !scene.data().corrections().empty() &&
           (load.normalize != Normalize::None || load.animation || load.atSeconds);
}

// As in "a 1024x512 map (DIGEST)".
bool areMapsOfOneSize(const std::string& was, const std::string& is) {
    return is.ends_with(')') && was.starts_with(is.substr(0, is.find('(')));
}

}  // namespace

Description firstReleaseChoices(const Description& stored) {
    Description choices{{keyOf("light-scale"), "1"},
                        {keyOf("env-strength"), "1"},
                        {keyOf("exposure"), "0"},
                        {keyOf("tonemap"), "neutral"}};
    const auto environment = stored.find(keyOf("env"));
    if (environment != stored.end() &&
        (environment->second == "studio" || environment->second == "0,0,0")) {
        choices.insert(*environment);
    }
    return choices;
}

std::optional<std::string> excuseFirstRelease(const Description& stored, Description& asked,
                                              const Job& job, const Scene& scene) {
    std::optional<std::string> cause;
    for (auto& [name, is] : asked) {
        if (!stored.contains(name) || stored.at(name) == is) continue;
        const std::string& was = stored.at(name);
        if (name == "the camera" && mayHaveMoved(was, is, job, scene)) {
            cause = "the scene is framed otherwise now";
        } else if (name == keyOf("env") && areMapsOfOneSize(was, is) &&
                   lowerCase(job.environmentFile.extension().string()) == ".exr") {
            cause = "the environment has changed, or its colours are read otherwise now";
        } else if (name == "the scene's content" && !scene.info().sideFiles.empty() &&
                   !scene.data().corrections().empty()) {
            cause = "the scene's files have changed, or others are found now";
        } else {
            continue;
        }
        is = was;
    }
    return cause;
}

}  // namespace raypool::jobs
