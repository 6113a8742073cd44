// Gives a job its config file, and then the settings of its scene file.
#include "api/scene_file/settings.hpp"
#include "raypool/scene_file.hpp"

namespace raypool {
namespace {

// One that has contents is the scene itself, or else adds them to the scenes that are named.
void applyConfigFile(Job& job, JobKind kind) {
    const api::FileSettings file = api::readFileSettings(job.config);
    if (!file.hasContents) return api::applyConfigSettings(job, file, kind);
    const auto namesScene = [&] {
        return !job.input.empty() || !job.batch.scenes.empty() || !job.batch.list.empty();
    };
    const bool wasNamed = namesScene();
    api::applySceneFileSettings(job, file, kind, [](const Setting&) { return false; });
    const bool isScene =
        isSceneFile(job.config) && (kind == JobKind::Batch ? !namesScene() : !wasNamed);
    if (isScene) {
        job.input = job.config;
    } else if (std::error_code missing; !equivalent(job.input, job.config, missing)) {
        job.load.additions = job.config;
    }
}

}  // namespace

void applyConfig(Job& job, JobKind kind) {
    if (!job.config.empty()) applyConfigFile(job, kind);
    applySceneFile(job, kind);
}

}  // namespace raypool
