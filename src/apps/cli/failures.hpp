#pragma once

// Turns exceptions into one line on standard error and an exit status.
namespace raypool::cli {

// Call it while an exception is being handled.
int reportFailure() noexcept;

// From now on an exception that nothing can catch, as on a library's own thread, ends the program
// in the same way.
void reportUncaughtFailures();

}  // namespace raypool::cli
