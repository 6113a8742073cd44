#pragma once

#include <optional>
#include <string>

#include "jobs/description.hpp"

// Reads a checkpoint of release 0.1 in the terms of today's.
namespace raypool::jobs {

// That release chose nothing, so its fixed defaults stand as its choices.
Description firstReleaseChoices(const Description& stored);

// The same command can be described otherwise today, since files are found, read and framed
// otherwise. Where that may explain a difference, `asked` gets the stored value. Returns the cause.
std::optional<std::string> excuseFirstRelease(const Description& stored, Description& asked,
                                              const Job& job, const Scene& scene);

}  // namespace raypool::jobs
