#include "apps/viewer/viewer.hpp"
#include "raypool/error.hpp"

void raypool::viewer::runWindow(const Job&, const Listener&) {
    throw Error(ErrorCode::InvalidArgument,
                "this raypool was built without a window; 'raypool render' needs none, and the "
                "CMake option RAYPOOL_VIEWER adds one");
}
