#pragma once

#include "apps/viewer/viewer.hpp"

namespace raypool::viewer {

// Whether the user has made nothing that `saved` lacks. The window's size, the scheduler and what
// the colours show are ways of looking, and no work.
bool isSameWork(const SavedView& saved, const SavedView& now);

}  // namespace raypool::viewer
