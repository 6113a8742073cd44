#pragma once

#include <cstdint>

#include "raypool/shots.hpp"

// A group is a run of shots that the renderer takes as the views of one restart.
namespace raypool::jobs {

bool mayShareGroup(const Job& job, const Shot& a, const Shot& b);

// So many fill a GPU with a few samples each, and their films take little of its memory.
uint64_t mostPixelsOfGroup(const DeviceInfo& device);

}  // namespace raypool::jobs
