#pragma once

#include <optional>
#include <string>

#include "jobs/checkpoint.hpp"
#include "raypool/renderer.hpp"

namespace raypool::jobs {

// What a render does with its checkpoint. With no file named, it does nothing.
class Checkpoint {
public:
    // Takes the file for this process alone, and reads it if it is there.
    explicit Checkpoint(const std::filesystem::path& file);

    bool isOfFirstRelease() const;

    // What the render that began the checkpoint chose, for takeChoices.
    Description choices() const;

    // Loads the samples into a renderer that was just restarted for the picture of `label`. Throws
    // if they are of another. Release 0.1's picture is accepted even so, if the budget needs no
    // further sample; this then returns why it is not today's.
    std::optional<std::string> resume(Renderer& renderer, Label label, const Job& job,
                                      const Scene& scene);

    // Of the samples in the renderer, once resumed.
    const Label& label() const { return label_; }

    void save(const Renderer& renderer);

private:
    std::optional<CheckpointFile> file_;
    std::optional<StoredFilm> stored_;
    Label label_;
};

}  // namespace raypool::jobs
