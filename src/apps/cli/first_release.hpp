#pragma once

#include <optional>
#include <string>

#include "apps/cli/render_options.hpp"
#include "batch/description.hpp"

// Reads a checkpoint of release 0.1 in the terms of today's.
namespace raypool::cli {

// That release chose nothing, so its fixed defaults stand as its choices.
batch::Description firstReleaseChoices(const batch::Description& stored);

// The same command can be described otherwise today, since files are found, read and framed
// otherwise. Where that may explain a difference, `asked` gets the stored value. Returns the cause.
std::optional<std::string> excuseFirstRelease(const batch::Description& stored,
                                              batch::Description& asked,
                                              const RenderOptions& options, const Scene& scene);

}  // namespace raypool::cli
