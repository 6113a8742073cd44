#include "apps/cli/checkpointing.hpp"

#include <fmt/core.h>

#include <utility>

#include "apps/cli/first_release.hpp"
#include "apps/cli/render_loop.hpp"

namespace raypool::cli {
namespace {

void loadStoredFilm(Renderer& renderer, const batch::StoredFilm& stored, const api::Budget& budget,
                    const std::filesystem::path& file) try {
    renderer.loadFilm(stored.film);
    const uint32_t samples = renderer.stats().samplesPerPixel;
    if (samples <= budget.samples) return;
    throw Error(
        ErrorCode::InvalidArgument,
        fmt::format("it holds {0} samples already, so --spp must be at least {0}", samples));
} catch (const Error& cause) {
    throw Error(cause.code(), fmt::format("{}: {}", file.string(), cause.what()));
}

}  // namespace

Checkpoint::Checkpoint(const CheckpointOptions& options) : everySeconds_(options.everySeconds) {
    if (!options.file.empty()) stored_ = file_.emplace(options.file).read();
}

bool Checkpoint::isOfFirstRelease() const {
    return stored_ && stored_->label.release == batch::kFirstRelease;
}

batch::Description Checkpoint::choices() const {
    if (!stored_) return {};
    return isOfFirstRelease() ? firstReleaseChoices(stored_->label.settings) : stored_->label.look;
}

std::optional<std::string> Checkpoint::resume(Renderer& renderer, batch::Label label,
                                              const RenderOptions& options, const Scene& scene) {
    label_ = std::move(label);
    if (!file_ || !stored_) return std::nullopt;
    const batch::StoredFilm stored = *std::exchange(stored_, std::nullopt);

    batch::Label asked = label_;
    std::optional<std::string> cause = batch::findChangedPicture(stored.label, asked);
    if (stored.label.release == batch::kFirstRelease) {
        const auto reading =
            excuseFirstRelease(stored.label.settings, asked.settings, options, scene);
        if (!cause) cause = reading;
    }
    if (const auto change = batch::findChangedSetting(stored.label, asked)) {
        file_->refuse("the checkpoint is of another picture: " + *change);
    }
    const api::Budget budget = budgetOf(options);
    loadStoredFilm(renderer, stored, budget, file_->path());
    if (!cause) return std::nullopt;
    if (!isComplete(renderer, budget)) {
        file_->refuse(fmt::format(
            "it holds release {}'s picture, and cannot take more samples, since {}; the same "
            "command with --spp {} writes that picture",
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

}  // namespace raypool::cli
