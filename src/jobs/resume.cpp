#include "jobs/resume.hpp"

#include <fmt/core.h>

#include <utility>

#include "jobs/budget.hpp"
#include "jobs/first_release.hpp"

namespace raypool::jobs {
namespace {

void loadStoredFilm(Renderer& renderer, const StoredFilm& stored, uint32_t most,
                    const std::filesystem::path& file) try {
    renderer.loadFilm(stored.film);
    const uint32_t samples = renderer.stats().samplesPerPixel;
    if (samples <= most) return;
    throw Error(
        ErrorCode::InvalidArgument,
        fmt::format("it holds {0} samples already, so ‹spp› must be at least {0}", samples));
} catch (const Error& cause) {
    throw Error(cause.code(), fmt::format("{}: {}", file.string(), cause.what()));
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& file) {
    if (!file.empty()) stored_ = file_.emplace(file).read();
}

bool Checkpoint::isOfFirstRelease() const {
    return stored_ && stored_->label.release == kFirstRelease;
}

Description Checkpoint::choices() const {
    if (!stored_) return {};
    return isOfFirstRelease() ? firstReleaseChoices(stored_->label.settings) : stored_->label.look;
}

std::optional<std::string> Checkpoint::resume(Renderer& renderer, Label label, const Job& job,
                                              const Scene& scene) {
    label_ = std::move(label);
    if (!file_ || !stored_) return std::nullopt;
    const StoredFilm stored = *std::exchange(stored_, std::nullopt);

    Label asked = label_;
    std::optional<std::string> cause = findChangedPicture(stored.label, asked);
    if (stored.label.release == kFirstRelease) {
        const auto reading = excuseFirstRelease(stored.label.settings, asked.settings, job, scene);
        if (!cause) cause = reading;
    }
    if (const auto change = findChangedSetting(stored.label, asked)) {
        file_->refuse("the checkpoint is of another picture: " + *change);
    }
    loadStoredFilm(renderer, stored, samplesOf(job.budget, job.settings), file_->path());
    if (!cause) return std::nullopt;
    if (!isComplete(renderer, job)) {
        file_->refuse(fmt::format(
            "it holds release {}'s picture, and cannot take more samples, since {}; the same "
            "command with ‹spp={}› writes that picture",
            stored.label.release, *cause, renderer.stats().samplesPerPixel));
    }
    label_.settings = stored.label.settings;
    label_.release = stored.label.release;
    label_.corrections.clear();
    return cause;
}

void Checkpoint::save(const Renderer& renderer) {
    if (file_) file_->write(label_, renderer.saveFilm());
}

}  // namespace raypool::jobs
