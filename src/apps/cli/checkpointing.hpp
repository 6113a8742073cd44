#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "apps/cli/render_options.hpp"
#include "batch/checkpoint.hpp"

namespace raypool::cli {

struct CheckpointOptions {
    std::filesystem::path file;  // empty for none
    double everySeconds = 300;
};

// What a render does with its checkpoint. With no file named, it does nothing.
class Checkpoint {
public:
    // Takes the file for this process alone, and reads it if it is there.
    explicit Checkpoint(const CheckpointOptions& options);

    bool isOfFirstRelease() const;

    // What the render that began the checkpoint chose, for takeChoices.
    batch::Description choices() const;

    // Loads the samples into a renderer that was just restarted for the picture of `label`. Throws
    // if they are of another. Release 0.1's picture is accepted even so, if the budget needs no
    // further sample; this then returns why it is not today's.
    std::optional<std::string> resume(Renderer& renderer, batch::Label label,
                                      const RenderOptions& options, const Scene& scene);

    // Of the samples in the renderer, once resumed.
    const batch::Label& label() const { return label_; }

    bool isDue(double secondsSinceSaved) const { return secondsSinceSaved >= everySeconds_; }
    void save(const Renderer& renderer);

private:
    double everySeconds_;
    std::optional<batch::CheckpointFile> file_;
    std::optional<batch::StoredFilm> stored_;
    batch::Label label_;
};

}  // namespace raypool::cli
